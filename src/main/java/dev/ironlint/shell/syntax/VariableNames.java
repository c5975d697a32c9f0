package dev.ironlint.shell.syntax;

/** The names of variables. */
public final class VariableNames {
  private VariableNames() {}

  /** The length of the name that starts at an offset, or 0. */
  public static int lengthAt(String text, int start) {
    int end = start;
    while (end < text.length()
        && (isLetter(text.charAt(end)) || (end > start && isDigit(text.charAt(end))))) {
      end++;
    }
    return end - start;
  }

  public static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isLetter(char c) {
    return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }
}
