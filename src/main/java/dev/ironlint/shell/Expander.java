package dev.ironlint.shell;

import dev.ironlint.shell.syntax.ShellNode;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import dev.ironlint.shell.syntax.VariableNames;
import dev.ironlint.shell.syntax.Word;
import java.util.ArrayList;
import java.util.List;

/** Expands words with what the walk knows, and walks the commands that they hold. */
final class Expander {

  private final Walk walk;
  private final Budget budget;

  Expander(Walk walk, Budget budget) {
    this.walk = walk;
    this.budget = budget;
  }

  List<Argument> arguments(List<Word> words) throws ShellSyntaxException {
    List<Argument> arguments = new ArrayList<>(words.size());
    for (Word word : words) {
      if (word.parts().size() == 1
          && word.parts().getFirst() instanceof Word.Text(String text, boolean quoted)
          && (quoted || isPlain(text))) {
        add(List.of(Argument.of(text)), arguments);
        continue;
      }
      List<List<Word.Part>> choices = Braces.expand(word.parts());
      for (List<Word.Part> parts : choices) {
        add(fields(withTilde(parts, choices.size() == 1)), arguments);
      }
    }
    return arguments;
  }

  /** A word that is neither split nor matched: a value to assign, or a here-document. */
  String text(Word word) throws ShellSyntaxException {
    List<String> pieces = new ArrayList<>();
    for (Word.Part part : withTilde(word.parts(), true)) {
      pieces.add(part instanceof Word.Text literal ? literal.text() : joined(values(part)));
    }
    return pieces.size() == 1 ? pieces.getFirst() : String.join("", pieces);
  }

  /** What a variable holds after an assignment. */
  Argument assigned(ShellNode.Assignment assignment) throws ShellSyntaxException {
    Argument before = assignment.appends() ? walk.scope.value(assignment.name()) : Argument.of("");
    List<Word.Part> parts = assignment.value().parts();
    if (parts.size() == 1 && parts.getFirst() instanceof Word.Array(List<Word> elements)) {
      List<Argument> words = new ArrayList<>();
      add(assignment.appends() ? before.guessed() : List.of(), words);
      words.addAll(arguments(elements));
      return Argument.guess(words);
    }
    String text = text(assignment.value());
    budget.spend(before.text().length());
    return text.contains(":~") ? Argument.UNKNOWN : Argument.of(joined(List.of(before)) + text);
  }

  private void add(List<Argument> more, List<Argument> arguments) throws ShellSyntaxException {
    for (Argument argument : more) {
      budget.spend(argument.text().length() + Budget.OVERHEAD);
      arguments.add(argument);
    }
  }

  private static boolean isPlain(String text) {
    for (int at = 0; at < text.length(); at++) {
      if ("{~*?[".indexOf(text.charAt(at)) >= 0) {
        return false;
      }
    }
    return true;
  }

  private List<Argument> fields(List<Word.Part> parts) throws ShellSyntaxException {
    List<Argument> result = new ArrayList<>(1);
    ExpandedWord fields = new ExpandedWord(result, walk.listings);
    boolean alone =
        parts.stream().filter(part -> !part.equals(new Word.Text("", true))).count() == 1;
    for (Word.Part part : parts) {
      if (part instanceof Word.Text(String text, boolean quoted)) {
        fields.add(text, quoted);
        continue;
      }
      List<Argument> values = values(part);
      boolean quoted =
          (part instanceof Word.Variable variable && variable.quoted())
              || (part instanceof Word.Substitution substitution && substitution.quoted());
      // Several values, or one that stands for files, survive only as a word of their own.
      boolean whole = values.size() != 1 || values.getFirst().source() != null;
      if (alone && whole) {
        return quoted || values.stream().noneMatch(Expander::hasBlanks)
            ? values
            : List.of(Argument.UNKNOWN);
      } else if (quoted) {
        fields.add(joined(values), true);
      } else {
        fields.addSplit(walk.scope.splitsAtBlanks() ? joined(values) : Argument.HOLE);
      }
    }
    fields.finish();
    return result;
  }

