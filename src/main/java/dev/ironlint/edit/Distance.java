package dev.ironlint.edit;

import java.util.Arrays;

/** The Levenshtein distance between two texts. */
final class Distance {
  private Distance() {}

  static int between(String one, String other, Effort effort) throws NoResult {
    return upTo(Math.max(one.length(), other.length()), one, other, effort);
  }

  /** Exact up to the limit, and some larger number beyond it. A small limit saves most work. */
  static int upTo(int limit, String one, String other, Effort effort) throws NoResult {
    int beyond = limit + 1;
    if (Math.abs(one.length() - other.length()) > limit) {
      return beyond;
    }
    if (one.equals(other)) {
      return 0;
    }
    int[] row = new int[other.length() + 1];
    Arrays.setAll(row, column -> Math.min(column, beyond));
    for (int i = 1; i <= one.length(); i++) {
      int first = Math.max(1, i - limit);
      int last = Math.min(other.length(), i + limit);
      effort.spend(2L * (last - first + 2));
      int diagonal = row[first - 1];
      row[first - 1] = first == 1 ? i : beyond;
      int best = row[first - 1];
      for (int j = first; j <= last; j++) {
        int replaced = diagonal + (one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
        best = Math.min(best, row[j]);
      }
      if (best > limit) {
        return beyond;
      }
    }
    return row[other.length()];
  }
}
