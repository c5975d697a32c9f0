package dev.ironlint.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.text.Bytes;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;

/** The `ironlint-disable:` text, which switches checks off for the file that holds it. */
public final class DisableDirective {
  private static final byte[] MARKER = "ironlint-disable:".getBytes(UTF_8);

  /** For each byte, how far the search may jump when it sits under the marker's end. */
  private static final int[] JUMPS = jumps();

  private DisableDirective() {}

  /** The check ids that the content names. Quick when there are none. */
  public static Set<String> idsIn(Bytes content) {
    byte[] data = content.array();
    Set<String> ids = new LinkedHashSet<>();
    int start = afterMarker(data, 0);
    while (start >= 0) {
      // Each list stops at the next marker, so that a line full of markers is read only once.
      int next = afterMarker(data, start);
      int end = listEnd(data, start, next < 0 ? data.length : next - MARKER.length);
      addWords(new String(data, start, end - start, UTF_8), ids);
      start = next;
    }
    return ids;
  }

  private static int afterMarker(byte[] data, int from) {
    for (int end = from + MARKER.length; end <= data.length; end += JUMPS[data[end - 1] & 0xff]) {
      if (data[end - 1] == ':'
          && Arrays.equals(data, end - MARKER.length, end, MARKER, 0, MARKER.length)) {
        return end;
      }
    }
    return -1;
  }

  private static int listEnd(byte[] data, int from, int limit) {
    for (int i = from; i < limit; i++) {
      boolean comment =
          data[i] == '/' && i + 1 < limit && (data[i + 1] == '/' || data[i + 1] == '*');
      if (comment || data[i] == '*' || data[i] == '\n' || data[i] == '\r') {
        return i;
      }
    }
    return limit;
  }

  private static void addWords(String list, Set<String> ids) {
    int start = 0;
    for (int i = 0; i <= list.length(); i++) {
      if (i < list.length() && !isSeparator(list.charAt(i))) {
        continue;
      }
      int end = i;
      while (end > start && list.charAt(end - 1) == ';') {
        end--;
      }
      String word = list.substring(start, end);
      if (word.equals("reason:")) {
        return;
      }
      if (!word.isEmpty()) {
        ids.add(word);
      }
      start = i + 1;
    }
  }

  private static boolean isSeparator(char c) {
    return c == ',' || Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  private static int[] jumps() {
    int[] jumps = new int[256];
    Arrays.fill(jumps, MARKER.length);
    for (int i = 0; i < MARKER.length - 1; i++) {
      jumps[MARKER[i]] = MARKER.length - 1 - i;
    }
    return jumps;
  }
}
