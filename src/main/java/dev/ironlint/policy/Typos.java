package dev.ironlint.policy;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.TreeSet;

/** Guesses what a mistyped word was meant to be. */
final class Typos {
  private static final int MIN_PREFIX = 3;

  private Typos() {}

  /** A sentence that names the nearest known word, or else all of them. */
  static String suggest(String typed, Collection<String> known) {
    String word = typed.toLowerCase(Locale.ROOT);
    return known.stream()
        .filter(candidate -> isNear(word, candidate))
        .min(
            Comparator.comparingInt((String candidate) -> distance(word, candidate))
                .thenComparing(Comparator.naturalOrder()))
        .map(nearest -> "Did you mean `" + nearest + "`?")
        .orElseGet(() -> "Use one of: " + String.join(", ", new TreeSet<>(known)) + ".");
  }

  private static boolean isNear(String word, String candidate) {
    return distance(word, candidate) <= Math.max(1, candidate.length() / 3)
        || (word.length() >= MIN_PREFIX && candidate.startsWith(word));
  }

  /** The edit distance, with a swap of neighbours as one edit. */
  private static int distance(String a, String b) {
    if (a.length() > 2 * b.length() + 1) {
      return a.length();
    }
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