  private static boolean hasBlanks(Argument value) {
    return value.text().isEmpty() || value.text().chars().anyMatch(Character::isWhitespace);
  }

  private static String joined(List<Argument> values) {
    if (values.size() == 1 && values.getFirst().source() == null) {
      return values.getFirst().text();
    }
    return Argument.HOLE;
  }

  /** One value, but for `$@` and for a listing of files. */
  private List<Argument> values(Word.Part part) throws ShellSyntaxException {
    List<Argument> values =
        switch (part) {
          case Word.Text text -> List.of(Argument.of(text.text()));
          case Word.Variable variable -> variable(variable);
          case Word.Substitution substitution -> output(walk.alongside(substitution.body()));
          case Word.ProcessSubstitution(ShellNode body) ->
              List.of(new Argument("/dev/fd/63", new Argument.Pipe(walk.alongside(body))));
          case Word.Array(List<Word> elements) -> List.of(Argument.guess(arguments(elements)));
          case Word.Opaque(Word inner) -> unknownAfter(text(inner));
        };
    for (Argument value : values) {
      budget.spend(value.text().length());
    }
    return values;
  }

  private static List<Argument> output(StreamContent printed) {
    List<Argument> listed = printed.listed();
    if (listed != null) {
      return listed;
    }
    String text = printed.text();
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == '\n') {
      end--;
    }
    return List.of(Argument.of(text.substring(0, end)));
  }

  private List<Argument> variable(Word.Variable variable) throws ShellSyntaxException {
    Argument value = walk.scope.value(variable.name());
    if (variable.modifier().parts().isEmpty()) {
      List<Argument> all = variable.name().equals("@") ? walk.scope.positional : null;
      return all == null ? List.of(value) : all;
    }
    String modifier = walk.perhaps(() -> text(variable.modifier()));
    if (modifier.startsWith(":-") || modifier.startsWith("-")) {
      String text = modifier.substring(modifier.indexOf('-') + 1);
      boolean plain = text.chars().noneMatch(c -> " \t\n*?['~".indexOf(c) >= 0) && !text.isEmpty();
      Argument fallback = plain ? Argument.of(text) : Argument.UNKNOWN;
      if (!value.isKnown() || modifier.startsWith("-")) {
        return List.of(Argument.guess(List.of(fallback)));
      }
      return List.of(value.text().isEmpty() ? fallback : value);
    }
    boolean whole =
        modifier.startsWith(":?")
            || (modifier.equals("[@]") && value.source() instanceof Argument.Guess);
    return whole ? List.of(value) : unknownAfter(modifier);
  }

  /** Arithmetic and `${name:=value}` can assign as they go. */
  private List<Argument> unknownAfter(String expression) {
    if (expression.contains("=") || expression.contains("++") || expression.contains("--")) {
      walk.scope.forgetVariables();
    }
    return List.of(Argument.UNKNOWN);
  }

  /** Bash expands a tilde at the start of a word, and after the sign in one like `of=~/x`. */
  private List<Word.Part> withTilde(List<Word.Part> parts, boolean afterSign) {
    if (parts.isEmpty()
        || !(parts.getFirst() instanceof Word.Text(String text, boolean quoted))
        || quoted
        || !text.contains("~")) {
      return parts;
    }
    int name = VariableNames.lengthAt(text, 0);
    int tilde = afterSign && name > 0 && text.startsWith("=", name) ? name + 1 : 0;
    boolean later = tilde > 0 && text.contains(":~");
    if (!text.startsWith("~", tilde) && !later) {
      return parts;
    }
    boolean home =
        text.startsWith("~/", tilde) || (text.length() == tilde + 1 && parts.size() == 1);
    List<Word.Part> expanded = new ArrayList<>(parts);
    String directory = home && !later ? walk.scope.value("HOME").text() : Argument.HOLE;
    expanded.set(0, new Word.Text(text.substring(0, tilde) + directory, true));
    expanded.add(1, new Word.Text(text.substring(tilde + 1), false));
    return expanded;
  }
}
