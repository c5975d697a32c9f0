package dev.ironlint.report.review;

import java.util.Locale;

/** Something about a check that its author should look at. */
record Concern(Kind kind, String check, String evidence, String remedy) {
  /** The most pressing first. */
  enum Kind {
    BROKEN,
    NOISY,
    SLOW,
    DEAD;

    String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
