package dev.ironlint.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/**
 * Finds any of a few words in bytes, in one pass. It samples three bytes at steps so short that a
 * sample lies in the start of every occurrence, and compares only where a word has that sample.
 */
public final class Words {
  private static final int FOLD = 0x20;
  private static final int SLOTS = 1 << 12;
  private static final int SAMPLE = 3;

  private final byte[][] words;
  private final boolean anyCase;

  /** Zero if a word is shorter than a sample. */
  private final int step;

  /** By sample: a bit for each offset at which some word has it. */
  private final char[] offsets = new char[SLOTS];

  /** Takes words that are not empty. With {@code anyCase}, ASCII letters match in either case. */
  public Words(Collection<String> texts, boolean anyCase) {
    this.anyCase = anyCase;
    words = texts.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    int shortest =
        Arrays.stream(words).mapToInt(word -> word.length).min().orElse(Integer.MAX_VALUE);
    step = Math.clamp(shortest - SAMPLE + 1L, 0, Character.SIZE);
    for (byte[] word : words) {
      for (int offset = 0; offset < step; offset++) {
        offsets[slot(word, offset)] |= (char) (1 << offset);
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
    if (step == 0) {
      for (int at = from; at < bytes.length; at++) {
        if (anyStartsAt(bytes, at)) {
          return at;
        }
      }
      return -1;
    }
    char[] table = offsets;
    for (int at = from + step - 1, by = step; at <= bytes.length - SAMPLE; at += by) {
      int found = table[slot(bytes, at)];
      for (int offset = by - 1; found != 0 && offset >= 0; offset--) {
        if ((found >> offset & 1) != 0 && anyStartsAt(bytes, at - offset)) {
          return at - offset;
        }
      }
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

  private static int slot(byte[] bytes, int at) {
    return ((bytes[at] | FOLD) << 7 ^ (bytes[at + 1] | FOLD) * 11 ^ (bytes[at + 2] | FOLD) << 2)
        & (SLOTS - 1);
  }
}
