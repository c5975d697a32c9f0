package dev.ironlint.guard.suppression;

import dev.ironlint.text.Bytes;
import java.util.List;

/**
 * Tells in one pass whether some bytes hold any of a few words, in either case, where a directive
 * could start.
 */
final class Markers {
  private static final int FOLD = 0x20;

  private final String leads;
  private final List<String> words;

  /** By hash: whether a word may start with those four bytes. */
  private final boolean[] openings = new boolean[1 << 12];

  /**
   * @param leads the characters that may come before a word, spaces aside
   * @param words each of at least four characters, all ASCII
   */
  Markers(String leads, String words) {
    this.leads = leads;
    this.words = List.of(words.split(" "));
    for (String word : this.words) {
      int window = 0;
      for (int i = 0; i < 4; i++) {
        window = slide(window, word.charAt(i));
      }
      openings[hash(window)] = true;
    }
  }

  boolean occurIn(Bytes content) {
    byte[] bytes = content.array();
    int window = 0;
    for (int i = 0; i < bytes.length; i++) {
      window = slide(window, bytes[i]);
      if (openings[hash(window)] && i >= 3 && anyStartsAt(bytes, i - 3) && isLed(bytes, i - 3)) {
        return true;
      }
    }
    return false;
  }

  private boolean anyStartsAt(byte[] bytes, int start) {
    for (String word : words) {
      int i = 0;
      while (i < word.length()
          && start + i < bytes.length
          && (bytes[start + i] | FOLD) == (word.charAt(i) | FOLD)) {
        i++;
      }
      if (i == word.length()) {
        return true;
      }
    }
    return false;
  }

  private boolean isLed(byte[] bytes, int start) {
    int at = start - 1;
    while (at >= 0 && bytes[at] != '\n' && Character.isWhitespace(bytes[at])) {
      at--;
    }
    return at >= 0 && leads.indexOf(bytes[at]) >= 0;
  }

  private static int slide(int window, int next) {
    return (window << 8) | ((next | FOLD) & 0xff);
  }

  private static int hash(int window) {
    return (window * 0x9E3779B1) >>> 20;
  }
}
