package dev.ironlint.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** Finds any of a few words in bytes, in one pass. */
public final class Words {
  /** The words that can start with each byte. */
  private final byte[][][] byInitial = new byte[256][0][];

  private final boolean anyCase;

  /** Takes words that are not empty. With {@code anyCase}, ASCII letters match in either case. */
  public Words(Collection<String> texts, boolean anyCase) {
    this.anyCase = anyCase;
    for (String text : texts) {
      byte[] word = text.getBytes(UTF_8);
      for (int initial = 0; initial < byInitial.length; initial++) {
        if (fold((byte) initial) == fold(word[0])) {
          byte[][] words = Arrays.copyOf(byInitial[initial], byInitial[initial].length + 1);
          words[words.length - 1] = word;
          byInitial[initial] = words;
        }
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
    for (int at = from; at < bytes.length; at++) {
      for (byte[] word : byInitial[bytes[at] & 0xff]) {
        if (startsAt(bytes, at, word)) {
          return at;
        }
      }
    }
    return -1;
  }

  private boolean startsAt(byte[] bytes, int start, byte[] word) {
    int same = 0;
    while (same < word.length
        && start + same < bytes.length
        && fold(bytes[start + same]) == fold(word[same])) {
      same++;
    }
    return same == word.length;
  }

  private int fold(byte c) {
    return anyCase && c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
  }
}
