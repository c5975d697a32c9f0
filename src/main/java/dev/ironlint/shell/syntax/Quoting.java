package dev.ironlint.shell.syntax;

import java.util.List;
import java.util.stream.Collectors;

/** Writes text so that a shell reads it back unchanged. */
public final class Quoting {
  private Quoting() {}

  public static String word(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }

  public static String line(List<String> words) {
    return words.stream().map(Quoting::word).collect(Collectors.joining(" "));
  }
}
