package dev.ironlint.guard.config.scripts;

/** How much the failure of a command counts, from the least to the most. */
public enum Weight {
  /** It does not run, or its status is lost. */
  NONE,
  /** It fails what called it, but runs only under a condition. */
  CONDITIONAL,
  SURE;

  public Weight atMost(Weight other) {
    return compareTo(other) <= 0 ? this : other;
  }

  /** This weight if the failure is passed on, and else none. */
  public Weight onlyIf(boolean passedOn) {
    return passedOn ? this : NONE;
  }
}
