package dev.ironlint.shell.syntax;

/** Reads words: quotes, escapes and the expansions that start with a dollar or a backquote. */
final class WordReader {
  private final ShellCursor at;

  WordReader(ShellCursor at) {
    this.at = at;
  }

  boolean seesWord() {
    return !ShellCursor.endsWord(at.peek()) || seesProcessSubstitution();
  }

  private boolean seesProcessSubstitution() {
    return (at.peek() == '<' || at.peek() == '>') && at.peek(1) == '(';
  }

  Word word() throws ShellSyntaxException {
    if (!seesWord()) {
      throw at.error(at.atEnd() ? "unexpected end" : "unexpected " + at.peek());
    }
    return wordOrNothing();
  }

  Word wordOrNothing() throws ShellSyntaxException {
    at.countPiece();
    WordBuilder word = new WordBuilder();
    while (seesWord()) {
      if (seesProcessSubstitution()) {
        at.position += 2;
        word.add(new Word.ProcessSubstitution(ShellParser.substitution(at)));
      } else if (at.peek(1) == '(' && "?*+@!".indexOf(at.peek()) >= 0) {
        at.position += 2;
        word.add(new Word.Opaque(enclosed('(', ')', false)));
      } else {
        piece(word);
      }
    }
    return word.build();
  }

  /** The whole text as the body of a here-document whose delimiter is not quoted. */
  Word document() throws ShellSyntaxException {
    WordBuilder word = new WordBuilder();
    while (!at.atEnd()) {
      quotedPiece(word, "$`\\");
    }
    return word.build();
  }

  /** Reads up to and past the bracket that closes one just taken. */
  Word enclosed(char opening, char closing, boolean quoted) throws ShellSyntaxException {
    at.enter();
    WordBuilder word = new WordBuilder();
    int open = 1;
    while (at.peek() != closing || --open > 0) {
      if (at.atEnd()) {
        throw at.error("expected " + closing);
      }
      open += at.peek() == opening ? 1 : 0;
      if (quoted && at.peek() != '"' && !seesClosedSingleQuote()) {
        quotedPiece(word, "$`\\\"}");
      } else {
        piece(word);
      }
    }
    at.position++;
    at.leave();
    return word.build();
  }

  /** Whether the two parentheses here open arithmetic, and not a subshell within a subshell. */
  boolean seesArithmetic() {
    if (!at.sees("((")) {
      return false;
    }
    int open = 1;
    for (int ahead = 2; at.peek(ahead) != ShellCursor.END; ahead++) {
      open += at.peek(ahead) == '(' ? 1 : at.peek(ahead) == ')' ? -1 : 0;
      if (open == 0) {
        return at.peek(ahead + 1) == ')';
      }
    }
    return false;
  }

  Word.Opaque arithmetic() throws ShellSyntaxException {
    at.expect("((");
    Word expression = enclosed('(', ')', true);
    at.expect(")");
    return new Word.Opaque(expression);
  }

  private boolean seesClosedSingleQuote() {
    // Within "${...}" single quotes hide a closing brace, but not a substitution.
    int end = at.peek() == '\'' ? at.text.indexOf('\'', at.position + 1) : -1;
    return end > 0
        && at.text.indexOf('$', at.position, end) < 0
        && at.text.indexOf('`', at.position, end) < 0;
  }

  private void piece(WordBuilder word) throws ShellSyntaxException {
    char c = at.text.charAt(at.position++);
    switch (c) {
      case '\\' -> {
        if (!at.take("\n")) {
          word.add(at.atEnd() ? '\\' : at.text.charAt(at.position++), true);
          at.countPiece();
        }
      }
      case '\'' -> word.add(singleQuoted(false), true);
      case '"' -> doubleQuoted(word);
      case '`' -> word.add(backquoted(false));
      case '$' -> dollar(word, false);
      default -> word.add(c, false);
    }
  }

  private void quotedPiece(WordBuilder word, String escapable) throws ShellSyntaxException {
    char c = at.text.charAt(at.position++);
    if (c == '$') {
      dollar(word, true);
    } else if (c == '`') {
      word.add(backquoted(escapable.contains("\"")));
    } else if (c == '\\' && escapable.indexOf(at.peek()) >= 0) {
      word.add(at.text.charAt(at.position++), true);
    } else if (c != '\\' || !at.take("\n")) {
      word.add(c, true);
    }
  }

  private String singleQuoted(boolean withEscapes) throws ShellSyntaxException {
    at.countPiece();
    int length = 0;
    while (at.peek(length) != '\'') {
      if (at.position + length >= at.text.length()) {
        throw at.error("a single quote is not closed");
      }
      length += withEscapes && at.peek(length) == '\\' ? 2 : 1;
    }
    String text = at.takeText(length);
    at.position++;
    return text;
  }

  private void doubleQuoted(WordBuilder word) throws ShellSyntaxException {
    at.countPiece();
    word.add("", true);
    while (at.peek() != '"') {
      if (at.atEnd()) {
        throw at.error("a double quote is not closed");
      }
      quotedPiece(word, "$`\\\"");
    }
    at.position++;
  }

  private Word.Part backquoted(boolean inDoubleQuotes) throws ShellSyntaxException {
    String escapable = inDoubleQuotes ? "$`\\\"" : "$`\\";
    StringBuilder body = new StringBuilder();
    while (at.peek() != '`') {
      if (at.atEnd()) {
        throw at.error("a backquote is not closed");
      }
      at.position += at.peek() == '\\' && escapable.indexOf(at.peek(1)) >= 0 ? 1 : 0;
      body.append(at.text.charAt(at.position++));
    }
    at.position++;
    return new Word.Substitution(ShellParser.script(at.inside(body.toString())), inDoubleQuotes);
  }

  private void dollar(WordBuilder word, boolean quoted) throws ShellSyntaxException {
    at.countPiece();
    while (at.sees("\\\n")) {
      at.position += 2;
    }
    if (seesArithmetic()) {
      word.add(arithmetic());
    } else if (at.take("(")) {
      word.add(new Word.Substitution(ShellParser.substitution(at), quoted));
    } else if (at.take("[")) {
      word.add(new Word.Opaque(enclosed('[', ']', true)));
    } else if (at.take("{")) {
      String name = parameter();
      word.add(new Word.Variable(name, enclosed(ShellCursor.END, '}', quoted), quoted));
    } else if (parameterLength() > 0) {
      word.add(new Word.Variable(parameter(), Word.EMPTY, quoted));
    } else if (!quoted && at.take("'")) {
      String text = Escapes.C_STRING.decode(singleQuoted(true));
      word.add(text == null ? new Word.Opaque(Word.EMPTY) : new Word.Text(text, true));
    } else if (quoted || at.peek() != '"') {
      word.add('$', quoted);
    }
  }

  /** A name goes on across a continued line. */
  private String parameter() {
    boolean named = at.nameLength(0) > 0;
    StringBuilder name = new StringBuilder(at.takeText(parameterLength()));
    while (named && at.take("\\\n")) {
      while (VariableNames.isDigit(at.peek()) || at.nameLength(0) > 0) {
        name.append(at.takeText(Math.max(1, at.nameLength(0))));
      }
    }
    return name.toString();
  }

  private int parameterLength() {
    return "0123456789@*#?-$!".indexOf(at.peek()) >= 0 ? 1 : at.nameLength(0);
  }
}
