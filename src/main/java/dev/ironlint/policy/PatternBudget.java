package dev.ironlint.policy;

/** Braces and counted repeats let a small policy compile to more than memory holds. */
final class PatternBudget {
  private static final int MAX_ITEMS = 2_000_000;

  private int spent;

  /** Accounts for one glob or regular expression of the policy or of a file that it extends. */
  void spend(int items, Place place) {
    spent += items;
    if (spent > MAX_ITEMS) {
      throw place.problem(
          "the policy's globs and patterns are over the limit of "
              + MAX_ITEMS
              + " items in all, with braces and repeats written out. Use fewer of those.");
    }
  }
}
