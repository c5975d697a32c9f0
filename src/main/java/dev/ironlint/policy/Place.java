package dev.ironlint.policy;

import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.nio.file.Path;

/** A position in a policy file. Lines and columns count from 1. */
record Place(Path file, int line, int column) {
  /** The position that follows the given start of the file. */
  static Place after(Path file, String start) {
    String lastLine = start.substring(start.lastIndexOf('\n') + 1);
    int breaks = (int) start.chars().filter(c -> c == '\n').count();
    return new Place(file, breaks + 1, lastLine.codePointCount(0, lastLine.length()) + 1);
  }

  Problem problem(String message) {
    return new Problem(Printable.line(file + ":" + line + ":" + column + ": " + message));
  }
}
