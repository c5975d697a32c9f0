package dev.ironlint.shell.syntax;

import dev.ironlint.shell.syntax.Redirection.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads redirections, and the bodies of here-documents once their line has ended. */
final class RedirectionReader {
  private record Operator(String token, Kind kind) {}

  /** An operator comes before those that it starts with. */
  private static final List<Operator> OPERATORS =
      List.of(
          new Operator("<<<", Kind.HERE_STRING),
          new Operator("<<-", Kind.HERE_DOCUMENT),
          new Operator("<<", Kind.HERE_DOCUMENT),
          new Operator("<>", Kind.READ_WRITE),
          new Operator("<&", Kind.COPY),
          new Operator("<", Kind.READ),
          new Operator(">>", Kind.APPEND),
          new Operator(">&", Kind.COPY),
          new Operator(">|", Kind.WRITE),
          new Operator(">", Kind.WRITE),
          new Operator("&>>", Kind.APPEND_BOTH),
          new Operator("&>", Kind.WRITE_BOTH));

  private static final int MAX_DIGITS = 9;

  /** The tree already holds a view of {@code body}, which is filled in when the line ends. */
  private record Pending(
      String delimiter, boolean quoted, boolean stripTabs, List<Word.Part> body) {}

  private final ShellCursor at;
  private final WordReader words;
  private final boolean inSubstitution;
  private final List<Pending> pending = new ArrayList<>();

  RedirectionReader(ShellCursor at, WordReader words, boolean inSubstitution) {
    this.at = at;
    this.words = words;
    this.inSubstitution = inSubstitution;
  }

  /** The redirection that starts here, if one does. */
  @Nullable Redirection next() throws ShellSyntaxException {
    int prefix = descriptorLength();
    char c = at.peek(prefix);
    boolean arrow = (c == '<' || c == '>') && at.peek(prefix + 1) != '(';
    if (!arrow && !at.sees("&>")) {
      return null;
    }
    String written = at.takeText(prefix);
    int descriptor =
        written.isEmpty()
            ? (c == '<' ? 0 : 1)
            : written.startsWith("{") ? Redirection.PICKED : Integer.parseInt(written);
    for (Operator operator : OPERATORS) {
      if (at.take(operator.token())) {
        // To zsh, `>!` means "even if it exists". Nobody means bash's reading, a file named "!".
        if (operator.token().endsWith(">")
            && !operator.token().startsWith("<")
            && at.peek() == '!'
            && at.peek(1) > '\n'
            && "(;&|)".indexOf(at.peek(1)) < 0
            && at.peek(2) != '-') {
          at.position++;
        }
        at.skipBlanks();
        boolean document = operator.kind() == Kind.HERE_DOCUMENT;
        Word target = document ? awaitBody(operator.token().endsWith("-")) : words.word();
        return new Redirection(descriptor, operator.kind(), target);
      }
    }
    throw new AssertionError("every arrow is an operator");
  }

  /** Call just after a newline. */
  void readBodies() throws ShellSyntaxException {
    for (Pending document : pending) {
      String text = body(document);
      if (document.quoted()) {
        document.body().add(new Word.Text(text, true));
      } else {
        document.body().addAll(expansions(text));
      }
    }
    pending.clear();
  }

  /** An error's line counts from the start of the body, so the message says which body. */
  private List<Word.Part> expansions(String text) throws ShellSyntaxException {
    try {
      return new WordReader(at.inside(text)).document().parts();
    } catch (ShellSyntaxException e) {
      if (e.pastLimit()) {
        throw e;
      }
      throw at.error("in the here-document that ends here, " + e.getMessage());
    }
  }

  private int descriptorLength() {
    if (at.peek() == '{') {
      int name = at.nameLength(1);
      return name > 0 && at.peek(name + 1) == '}' ? name + 2 : 0;
    }
    int digits = 0;
    while (digits < MAX_DIGITS && VariableNames.isDigit(at.peek(digits))) {
      digits++;
    }
    return digits;
  }

  private Word awaitBody(boolean stripTabs) throws ShellSyntaxException {
    int start = at.position;
    String literal = words.word().literal();
    String written = at.text.substring(start, at.position).replace("\\\n", "");
    String bare = written.replace("'", "").replace("\"", "").replace("\\", "");
    List<Word.Part> body = new ArrayList<>();
    pending.add(
        new Pending(literal == null ? bare : literal, !bare.equals(written), stripTabs, body));
    return new Word(Collections.unmodifiableList(body));
  }

  private String body(Pending document) {
    StringBuilder body = new StringBuilder();
    String delimiter = document.delimiter();
    while (!at.atEnd()) {
      while (document.stripTabs() && at.peek() == '\t') {
        at.position++;
      }
      if (inSubstitution && at.sees(delimiter) && at.peek(delimiter.length()) == ')') {
        at.position += delimiter.length();
        break;
      }
      int start = body.length();
      appendLine(body, !document.quoted());
      if (body.length() - start == delimiter.length() && body.indexOf(delimiter, start) == start) {
        body.setLength(start);
        break;
      }
      body.append('\n');
    }
    return body.toString();
  }

  private void appendLine(StringBuilder body, boolean joinContinued) {
    boolean continued = true;
    while (continued) {
      int end = at.lineEnd();
      int slashes = 0;
      while (end - slashes > at.position && at.text.charAt(end - slashes - 1) == '\\') {
        slashes++;
      }
      continued = joinContinued && slashes % 2 == 1 && end < at.text.length();
      body.append(at.text, at.position, continued ? end - 1 : end);
      at.position = Math.min(end + 1, at.text.length());
    }
  }
}
