package dev.ironlint.policy;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;

/** Compiles the pattern of a `forbid` check. */
final class ForbiddenPattern {
  private static final int MAX_SIZE = 100_000;
  private static final int MAX_DEPTH = 100;

  /** One item of a pattern: a counted repeat, an escape, a class, or any other character. */
  private static final java.util.regex.Pattern ITEM =
      java.util.regex.Pattern.compile(
          "(?s)\\{(\\d{1,4}),?(\\d{1,4})?}|\\\\Q.*?(?:\\\\E|\\z)|\\\\[xpP]\\{\\w++}|\\\\."
              + "|\\[\\^?+]?+(?:\\[:\\^?\\w+:]|\\\\.|[^]])*+]?|.");

  private ForbiddenPattern() {}

  static Method compile(Field field) {
    String pattern = field.text();
    if (pattern.isEmpty()) {
      throw field.problem("is empty, and would refuse every file. Give it a pattern.");
    }
    if (pattern.indexOf('\b') >= 0) {
      throw field.problem(
          "holds a backspace, which is what \\b means in double quotes. Use single quotes.");
    }
    if (isTooLarge(pattern)) {
      throw field.problem(
          "is over the limit of "
              + MAX_SIZE
              + " items, with repeats written out, or of "
              + MAX_DEPTH
              + " nested groups. Split it up.");
    }
    try {
      return new Method.Forbid(Pattern.compile(pattern, Pattern.MULTILINE));
    } catch (PatternSyntaxException e) {
      throw field.problem(
          "is not a valid regular expression: "
              + e.getDescription()
              + " in `"
              + e.getPattern()
              + "`. Use RE2 syntax, which has no look-around and no back-references.");
    }
  }

  /** RE2/J writes counted repeats out, and runs out of memory when they multiply. */
  private static boolean isTooLarge(String pattern) {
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
}
