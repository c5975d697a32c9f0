package dev.ironlint.guard.suppression;

import dev.ironlint.text.Bytes;
import java.util.List;

/**
 * Tells in one pass whether some bytes hold any of a few words, in either case, where a directive
 * could start.
 */
final class Markers {
  private static final int FOLD = 0x20;

  private final boolean[] isLead = new boolean[256];
  private final List<String> words;

  /**
   * @param leads the characters that may come before a word, spaces aside
   * @param words all ASCII
   */
  Markers(String leads, String words) {
    this.words = List.of(words.split(" "));
    leads.chars().forEach(lead -> isLead[lead] = true);
  }

  boolean occurIn(Bytes content) {
    byte[] bytes = content.array();
    for (int i = 0; i < bytes.length; i++) {
      if (isLead[bytes[i] & 0xff] && anyStartsAt(bytes, afterSpaces(bytes, i + 1))) {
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

  private static int afterSpaces(byte[] bytes, int from) {
    int at = from;
    while (at < bytes.length && bytes[at] != '\n' && Character.isWhitespace(bytes[at])) {
      at++;
    }
    return at;
  }
}
