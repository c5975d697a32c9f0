package dev.ironlint.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/**
 * Finds any of a few words in bytes, in one pass. It looks at two bytes and skips as far as no word
 * could lie, so most bytes are never read (Wu and Manber's method).
 */
public final class Words {
  private static final int FOLD = 0x20;
  private static final int SLOTS = 1 << 11;
  private static final int MAX_WINDOW = 64;

  private final byte[][] words;
  private final boolean anyCase;
  private final int window;

  /** By a pair of bytes: how much of a word's start may end with it. */
  private final byte[] overlaps = new byte[SLOTS];

  /** Takes words that are not empty. With {@code anyCase}, ASCII letters match in either case. */
  public Words(Collection<String> texts, boolean anyCase) {
    this.anyCase = anyCase;
    words = texts.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    window =
        Math.min(
            MAX_WINDOW,
            Arrays.stream(words).mapToInt(word -> word.length).min().orElse(MAX_WINDOW));
    for (byte[] word : words) {
      for (int last = 1; last < window; last++) {
        int slot = slot(word[last - 1], word[last]);
        overlaps[slot] = (byte) Math.max(overlaps[slot], last);
      }
    }
  }

  public static Words of(String... texts) {
    return new Words(List.of(texts), false);
  }

  public boolean occurIn(Bytes content) {
    return find(content, 0) >= 0;
  }

  /** Where the next word starts, or -1. */
  public int find(Bytes content, int from) {
    byte[] bytes = content.array();
    byte[] table = overlaps;
    int reach = window - 1;
    for (int last = from + reach; last < bytes.length; ) {
      int skip = reach == 0 ? 0 : reach - table[slot(bytes[last - 1], bytes[last])];
      if (skip == 0 && anyStartsAt(bytes, last - reach)) {
        return last - reach;
      }
      last += skip == 0 ? 1 : skip;
    }
    return -1;
  }

  private boolean anyStartsAt(byte[] bytes, int start) {
    for (byte[] word : words) {
      int i = 0;
      while (i < word.length && start + i < bytes.length && isSame(bytes[start + i], word[i])) {
        i++;
      }
      if (i == word.length) {
        return true;
      }
    }
    return false;
  }

  private boolean isSame(byte one, byte other) {
    return one == other
        || (anyCase && (one ^ other) == FOLD && (one | FOLD) >= 'a' && (one | FOLD) <= 'z');
  }

  private static int slot(byte first, byte second) {
    return ((first | FOLD) * 67 + (second | FOLD)) & (SLOTS - 1);
  }
}
