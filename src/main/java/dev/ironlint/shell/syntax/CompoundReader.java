package dev.ironlint.shell.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the commands that start with a keyword or a parenthesis. */
final class CompoundReader {
  private final ShellCursor at;
  private final WordReader words;
  private final ShellParser parser;

  CompoundReader(ShellCursor at, WordReader words, ShellParser parser) {
    this.at = at;
    this.words = words;
    this.parser = parser;
  }

  /** The compound command that starts here, if one does. */
  @Nullable ShellNode next() throws ShellSyntaxException {
    if (words.seesArithmetic()) {
      return arithmetic();
    } else if (at.take("(")) {
      ShellNode body = body();
      at.expect(")");
      return new ShellNode.Subshell(body);
    } else if (at.takeKeyword("{")) {
      return bodyUpTo("}");
    } else if (at.takeKeyword("if")) {
      return ifClause();
    } else if (at.takeKeyword("while") || at.takeKeyword("until")) {
      return new ShellNode.Loop(bodyUpTo("do"), bodyUpTo("done"));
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
      return new ShellNode.Background(parser.command());
    }
    return null;
  }

  /** Reads what follows a function's name. */
  ShellNode definition(String name) throws ShellSyntaxException {
    at.skipBlanks();
    if (at.take("(")) {
      at.skipBlanks();
      at.expect(")");
    }
    parser.skipLines();
    return new ShellNode.Definition(name, parser.command());
  }

  private ShellNode arithmetic() throws ShellSyntaxException {
    return new ShellNode.Evaluation(List.of(new Word(List.of(words.arithmetic()))));
  }

  private ShellNode body() throws ShellSyntaxException {
    ShellNode.Sequence body = parser.list();
    if (body.commands().isEmpty()) {
      throw at.error("expected a command");
    }
    return body;
  }

  private ShellNode bodyUpTo(String keyword) throws ShellSyntaxException {
    ShellNode body = body();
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

  private ShellNode ifClause() throws ShellSyntaxException {
    ShellNode test = bodyUpTo("then");
    List<ShellNode> branches = new ArrayList<>();
    branches.add(body());
    while (at.takeKeyword("elif")) {
      branches.add(bodyUpTo("then"));
      branches.add(body());
    }
    if (at.takeKeyword("else")) {
      branches.add(body());
    }
    keyword("fi");
    return new ShellNode.Choice(test, branches);
  }

  private ShellNode forClause() throws ShellSyntaxException {
    at.skipBlanks();
    if (words.seesArithmetic()) {
      return new ShellNode.Loop(arithmetic(), loopBody());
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
    return new ShellNode.ForEach(variable, values, loopBody());
  }

  private ShellNode loopBody() throws ShellSyntaxException {
    at.skipBlanks();
    at.take(";");
    parser.skipLines();
    if (at.takeKeyword("{")) {
      return bodyUpTo("}");
    }
    keyword("do");
    return bodyUpTo("done");
  }

  private ShellNode caseClause() throws ShellSyntaxException {
    at.skipBlanks();
    List<Word> compared = new ArrayList<>(List.of(words.word()));
    List<ShellNode> branches = new ArrayList<>();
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
    return new ShellNode.Choice(new ShellNode.Evaluation(compared), branches);
  }

  /** Inside double brackets, parentheses and arrows are operators of the test. */
  private ShellNode test() throws ShellSyntaxException {
    List<Word> operands = new ArrayList<>();
    for (parser.skipLines(); !at.takeKeyword("]]"); parser.skipLines()) {
      if (!words.seesWord() && "()<>&|".indexOf(at.peek()) >= 0) {
        at.position++;
      } else {
        operands.add(words.word());
      }
    }
    return new ShellNode.Evaluation(operands);
  }
}
