package dev.ironlint.shell.syntax;

/** A position in shell text, and the limits that all of one parse shares. */
final class ShellCursor {
  /** Stands for the end of the text. A command cannot hold a NUL. */
  static final char END = '\0';

  private static final class Spent {
    int depth;
    int pieces;
  }

  final String text;
  int position;
  private final Spent spent;

  ShellCursor(String text) {
    this(text, new Spent());
  }

  private ShellCursor(String text, Spent spent) {
    this.text = text;
    this.spent = spent;
  }

  /** A cursor in text taken out of this one's: a here-document, or what backquotes hold. */
  ShellCursor inside(String inner) {
    return new ShellCursor(inner, spent);
  }

  char peek() {
    return peek(0);
  }

  char peek(int ahead) {
    return position + ahead < text.length() ? text.charAt(position + ahead) : END;
  }

  boolean atEnd() {
    return position >= text.length();
  }

  boolean sees(String token) {
    return text.startsWith(token, position);
  }

  boolean take(String token) {
    boolean found = sees(token);
    position += found ? token.length() : 0;
    return found;
  }

  boolean seesKeyword(String keyword) {
    return sees(keyword)
        && (endsWord(peek(keyword.length()))
            || text.startsWith("\\\n", position + keyword.length()));
  }

  boolean takeKeyword(String keyword) {
    return seesKeyword(keyword) && take(keyword);
  }

  void expect(String token) throws ShellSyntaxException {
    if (!take(token)) {
      throw error("expected " + token);
    }
  }

  /** Skips blanks, continued lines and a comment, but no newline. */
  void skipBlanks() {
    while (true) {
      char c = peek();
      if (c == ' ' || c == '\t') {
        position++;
      } else if (c == '\\' && peek(1) == '\n') {
        position += 2;
      } else {
        position = c == '#' ? lineEnd() : position;
        return;
      }
    }
  }

  int lineEnd() {
    int newline = text.indexOf('\n', position);
    return newline < 0 ? text.length() : newline;
  }

  /** The length of the variable name that starts some way ahead, or 0. */
  int nameLength(int ahead) {
    return VariableNames.lengthAt(text, position + ahead);
  }

  String takeText(int length) {
    position += length;
    return text.substring(position - length, position);
  }

  void enter() throws ShellSyntaxException {
    if (++spent.depth > ShellParser.MAX_DEPTH) {
      throw ShellSyntaxException.tooMuch(
          "it is nested more than " + ShellParser.MAX_DEPTH + " levels deep");
    }
    countPiece();
  }

  void leave() {
    spent.depth--;
  }

  /** Bounds the tree's memory, which is many times that of its text. */
  void countPiece() throws ShellSyntaxException {
    if (++spent.pieces > ShellParser.MAX_PIECES) {
      throw ShellSyntaxException.tooMuch(
          "it has more than " + ShellParser.MAX_PIECES + " words and expansions");
    }
  }

  ShellSyntaxException error(String reason) {
    long line = 1 + text.chars().limit(position).filter(c -> c == '\n').count();
    return new ShellSyntaxException("line " + line + ": " + reason, false);
  }

  static boolean endsWord(char c) {
    return switch (c) {
      case END, ' ', '\t', '\n', ';', '&', '|', '(', ')', '<', '>' -> true;
      default -> false;
    };
  }
}
