package dev.ironlint.guard.config.module;

import java.util.Set;

/**
 * One token of JavaScript or TypeScript.
 *
 * @param text for a string, its value
 * @param startsLine whether a line break comes before it
 */
record ScriptToken(Kind kind, String text, int line, boolean startsLine) {
  enum Kind {
    WORD,
    STRING,
    NUMBER,
    REGEX,
    PUNCTUATION
  }

  boolean is(String spelling) {
    return kind != Kind.STRING && text.equals(spelling);
  }

  boolean isAny(Set<String> spellings) {
    return kind != Kind.STRING && spellings.contains(text);
  }

  boolean isWord() {
    return kind == Kind.WORD;
  }

  boolean opens() {
    return is("(") || is("[") || is("{");
  }

  boolean closes() {
    return is(")") || is("]") || is("}");
  }
}
