package dev.ironlint.verdict;

import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Printable;
import java.nio.file.Path;

/**
 * One thing wrong at one place.
 *
 * @param file absolute; the root, if the tool names no file
 * @param line from 1, or 0 if unknown; likewise the column
 * @param rule empty if the tool names none
 * @param fails whether it would fail the tool's own command line, and is not just a warning
 * @param grown whether it is an old finding whose measure, such as a file's length, has grown much
 */
public record Finding(
    Path file, int line, int column, String rule, String message, boolean fails, boolean grown) {
  public Finding(Path file, int line, int column, String rule, String message, boolean fails) {
    this(file, line, column, rule, message, fails, false);
  }

  public Finding withMessage(String other) {
    return new Finding(file, line, column, rule, other, fails, grown);
  }

  /** The same finding, as one that fails even if it was a warning. */
  public Finding failing() {
    return new Finding(file, line, column, rule, message, true, grown);
  }

  /** Reads "src/a.ts:3:1: no-debugger: message". */
  public String describe(Path root) {
    String place =
        Printable.line(RealPaths.relative(root, file))
            + (line > 0 ? ":" + line : "")
            + (line > 0 && column > 0 ? ":" + column : "");
    return (file.equals(root) ? "" : place + ": ")
        + (rule.isEmpty() ? "" : Printable.line(rule) + ": ")
        + Printable.block(message);
  }
}
