package dev.ironlint.glob;

import java.util.List;

/** One piece of a pattern. */
sealed interface GlobToken {
  record Literal(String text) implements GlobToken {}

  /** One character other than "/". Each pair in {@code ranges} is a lowest and a highest. */
  record OneOf(List<Integer> ranges, boolean negated) implements GlobToken {
    static final OneOf ANY = new OneOf(List.of(), true);

    boolean accepts(int character) {
      boolean listed = false;
      for (int i = 0; i < ranges.size() && !listed; i += 2) {
        listed = ranges.get(i) <= character && character <= ranges.get(i + 1);
      }
      return character != '/' && listed != negated;
    }
  }

  /** A run of any length, none included. */
  enum Run implements GlobToken {
    WITHIN_PART,
    ACROSS_PARTS,
    /** Whole parts, each with its closing "/". */
    DIRECTORIES
  }
}
