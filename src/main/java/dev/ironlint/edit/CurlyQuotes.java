package dev.ironlint.edit;

/** Claude Code's one fuzzy match: straight and curly quotes stand for each other. */
final class CurlyQuotes {
  private static final String BEFORE_AN_OPENING_QUOTE = " \t\n\r([{\u2013\u2014";

  private CurlyQuotes() {}

  /** The replacement in the file's own spelling, or as it was if the file has nothing like it. */
  static Replacement fit(String file, Replacement asked) {
    int at = Search.indexOf(straight(file), straight(asked.oldText()), 0);
    if (at < 0) {
      return asked;
    }
    String spelling = file.substring(at, at + asked.oldText().length());
    String text = curl(asked.newText(), spelling, '"', '\u201C', '\u201D');
    return new Replacement(spelling, curl(text, spelling, '\'', '\u2018', '\u2019'), asked.all());
  }

  private static String straight(String text) {
    return text.replace('\u2018', '\'')
        .replace('\u2019', '\'')
        .replace('\u201C', '"')
        .replace('\u201D', '"');
  }

  private static String curl(String text, String spelling, char straight, char open, char close) {
    if (spelling.indexOf(open) < 0 && spelling.indexOf(close) < 0) {
      return text;
    }
    char[] curled = text.toCharArray();
    for (int i = 0; i < curled.length; i++) {
      if (curled[i] == straight) {
        boolean opens = i == 0 || BEFORE_AN_OPENING_QUOTE.indexOf(text.charAt(i - 1)) >= 0;
        curled[i] = opens ? open : close;
      }
    }
    return new String(curled);
  }
}
