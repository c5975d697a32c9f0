package dev.ironlint.shell;

/** The shell's file name patterns. */
public final class Wildcards {

  private Wildcards() {}

  /** Whether an unquoted star, question mark or bracket expression is in the pattern. */
  public static boolean isPattern(String pattern) {
    int lastClose = pattern.lastIndexOf(']');
    for (int at = 0; at < pattern.length(); at++) {
      char c = pattern.charAt(at);
      if (c == '*' || c == '?' || (c == '[' && lastClose > at + 1)) {
        return true;
      }
      at += c == '\\' ? 1 : 0;
    }
    return false;
  }

  /** Matches one name. A leading dot is not special here. */
  public static boolean matches(String pattern, String name) {
    int at = 0;
    int star = -1;
    int resume = 0;
    int position = 0;
    while (position < name.length()) {
      if (pattern.startsWith("*", at)) {
        star = ++at;
        resume = position;
        continue;
      }
      at = at < pattern.length() ? step(pattern, at, name.charAt(position++)) : -1;
      if (at < 0 && star < 0) {
        return false;
      } else if (at < 0) {
        at = star;
        position = ++resume;
      }
    }
    return pattern.chars().skip(at).allMatch(c -> c == '*');
  }

  /** The position after the pattern's next element if that matches the character, else -1. */
  private static int step(String pattern, int at, char c) {
    char wanted = pattern.charAt(at);
    boolean negated = pattern.startsWith("[!", at) || pattern.startsWith("[^", at);
    int first = at + (negated ? 2 : 1);
    int close = wanted == '[' ? pattern.indexOf(']', first + 1) : -1;
    if (close > 0) {
      boolean found = false;
      for (int i = first; i < close; i++) {
        char low = pattern.charAt(i);
        i += i + 2 < close && pattern.charAt(i + 1) == '-' ? 2 : 0;
        found |= c >= low && c <= pattern.charAt(i);
      }
      return found != negated ? close + 1 : -1;
    }
    if (wanted == '\\' && at + 1 < pattern.length()) {
      return pattern.charAt(at + 1) == c ? at + 2 : -1;
    }
    return wanted == '?' || wanted == c ? at + 1 : -1;
  }
}
