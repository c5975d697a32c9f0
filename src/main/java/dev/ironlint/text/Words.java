package dev.ironlint.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/**
 * Finds any of a few words in bytes, in one pass. It samples some bytes at steps so short that a
 * sample lies in the start of every occurrence, and compares only where a word has that sample.
 */
public final class Words {
  private static final VarHandle FOUR_BYTES =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int FOLD = 0x20;
  private static final int SLOT_BITS = 12;
  private static final int MAX_STEP = Character.SIZE;

  private static final int INITIALS = 32;

  /** By the low bits of their first byte, which case does not change. */
  private final byte[][][] wordsByInitial = new byte[INITIALS][0][];

  private final boolean anyCase;
  private final int step;

  /** The bits of four bytes that make up a sample. */
  private final int mask;

  /** By sample: a bit for each offset at which some word has it. */
  private final char[] offsets = new char[1 << SLOT_BITS];

  /** Takes words that are not empty. With {@code anyCase}, ASCII letters match in either case. */
  public Words(Collection<String> texts, boolean anyCase) {
    this.anyCase = anyCase;
    byte[][] words = texts.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    int shortest = Arrays.stream(words).mapToInt(word -> word.length).min().orElse(MAX_STEP);
    // A longer sample is met less often, but leaves room for only a shorter step.
    int sample = Math.min((shortest + 1) / 2, Integer.BYTES);
    step = Math.min(shortest - sample + 1, MAX_STEP);
    mask = (anyCase ? ~(FOLD * 0x01010101) : -1) & (-1 >>> (Byte.SIZE * (Integer.BYTES - sample)));
    for (byte[] word : words) {
      byte[][] earlier = wordsByInitial[word[0] & (INITIALS - 1)];
      byte[][] all = Arrays.copyOf(earlier, earlier.length + 1);
      all[earlier.length] = word;
      wordsByInitial[word[0] & (INITIALS - 1)] = all;
      byte[] padded = Arrays.copyOf(word, word.length + Integer.BYTES);
      for (int offset = 0; offset < step; offset++) {
        offsets[slot(padded, offset, mask)] |= (char) (1 << offset);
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
    int at = from + step - 1;
    for (; (at = nextKnownSample(bytes, at)) <= bytes.length - Integer.BYTES; at += step) {
      for (int found = offsets[slot(bytes, at, mask)]; found != 0; ) {
        int offset = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(found);
        if (anyStartsAt(bytes, at - offset)) {
          return at - offset;
        }
        found ^= 1 << offset;
      }
    }
    for (int start = at - step + 1; start < bytes.length; start++) {
      if (anyStartsAt(bytes, start)) {
        return start;
      }
    }
    return -1;
  }

  /** The hot loop, kept apart so that its values stay in registers. */
  private int nextKnownSample(byte[] bytes, int from) {
    char[] table = offsets;
    int at = from;
    for (int last = bytes.length - Integer.BYTES, by = step, bits = mask;
        at <= last && table[slot(bytes, at, bits)] == 0; ) {
      at += by;
    }
    return at;
  }

  /** Compares from the end, since the sample has vouched for a part near the start. */
  private boolean anyStartsAt(byte[] bytes, int start) {
    for (byte[] word : wordsByInitial[bytes[start] & (INITIALS - 1)]) {
      int left = word.length;
      while (left > 0
          && start + left <= bytes.length
          && isSame(bytes[start + left - 1], word[left - 1])) {
        left--;
      }
      if (left == 0) {
        return true;
      }
    }
    return false;
  }

  private boolean isSame(byte one, byte other) {
    return one == other
        || (anyCase && (one ^ other) == FOLD && (one | FOLD) >= 'a' && (one | FOLD) <= 'z');
  }

  private static int slot(byte[] bytes, int at, int mask) {
    return (((int) FOUR_BYTES.get(bytes, at) & mask) * 0x9E3779B1) >>> (Integer.SIZE - SLOT_BITS);
  }
}
