package dev.ironlint.guard.config.module;

import dev.ironlint.guard.config.module.ScriptToken.Kind;
import dev.ironlint.guard.config.source.BrokenConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Splits a module into tokens. A template with holes comes out as the sum that it stands for:
 * {@code `a${b}`} is {@code ("a" + (b) + "")}.
 */
final class Tokenizer {
  static final int MAX_NESTING = 200;

  private static final List<String> OPERATORS =
      List.of(
          "...", "===", "!==", "??=", "||=", "&&=", "=>", "==", "!=", "<=", "?.", "??", "&&", "||",
          "++", "--", "+=", "-=");
  private static final Set<String> BEFORE_REGEX =
      Set.of("return", "typeof", "case", "in", "of", "else", "void", "default", "throw");

  private final String source;
  private final List<ScriptToken> tokens = new ArrayList<>();
  private int at;
  private int line = 1;
  private boolean startsLine;

  private Tokenizer(String source) {
    this.source = source.replace("\r\n", "\n");
  }

  static List<ScriptToken> tokens(String source) {
    Tokenizer tokenizer = new Tokenizer(source);
    tokenizer.code(0);
    return tokenizer.tokens;
  }

  /** Reads to the end of the source or, inside templates, to the brace that ends the hole. */
  private void code(int templates) {
    int braces = 0;
    while (skipSpace()) {
      char c = source.charAt(at);
      braces += c == '{' ? 1 : c == '}' ? -1 : 0;
      if (braces < 0 && templates > 0) {
        at++;
        return;
      } else if (c == '"' || c == '\'' || c == '`') {
        at++;
        string(c, templates);
      } else if (Character.isJavaIdentifierPart(c) || Character.isSurrogate(c)) {
        word(Character.isDigit(c));
      } else if (c != '/' || !regex()) {
        punctuation();
      }
    }
    if (templates > 0) {
      throw broken("a template is not closed");
    }
  }

  /** Whether a token follows. */
  private boolean skipSpace() {
    while (at < source.length()) {
      char c = source.charAt(at);
      if (source.startsWith("//", at) || (at == 0 && source.startsWith("#!"))) {
        int end = source.indexOf('\n', at);
        at = end < 0 ? source.length() : end;
      } else if (source.startsWith("/*", at)) {
        int end = source.indexOf("*/", at + 2);
        if (end < 0) {
          throw broken("a comment is not closed");
        }
        while (at < end + 2) {
          next();
        }
      } else if (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF') {
        next();
      } else {
        return true;
      }
    }
    return false;
  }

  private char next() {
    if (at >= source.length()) {
      throw broken("a string is not closed");
    }
    char c = source.charAt(at++);
    if (c == '\n') {
      line++;
      startsLine = true;
    }
    return c;
  }

  private void word(boolean number) {
    int start = at;
    while (at < source.length() && continuesWord(source.charAt(at), number)) {
      at++;
    }
    add(number ? Kind.NUMBER : Kind.WORD, source.substring(start, at));
  }

  private static boolean continuesWord(char c, boolean number) {
    return Character.isJavaIdentifierPart(c) || Character.isSurrogate(c) || (number && c == '.');
  }

  private void string(char quote, int templates) {
    boolean first = startsLine;
    boolean hasHoles = false;
    StringBuilder text = new StringBuilder();
    for (char c = next(); c != quote; c = next()) {
      if (c == '\\') {
        escape(text);
      } else if (c == '\n' && quote != '`') {
        line--;
        throw broken("a string is not closed");
      } else if (quote == '`' && c == '$' && source.startsWith("{", at)) {
        if (templates >= MAX_NESTING) {
          throw broken("templates nest more than " + MAX_NESTING + " deep");
        }
        at++;
        startsLine = first && !hasHoles;
        if (!hasHoles) {
          add(Kind.PUNCTUATION, "(");
        }
        hasHoles = true;
        add(Kind.STRING, text.toString());
        text.setLength(0);
        hole(templates);
      } else {
        text.append(c);
      }
    }
    startsLine = first && !hasHoles;
    add(Kind.STRING, text.toString());
    if (hasHoles) {
      add(Kind.PUNCTUATION, ")");
    }
  }

  private void hole(int templates) {
    add(Kind.PUNCTUATION, "+");
    add(Kind.PUNCTUATION, "(");
    code(templates + 1);
    add(Kind.PUNCTUATION, ")");
    add(Kind.PUNCTUATION, "+");
  }

  private void escape(StringBuilder text) {
    char c = next();
    int simple = "ntrbfv0".indexOf(c);
    if (simple >= 0) {
      text.append("\n\t\r\b\f\013\0".charAt(simple));
    } else if (c == 'u' && source.startsWith("{", at)) {
      at++;
      text.appendCodePoint(hex(source.indexOf('}', at)));
      at++;
    } else if (c == 'u' || c == 'x') {
      text.appendCodePoint(hex(at + (c == 'u' ? 4 : 2)));
    } else if (c != '\n') {
      text.append(c);
    }
  }

  private int hex(int end) {
    String digits = end > at && end <= source.length() ? source.substring(at, end) : "";
    if (!digits.matches("(?i)0*(10|[0-9a-f])?[0-9a-f]{1,4}")) {
      throw broken("a string has a bad escape");
    }
    at = end;
    return Integer.parseInt(digits, 16);
  }

  /** A slash starts a regular expression where an operand is due. */
  private boolean regex() {
    ScriptToken last = tokens.isEmpty() ? null : tokens.getLast();
    boolean operandDue =
        last == null
            || last.isAny(BEFORE_REGEX)
            || (last.kind() == Kind.PUNCTUATION
                && !last.closes()
                && !last.is("++")
                && !last.is("<"));
    boolean inClass = false;
    for (int end = at + 1; operandDue && end < source.length(); end++) {
      char c = source.charAt(end);
      inClass = c == '[' || (inClass && c != ']');
      if (c == '\n') {
        throw broken("a regular expression is not closed");
      } else if (c == '\\') {
        end++;
      } else if (c == '/' && !inClass) {
        int start = at;
        at = end + 1;
        while (at < source.length() && Character.isLetter(source.charAt(at))) {
          at++;
        }
        add(Kind.REGEX, source.substring(start, at));
        return true;
      }
    }
    if (operandDue) {
      throw broken("a regular expression is not closed");
    }
    return false;
  }

  private void punctuation() {
    if (source.startsWith("<<<<<<<", at)) {
      throw broken("it has a merge conflict");
    }
    String text = source.substring(at, at + 1);
    for (String operator : OPERATORS) {
      if (source.startsWith(operator, at)) {
        text = operator;
        break;
      }
    }
    at += text.length();
    add(Kind.PUNCTUATION, text);
  }

  private void add(Kind kind, String text) {
    tokens.add(new ScriptToken(kind, text, line, startsLine));
    startsLine = false;
  }

  private BrokenConfig broken(String reason) {
    return new BrokenConfig("line " + line + ": " + reason);
  }
}
