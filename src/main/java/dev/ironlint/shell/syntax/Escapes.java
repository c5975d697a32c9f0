package dev.ironlint.shell.syntax;

import org.jspecify.annotations.Nullable;

/** Backslash escapes, as bash reads them. */
public enum Escapes {
  /** In {@code $'...'} and in the format of {@code printf}. */
  C_STRING,
  /** In {@code echo -e}, where an octal escape starts with a zero. */
  ECHO;

  private static final String LETTERS = "abeEfnrtv\\'\"?";
  private static final String MEANINGS = "\u0007\b\u001b\u001b\f\n\r\t\u000b\\'\"?";
  private static final int QUOTE_ESCAPES = 3;

  /** The text meant, or null if it holds a NUL, a raw byte, or what the locale or shell decides. */
  public @Nullable String decode(String text) {
    StringBuilder decoded = new StringBuilder(text.length());
    int at = 0;
    while (at >= 0 && at < text.length()) {
      char c = text.charAt(at++);
      if (c == '\\' && at < text.length()) {
        at = escape(text, at, decoded);
      } else {
        decoded.append(c);
      }
    }
    return at < 0 ? null : decoded.toString();
  }

  /** Returns the position after the escape, or -1. */
  private int escape(String text, int at, StringBuilder decoded) {
    char c = text.charAt(at);
    int letter = LETTERS.indexOf(c);
    if (letter >= 0 && (this == C_STRING || letter < LETTERS.length() - QUOTE_ESCAPES)) {
      decoded.append(MEANINGS.charAt(letter));
      return at + 1;
    }
    if (this == C_STRING && c >= '0' && c <= '7') {
      return number(text, at, 8, 3, decoded);
    }
    return switch (c) {
      case '0' -> number(text, at + 1, 8, 3, decoded);
      case 'x' -> number(text, at + 1, 16, 2, decoded);
      case 'u' -> number(text, at + 1, 16, 4, decoded);
      case 'U' -> number(text, at + 1, 16, 8, decoded);
      case 'c' -> -1;
      default -> {
        decoded.append('\\');
        yield at;
      }
    };
  }

  private static int number(String text, int start, int radix, int digits, StringBuilder decoded) {
    long value = 0;
    int at = start;
    while (at < Math.min(text.length(), start + digits)
        && text.charAt(at) < 128
        && Character.digit(text.charAt(at), radix) >= 0) {
      value = value * radix + Character.digit(text.charAt(at++), radix);
    }
    decoded.append((char) value);
    return value > 0 && value < 128 ? at : -1;
  }
}
