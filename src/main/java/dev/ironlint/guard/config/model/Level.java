package dev.ironlint.guard.config.model;

import java.util.Locale;

/** How hard a rule bites, weakest first. */
public enum Level {
  OFF,
  INFO,
  WARN,
  ERROR,
  FORBID;

  public boolean below(Level other) {
    return compareTo(other) < 0;
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
