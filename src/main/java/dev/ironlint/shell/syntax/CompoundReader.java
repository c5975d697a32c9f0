package dev.ironlint.shell.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the commands that start with a keyword or a parenthesis. */
final class CompoundReader {
  private final Cursor at;
  private final WordReader words;
  private final ShellParser parser;

  CompoundReader(Cursor at, WordReader words, ShellParser parser) {
    this.at = at;
    this.words = words;
    this.parser = parser;
  }

  /** The compound command that starts here, if one does. */
  @Nullable Node next() throws ShellSyntaxException {
    if (words.seesArithmetic()) {
      return arithmetic();
    } else if (at.take("(")) {
      Node body = body();
      at.expect(")");
      return new Node.Subshell(body);
    } else if (at.takeKeyword("{")) {
      return bodyUpTo("}");
    } else if (at.takeKeyword("if")) {
      return ifClause();
    } else if (at.takeKeyword("while") || at.takeKeyword("until")) {
      return new Node.Loop(bodyUpTo("do"), bodyUpTo("done"));
    } else if (at.takeKeyword("for") || at.takeKeyword("select")) {
      return forClause();
    } else if (at.takeKeyword("case")) {
      return caseClause();
    } else if (at.takeKeyword("[[")) {
      return test();
    } else if (at.takeKeyword("function")) {
      return definition(name());
    } else if (at.takeKeyword("coproc")) {
      at.skipBlanks();
      return new Node.Background(parser.command());
    }
    return null;
  }

  /** Reads what follows a function's name. */
  Node definition(String name) throws ShellSyntaxException {
    at.skipBlanks();
    if (at.take("(")) {
      at.skipBlanks();
      at.expect(")");
    }
    parser.skipLines();
    return new Node.Definition(name, parser.command());
  }

  private Node arithmetic() throws ShellSyntaxException {
    return new Node.Evaluation(List.of(new Word(List.of(words.arithmetic()))));
  }

  private Node body() throws ShellSyntaxException {
    Node.Sequence body = parser.list();
    if (body.commands().isEmpty()) {
      throw at.error("expected a command");
    }
    return body;
  }

  private Node bodyUpTo(String keyword) throws ShellSyntaxException {
    Node body = body();
    keyword(keyword);
    return body;
  }

  private void keyword(String keyword) throws ShellSyntaxException {
    parser.skipLines();
    if (!at.takeKeyword(keyword)) {
      throw at.error("expected " + keyword);
    }
  }

  private String name() throws ShellSyntaxException {
    at.skipBlanks();
    String name = words.word().literal();
    if (name == null) {
      throw at.error("expected a name");
    }
    return name;
  }

  private Node ifClause() throws ShellSyntaxException {
    Node test = bodyUpTo("then");
    List<Node> branches = new ArrayList<>();
    branches.add(body());
    while (at.takeKeyword("elif")) {
      branches.add(bodyUpTo("then"));
      branches.add(body());
    }
    if (at.takeKeyword("else")) {
      branches.add(body());
    }
    keyword("fi");
    return new Node.Choice(test, branches);
  }

  private Node forClause() throws ShellSyntaxException {
    at.skipBlanks();
    if (words.seesArithmetic()) {
      return new Node.Loop(arithmetic(), loopBody());
    }
    String variable = name();
    List<Word> values = new ArrayList<>();
    parser.skipLines();
    if (at.takeKeyword("in")) {
      for (at.skipBlanks(); words.seesWord(); at.skipBlanks()) {
        values.add(words.word());
      }
    } else {
      values.add(new Word(List.of(new Word.Variable("@", Word.EMPTY, true))));
    }
    return new Node.ForEach(variable, values, loopBody());
  }

  private Node loopBody() throws ShellSyntaxException {
    at.skipBlanks();
    at.take(";");
    parser.skipLines();
    if (at.takeKeyword("{")) {
      return bodyUpTo("}");
    }
    keyword("do");
    return bodyUpTo("done");
  }

  private Node caseClause() throws ShellSyntaxException {
    at.skipBlanks();
    List<Word> compared = new ArrayList<>(List.of(words.word()));
    List<Node> branches = new ArrayList<>();
    keyword("in");
    for (parser.skipLines(); !at.seesKeyword("esac"); parser.skipLines()) {
      at.take("(");
      do {
        at.skipBlanks();
        compared.add(words.word());
        at.skipBlanks();
      } while (at.take("|"));
      at.expect(")");
      branches.add(parser.list());
      if (!at.take(";;&") && !at.take(";;") && !at.take(";&")) {
        break;
      }
    }
    keyword("esac");
    return new Node.Choice(new Node.Evaluation(compared), branches);
  }

  /** Inside double brackets, parentheses and arrows are operators of the test. */
  private Node test() throws ShellSyntaxException {
    List<Word> operands = new ArrayList<>();
    for (parser.skipLines(); !at.takeKeyword("]]"); parser.skipLines()) {
      if (!words.seesWord() && "()<>&|".indexOf(at.peek()) >= 0) {
        at.position++;
      } else {
        operands.add(words.word());
      }
    }
    return new Node.Evaluation(operands);
  }
}
