package dev.ironlint.edit;

import java.util.function.IntUnaryOperator;

/** Typographic characters that agents match with their ASCII look-alikes. */
final class Punctuation {
  private Punctuation() {}

  /** Quotes, dashes, the minus sign and odd spaces. */
  static String plain(String text) {
    return map(text, c -> c == 0x2212 ? '-' : isOddSpace(c) ? ' ' : quoteOrDash(c));
  }

  /** OpenCode's set, which has the ellipsis but of the odd spaces only the no-break one. */
  static String plainForOpenCode(String text) {
    return map(text, c -> c == 0xA0 ? ' ' : quoteOrDash(c)).replace("\u2026", "...");
  }

  private static boolean isOddSpace(int c) {
    return c == 0xA0 || (c >= 0x2002 && c <= 0x200A) || c == 0x202F || c == 0x205F || c == 0x3000;
  }

  private static int quoteOrDash(int c) {
    if (c >= 0x2010 && c <= 0x2015) {
      return '-';
    }
    return c < 0x2018 || c > 0x201F ? c : c <= 0x201B ? '\'' : '"';
  }

  private static String map(String text, IntUnaryOperator mapping) {
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      characters[i] = (char) mapping.applyAsInt(characters[i]);
    }
    return new String(characters);
  }
}
