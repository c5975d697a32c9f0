package dev.ironlint.edit;

import dev.ironlint.os.Disk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** Searching, splitting and trimming with JavaScript's meanings, which most agents have. */
final class Texts {
  private Texts() {}

  /** The pieces between line feeds; a final line feed leaves an empty last piece. */
  static List<String> lines(String text) {
    return Arrays.asList(text.split("\n", -1));
  }

  /** Less the empty piece that a final line feed leaves. */
  static List<String> withoutEmptyLast(List<String> lines) {
    return !lines.isEmpty() && lines.getLast().isEmpty()
        ? lines.subList(0, lines.size() - 1)
        : lines;
  }

  static String withLf(String text) {
    return text.indexOf('\r') < 0 ? text : text.replace("\r\n", "\n");
  }

  static String withCrlf(String text) {
    return withLf(text).replace("\n", "\r\n");
  }

  static boolean isMostlyCrlf(String text) {
    return 2 * count(text, "\r\n") > count(text, "\n");
  }

  static boolean hasOnlyCrlf(String text) {
    return count(text, "\r\n") == count(text, "\n");
  }

  private static int count(String text, String wanted) {
    return Search.occurrences(text, wanted, 0, Integer.MAX_VALUE).length;
  }

  static boolean isSpace(int c) {
    return c == ' '
        || (c >= '\t' && c <= '\r')
        || (c >= 0xA0 && (c == 0xFEFF || Character.isSpaceChar(c)));
  }

  static String trim(String text) {
    return trimEnd(trimStart(text));
  }

  static String trimStart(String text) {
    int start = 0;
    while (start < text.length() && isSpace(text.charAt(start))) {
      start++;
    }
    return text.substring(start);
  }

  static String trimEnd(String text) {
    return trimEnd(text, Texts::isSpace);
  }

  static String trimEnd(String text, IntPredicate space) {
    int end = text.length();
    while (end > 0 && space.test(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(0, end);
  }

  /** The spaces and tabs at the start. */
  static String indentation(String text) {
    return text.substring(0, indentationEnd(text, 0));
  }

  static int indentationEnd(String text, int start) {
    int end = start;
    while (end < text.length() && (text.charAt(end) == ' ' || text.charAt(end) == '\t')) {
      end++;
    }
    return end;
  }

  static String withoutSpace(String text) {
    return String.join("", words(text));
  }

  /** The stretches between white space. */
  static List<String> words(String text) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= text.length(); i++) {
      if (i == text.length() || isSpace(text.charAt(i))) {
        if (i > start) {
          words.add(text.substring(start, i));
        }
        start = i + 1;
      }
    }
    return words;
  }

  /** Where the words end if they stand at an index with gaps of white space between, or -1. */
  static int endOfWords(String text, int start, List<String> words, int leastGap, Effort effort)
      throws NoResult {
    int end = start;
    for (String word : words) {
      int at = end;
      while (end > start && at < text.length() && isSpace(text.charAt(at))) {
        at++;
      }
      effort.spend(4L + at - end + word.length() / 16);
      if ((end > start && at - end < leastGap) || !text.startsWith(word, at)) {
        return -1;
      }
      end = at + word.length();
    }
    return end;
  }

  /** The text with a new text at each place, where it had so many characters. */
  static String replacedAt(String text, int[] places, int length, String fresh) throws NoResult {
    var result =
        new StringBuilder(
            checkedSize(text.length() + (long) places.length * (fresh.length() - length)));
    int kept = 0;
    for (int place : places) {
      result.append(text, kept, place).append(fresh);
      kept = place + length;
    }
    return result.append(text, kept, text.length()).toString();
  }

  /** Refuses a result that a small call would blow up past what can be checked. */
  static int checkedSize(long size) throws NoResult {
    if (size > Disk.MAX_FILE_BYTES) {
      throw NoResult.unknown("the result would be over the limit of 256 MiB");
    }
    return (int) size;
  }
}
