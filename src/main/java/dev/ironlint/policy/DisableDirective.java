package dev.ironlint.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.text.Bytes;
import dev.ironlint.text.Words;
import java.util.LinkedHashSet;
import java.util.Set;

/** The `ironlint-disable:` text, which switches checks off for the file that holds it. */
public final class DisableDirective {
  private static final String MARKER = "ironlint-disable:";
  private static final Words SEARCH = Words.of(MARKER);

  private DisableDirective() {}

  /** The check ids that the content names. Quick when there are none. */
  public static Set<String> idsIn(Bytes content) {
    byte[] data = content.array();
    Set<String> ids = new LinkedHashSet<>();
    int start = afterMarker(content, 0);
    while (start >= 0) {
      // Each list stops at the next marker, so that a line full of markers is read only once.
      int next = afterMarker(content, start);
      int end = listEnd(data, start, next < 0 ? data.length : next - MARKER.length());
      addWords(new String(data, start, end - start, UTF_8), ids);
      start = next;
    }
    return ids;
  }

  private static int afterMarker(Bytes content, int from) {
    int at = SEARCH.find(content, from);
    return at < 0 ? -1 : at + MARKER.length();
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
}
