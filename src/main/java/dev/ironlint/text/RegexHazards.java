package dev.ironlint.text;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spots the patterns that RE2/J 1.8 would not finish compiling. */
public final class RegexHazards {
  public static final int MAX_SIZE = 100_000;
  public static final int MAX_DEPTH = 100;

  /** One item of a pattern: a counted repeat, an escape, a class, or any other character. */
  private static final Pattern ITEM =
      Pattern.compile(
          "(?s)\\{(\\d{1,4}),?(\\d{1,4})?}|\\\\Q.*?(?:\\\\E|\\z)|\\\\[xpP]\\{\\w++}|\\\\."
              + "|\\[\\^?+]?+(?:\\[:\\^?\\w+:]|\\\\.|[^]])*+]?|.");

  private static final int FIRST = 0x1c80;
  private static final int LAST = 0x1c88;
  private static final Pattern CASE_FLAG = Pattern.compile("\\(\\?[a-zA-Z]*i");
  private static final String CHARACTER = "\\\\x\\{0*\\p{XDigit}{1,6}}|\\\\.|.";
  private static final Pattern RANGE =
      Pattern.compile("(?s)(?=(" + CHARACTER + ")(?:-(" + CHARACTER + "))?)(?:" + CHARACTER + ")");

  private RegexHazards() {}

  public static boolean any(String pattern) {
    return isTooLarge(pattern) || neverEnds(pattern);
  }

  /** RE2/J writes counted repeats out, and runs out of memory when they multiply. */
  public static boolean isTooLarge(String pattern) {
    Deque<Long> groupStarts = new ArrayDeque<>();
    long size = 0;
    long last = 0;
    Matcher item = ITEM.matcher(pattern);
    while (size <= MAX_SIZE && groupStarts.size() <= MAX_DEPTH) {
      if (!item.find()) {
        return false;
      }
      if (item.group(1) != null) {
        int times = Math.max(1, Integer.parseInt(item.group(item.group(2) == null ? 1 : 2)));
        size += last * (times - 1);
        last *= times;
      } else if (item.group().equals("(")) {
        groupStarts.push(size);
      } else if (item.group().equals(")") && !groupStarts.isEmpty()) {
        last = size - groupStarts.pop();
      } else {
        last = 1;
        size++;
      }
    }
    return true;
  }

  /**
   * To ignore case, RE2/J follows a letter's other forms until it is back at the letter, and from
   * nine old Cyrillic ones there is no way back. A flag counts here wherever it stands.
   */
  public static boolean neverEnds(String pattern) {
    return CASE_FLAG.matcher(pattern).find()
        && ITEM.matcher(pattern)
            .results()
            .flatMap(item -> RANGE.matcher(item.group()).results())
            .anyMatch(RegexHazards::holdsOne);
  }

  private static boolean holdsOne(MatchResult range) {
    int low = codePoint(range.group(1));
    int high = range.group(2) == null ? low : Math.max(low, codePoint(range.group(2)));
    return low <= LAST && high >= FIRST;
  }

  /** Any other escape stands for a small number, as does its letter. */
  private static int codePoint(String character) {
    return character.startsWith("\\x{")
        ? Integer.parseInt(character, 3, character.length() - 1, 16)
        : character.codePointBefore(character.length());
  }
}
