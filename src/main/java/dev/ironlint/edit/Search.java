package dev.ironlint.edit;

import java.util.stream.IntStream;

/** Finds a text in linear time. String.indexOf does not, in a file that repeats itself. */
final class Search {
  private static final int HEAD = 64;
  private static final int MAX_FALSE_STARTS = 64;

  private Search() {}

  static boolean contains(String text, String wanted) {
    return indexOf(text, wanted, 0) >= 0;
  }

  /** The library's search is by far the faster, so it goes first. */
  static int indexOf(String text, String wanted, int from) {
    String head = wanted.substring(0, Math.min(HEAD, wanted.length()));
    int at = text.indexOf(head, from);
    for (int tries = 0; at >= 0 && !text.startsWith(wanted, at); tries++) {
      if (tries == MAX_FALSE_STARTS) {
        return knuthMorrisPratt(text, wanted, at);
      }
      at = text.indexOf(head, at + 1);
    }
    return at;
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

  private static int knuthMorrisPratt(String text, String wanted, int from) {
    int[] borders = new int[wanted.length()];
    for (int i = 1; i < wanted.length(); i++) {
      borders[i] = extended(borders[i - 1], wanted.charAt(i), wanted, borders);
    }
    int matched = 0;
    for (int i = from; i < text.length(); i++) {
      matched = extended(matched, text.charAt(i), wanted, borders);
      if (matched == wanted.length()) {
        return i + 1 - matched;
      }
    }
    return -1;
  }

  private static int extended(int matched, char next, String wanted, int[] borders) {
    int length = matched;
    while (length > 0 && wanted.charAt(length) != next) {
      length = borders[length - 1];
    }
    return wanted.charAt(length) == next ? length + 1 : 0;
  }
}
