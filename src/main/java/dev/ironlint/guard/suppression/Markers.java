package dev.ironlint.guard.suppression;

import dev.ironlint.text.Bytes;
import dev.ironlint.text.Words;
import java.util.List;

/**
 * Tells whether some bytes hold any of a few words, in either case, where a directive could start.
 */
final class Markers {
  private final String leads;
  private final Words words;

  /** Takes the characters that may come before a word, spaces aside, and the words. */
  Markers(String leads, String words) {
    this.leads = leads;
    this.words = new Words(List.of(words.split(" ")), true);
  }

  boolean occurIn(Bytes content) {
    for (int at = words.find(content, 0); at >= 0; at = words.find(content, at + 1)) {
      if (isLed(content.array(), at)) {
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
}
