package dev.ironlint.edit;

import java.util.stream.IntStream;

/** Finds a text in linear time. String.indexOf does not, in a file that repeats itself. */
final class Search {
  private static final int HEAD = 64;

  private Search() {}

  static boolean contains(String text, String wanted) {
    return indexOf(text, wanted, 0) >= 0;
  }

  /** Knuth, Morris and Pratt's search, which lets the library skip to each possible start. */
  static int indexOf(String text, String wanted, int from) {
    String head = wanted.substring(0, Math.min(HEAD, wanted.length()));
    int[] borders = new int[wanted.length()];
    for (int i = 1; i < wanted.length(); i++) {
      borders[i] = extended(borders[i - 1], wanted.charAt(i), wanted, borders);
    }
    int at = from;
    while ((at = text.indexOf(head, at)) >= 0) {
      int matched = head.length();
      at += matched;
      while (matched > 0 && matched < wanted.length() && at < text.length()) {
        matched = extended(matched, text.charAt(at++), wanted, borders);
      }
      if (matched == wanted.length()) {
        return at - matched;
      }
    }
    return -1;
  }

  /** Where a text that is not empty occurs, left to right and without overlaps. */
  static int[] occurrences(String text, String wanted, int from, int atMost) {
    IntStream.Builder found = IntStream.builder();
    int at = from;
    for (int count = 0; count < atMost && (at = indexOf(text, wanted, at)) >= 0; count++) {
      found.add(at);
      at += wanted.length();
    }
    return found.build().toArray();
  }

  private static int extended(int matched, char next, String wanted, int[] borders) {
    int length = matched;
    while (length > 0 && wanted.charAt(length) != next) {
      length = borders[length - 1];
    }
    return wanted.charAt(length) == next ? length + 1 : 0;
  }
}
