package dev.ironlint.shell.effects;

import java.util.ArrayList;
import java.util.List;

/**
 * Code in a scripting language, less its comments and with its strings set apart, so that a call
 * that a string only mentions is not taken for one.
 *
 * @param code has {@code "7"} in place of the string with that index
 */
record Literals(String code, List<String> strings) {
  /** Matches a string in {@link #code}, with any prefix that Python allows. */
  static final String STRING = "[rbf]{0,2}\"\\d++\"";

  static Literals in(String source, String lineComment) {
    StringBuilder code = new StringBuilder();
    List<String> strings = new ArrayList<>();
    int at = 0;
    while (at < source.length()) {
      char c = source.charAt(at);
      if (c == '"' || c == '\'' || c == '`') {
        StringBuilder string = new StringBuilder();
        at = read(source, at, string);
        code.append('"').append(strings.size()).append('"');
        strings.add(string.toString());
      } else if (source.startsWith(lineComment, at)) {
        int end = source.indexOf('\n', at);
        at = end < 0 ? source.length() : end;
      } else {
        code.append(c);
        at += c == '\\' ? 2 : 1;
      }
    }
    return new Literals(code.toString(), strings);
  }

  /** The string that a match of {@link #STRING} stands for. */
  String text(String mark) {
    return strings.get(Integer.parseInt(mark, mark.indexOf('"') + 1, mark.length() - 1, 10));
  }

  /** Returns the position after the string. A stray quote, as in a regex, spoils only its line. */
  private static int read(String source, int start, StringBuilder string) {
    String single = source.substring(start, start + 1);
    String quote = source.startsWith(single.repeat(3), start) ? single.repeat(3) : single;
    boolean oneLine = quote.equals("'") || quote.equals("\"");
    int at = start + quote.length();
    for (; at < source.length() && !source.startsWith(quote, at); at++) {
      char c = source.charAt(at);
      if (c == '\n' && oneLine) {
        return at;
      }
      boolean escape = c == '\\' && at + 1 < source.length();
      string.append(!escape ? c : source.charAt(++at) == 'n' ? '\n' : source.charAt(at));
    }
    return at + quote.length();
  }
}
