package dev.ironlint.text;

import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Makes text from files and programs safe to show: it cannot drive a terminal or reorder a line.
 */
public final class Printable {
  private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]*[mK]");

  private Printable() {}

  /** For a name that must stay on one line: every control character becomes an escape. */
  public static String line(String text) {
    return escape(text, false);
  }

  /** For a program's output: keeps line breaks and tabs, and drops colour codes. */
  public static String block(String text) {
    return escape(COLOUR.matcher(text).replaceAll("").replace("\r\n", "\n"), true);
  }

  /** Control characters, line separators, and the marks that change the direction of text. */
  public static boolean isUnsafe(char c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }

  private static String escape(String text, boolean keepLayout) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n' || c == '\t') {
        safe.append(keepLayout ? String.valueOf(c) : c == '\n' ? "\\n" : "\\t");
      } else if (Character.isISOControl(c)) {
        safe.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
      } else if (isUnsafe(c)) {
        safe.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  /** The first few names on one line: "a, b and 3 more". */
  public static String names(List<String> names, int most) {
    String first = line(String.join(", ", names.subList(0, Math.min(most, names.size()))));
    return names.size() > most ? first + " and " + (names.size() - most) + " more" : first;
  }

  /** The text, or its start and an ellipsis. */
  public static String shortened(String text, int maxChars) {
    if (text.length() <= maxChars) {
      return text;
    }
    return text.substring(
            0, Character.isHighSurrogate(text.charAt(maxChars - 1)) ? maxChars - 1 : maxChars)
        + "…";
  }
}
