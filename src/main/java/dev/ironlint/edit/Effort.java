package dev.ironlint.edit;

/** Bounds the time that fuzzy matching may take. A count, so that load changes no verdict. */
final class Effort {
  private long stepsLeft = 200_000_000;

  /** A step is about one character compared. */
  void spend(long steps) throws NoResult {
    stepsLeft -= steps;
    if (stepsLeft < 0) {
      throw NoResult.unknown("finding the place of the edit would take too long");
    }
  }
}
