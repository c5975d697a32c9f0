package dev.ironlint.shell.syntax;

import java.util.ArrayList;
import java.util.List;

/** Parses POSIX shell text, with bash's additions, in time linear in its length. */
public final class ShellParser {
  public static final int MAX_DEPTH = 100;
  static final int MAX_PIECES = 1_000_000;

  private static final List<String> CLOSERS =
      List.of("then", "elif", "else", "fi", "do", "done", "esac", "}");

  private final ShellCursor at;
  private final WordReader words;
  private final RedirectionReader redirections;
  private final CompoundReader compounds;

  private ShellParser(ShellCursor at, boolean inSubstitution) {
    this.at = at;
    this.words = new WordReader(at);
    this.redirections = new RedirectionReader(at, words, inSubstitution);
    this.compounds = new CompoundReader(at, words, this);
  }

  public static ShellNode parse(String text) throws ShellSyntaxException {
    return script(new ShellCursor(text));
  }

  static ShellNode script(ShellCursor at) throws ShellSyntaxException {
    ShellNode script = new ShellParser(at, false).list();
    if (!at.atEnd()) {
      throw at.error(
          "unexpected " + at.text.substring(at.position, Math.min(at.lineEnd(), at.position + 20)));
    }
    return script;
  }

  /** Reads up to and past the parenthesis that closes one just taken. */
  static ShellNode substitution(ShellCursor at) throws ShellSyntaxException {
    ShellNode body = new ShellParser(at, true).list();
    at.expect(")");
    return body;
  }

  /** Reads commands up to whatever cannot start one. */
  ShellNode.Sequence list() throws ShellSyntaxException {
    List<ShellNode> commands = new ArrayList<>();
    for (skipLines(); !seesListEnd(); skipLines()) {
      ShellNode command = chain();
      boolean background = at.take("&");
      commands.add(background ? new ShellNode.Background(command) : command);
      if (!background && at.peek() != '\n' && (seesCaseEnd() || !at.take(";"))) {
        break;
      }
    }
    return new ShellNode.Sequence(commands);
  }

  void skipLines() throws ShellSyntaxException {
    for (at.skipBlanks(); at.take("\n"); at.skipBlanks()) {
      redirections.readBodies();
    }
  }

  ShellNode command() throws ShellSyntaxException {
    at.enter();
    ShellNode compound = compounds.next();
    ShellNode command = compound == null ? simple() : redirected(compound);
    at.leave();
    return command;
  }

  private boolean seesCaseEnd() {
    return at.sees(";;") || at.sees(";&");
  }

  private boolean seesListEnd() {
    for (String closer : CLOSERS) {
      if (at.seesKeyword(closer)) {
        return true;
      }
    }
    return at.atEnd() || at.peek() == ')' || seesCaseEnd();
  }

  private ShellNode chain() throws ShellSyntaxException {
    ShellNode first = pipeline();
    List<ShellNode.Link> links = new ArrayList<>();
    while (at.sees("&&") || at.sees("||")) {
      boolean onSuccess = at.takeText(2).equals("&&");
      skipLines();
      links.add(new ShellNode.Link(onSuccess, pipeline()));
    }
    return links.isEmpty() ? first : new ShellNode.Chain(first, links);
  }

  private ShellNode pipeline() throws ShellSyntaxException {
    boolean negated = false;
    for (; ; at.skipBlanks()) {
      if (at.takeKeyword("!")) {
        negated = !negated;
      } else if (!at.take("time -p ") && (at.sees("time -") || !at.take("time "))) {
        break;
      }
    }
    List<ShellNode> stages = new ArrayList<>(2);
    stages.add(command());
    while (at.peek() == '|' && !at.sees("||")) {
      at.position++;
      if (at.take("&")) {
        Word one = new Word(List.of(new Word.Text("1", false)));
        Redirection errors = new Redirection(2, Redirection.Kind.COPY, one);
        stages.add(new ShellNode.Redirected(stages.removeLast(), List.of(errors)));
      }
      skipLines();
      stages.add(command());
    }
    return stages.size() == 1 && !negated
        ? stages.getFirst()
        : new ShellNode.Pipeline(stages, negated);
  }

  private ShellNode redirected(ShellNode compound) throws ShellSyntaxException {
    List<Redirection> found = new ArrayList<>();
    while (takeRedirection(found)) {
      at.countPiece();
    }
    return found.isEmpty() ? compound : new ShellNode.Redirected(compound, found);
  }

  private boolean takeRedirection(List<Redirection> found) throws ShellSyntaxException {
    at.skipBlanks();
    Redirection redirection = redirections.next();
    return redirection != null && found.add(redirection);
  }

  private ShellNode simple() throws ShellSyntaxException {
    if (seesListEnd()) {
      throw at.error("expected a command");
    }
    var command = new ShellNode.Simple(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    int start = at.position;
    while (true) {
      if (takeRedirection(command.redirections())) {
        continue;
      }
      if (!words.seesWord() && at.position > start) {
        return at.peek() == '(' ? definition(command) : command;
      }
      if (command.words().isEmpty() && seesAssignment()) {
        command.assignments().add(assignment());
      } else {
        command.words().add(withArray(words.word()));
      }
    }
  }

  /** Whether a `name`, `name[index]` or `name+` and an equals sign start here. */
  private boolean seesAssignment() {
    int length = at.nameLength(0);
    if (length > 0 && at.peek(length) == '[') {
      while (at.peek(length) != ']' && !ShellCursor.endsWord(at.peek(length))) {
        length++;
      }
      length += at.peek(length) == ']' ? 1 : 0;
    }
    length += length > 0 && at.peek(length) == '+' ? 1 : 0;
    return length > 0 && at.peek(length) == '=';
  }

  private ShellNode.Assignment assignment() throws ShellSyntaxException {
    String name = at.takeText(at.nameLength(0));
    WordBuilder value = new WordBuilder();
    if (at.take("[")) {
      value.add(new Word.Opaque(words.enclosed('[', ']', false)));
    }
    boolean appends = at.take("+");
    at.expect("=");
    withArray(words.wordOrNothing()).parts().forEach(value::add);
    return new ShellNode.Assignment(name, value.build(), appends);
  }

  /** Adds the `(a b c)` that follows a word ending in an equals sign. */
  private Word withArray(Word word) throws ShellSyntaxException {
    if (at.peek(-1) != '=' || !at.take("(")) {
      return word;
    }
    WordBuilder whole = new WordBuilder();
    word.parts().forEach(whole::add);
    List<Word> elements = new ArrayList<>();
    for (skipLines(); !at.take(")"); skipLines()) {
      elements.add(words.word());
    }
    whole.add(new Word.Array(elements));
    return whole.build();
  }

  private ShellNode definition(ShellNode.Simple head) throws ShellSyntaxException {
    String name = head.words().size() == 1 ? head.words().getFirst().literal() : null;
    if (name == null || !head.assignments().isEmpty() || !head.redirections().isEmpty()) {
      throw at.error("unexpected (");
    }
    return compounds.definition(name);
  }
}
