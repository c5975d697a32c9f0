package dev.ironlint.guard.config.model;

import java.util.List;

/** An anchored pattern that a leading "!" may negate. */
public record Signed(PathPattern pattern, boolean negated) {
  public static Signed of(String directory, String text) {
    return new Signed(
        PathPattern.anchored(directory, text.replaceFirst("^!+", "")), text.startsWith("!"));
  }

  public static boolean lastMatchIsPositive(List<Signed> patterns, String file) {
    for (int i = patterns.size() - 1; i >= 0; i--) {
      if (patterns.get(i).pattern().matches(file)) {
        return !patterns.get(i).negated();
      }
    }
    return false;
  }
}
