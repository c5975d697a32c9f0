package dev.ironlint.guard.config;

import java.util.Locale;

/** How hard a rule bites, weakest first. */
enum Level {
  OFF,
  INFO,
  WARN,
  ERROR,
  FORBID;

  boolean below(Level other) {
    return compareTo(other) < 0;
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
