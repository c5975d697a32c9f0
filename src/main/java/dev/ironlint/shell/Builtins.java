package dev.ironlint.shell;

import dev.ironlint.shell.syntax.ShellSyntaxException;
import dev.ironlint.shell.syntax.VariableNames;
import dev.ironlint.shell.syntax.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** What the shell's own commands do to its state. */
final class Builtins {
  private static final Set<String> DECLARERS =
      Set.of("export", "declare", "typeset", "local", "readonly");

  private Builtins() {}

  /** Expands a command's words. A `name=value` after `export` and its kin is not split. */
  static List<Argument> expand(List<Word> words, Expander expander) throws ShellSyntaxException {
    String first = words.isEmpty() ? null : words.getFirst().literal();
    if (first == null || !DECLARERS.contains(first)) {
      return expander.arguments(words);
    }
    List<Argument> arguments = new ArrayList<>();
    for (Word word : words) {
      arguments.add(Argument.of(expander.text(word)));
    }
    return arguments;
  }

  /** Returns whether the command was a built-in that leaves standard input alone. */
  static boolean apply(Step.Run run, ShellState scope) throws ShellSyntaxException {
    String name = run.program();
    List<Argument> arguments = run.arguments();
    switch (name) {
      case "cd", "pushd", "set-location" ->
          changeDirectory(Options.of(arguments, "").operands(), scope);
      case "popd" -> {
        changeDirectory(List.of(Argument.of("-")), scope);
        scope.adrift = true;
      }
      case "export", "declare", "typeset", "local", "readonly" ->
          declare(name, Options.of(arguments, ""), scope);
      case "unset" -> {
        for (Argument variable : Options.of(arguments, "").operands()) {
          scope.unset(variable.text());
        }
      }
      case "read" -> {
        read(Options.leading(arguments, "-a -d -i -n -N -p -t -u"), run.input(), scope);
        return false;
      }
      case "mapfile", "readarray", "getopts" -> {
        overwrite(arguments, scope);
        return false;
      }
      case "printf" -> overwrite(Options.leading(arguments, "-v").values("-v"), scope);
      case "let" -> scope.forgetVariables();
      case "shift" -> scope.positional = null;
      case "set" -> set(arguments, scope);
      case "exit", "return", "exec", "shopt", "alias", "enable" -> scope.adrift = true;
      default -> {
        return name.equals("echo") || name.equals("mkdir");
      }
    }
    return true;
  }

  private static void changeDirectory(List<Argument> operands, ShellState scope)
      throws ShellSyntaxException {
    Argument target = operands.isEmpty() ? scope.value("HOME") : operands.getFirst();
    scope.adrift |= !target.isKnown() || operands.size() > 1;
    if (target.text().equals("-")) {
      scope.moveTo(
          Objects.requireNonNullElse(
              scope.previousDirectory, Argument.UNKNOWN.resolve(scope.directory)));
    } else {
      scope.moveTo(target.paths(scope.directory).getFirst());
    }
  }

  private static void declare(String name, Options options, ShellState scope)
      throws ShellSyntaxException {
    for (Argument operand : options.operands()) {
      String text = operand.text();
      String variable = text.substring(0, VariableNames.lengthAt(text, 0));
      if (text.length() > variable.length()) {
        boolean plain = text.charAt(variable.length()) == '=' && options.hasOnly("-x", "-r", "-g");
        scope.assign(variable, plain ? operand.after(variable.length() + 1) : Argument.UNKNOWN);
      }
      if (name.equals("export") || options.has("-x")) {
        scope.export(variable);
      }
    }
  }

  /** In `find ... | while read file`, the variable stands for the files that are found. */
  private static void read(Options options, StreamContent input, ShellState scope)
      throws ShellSyntaxException {
    overwrite(options.values("-a"), scope);
    overwrite(options.operands(), scope);
    List<Argument> files = input.listed();
    if (files != null
        && files.getFirst().source() instanceof Argument.Search found
        && options.operands().size() == 1) {
      // Such a loop is there to test each file.
      var some = new Argument.Search(found.roots(), found.names(), found.depth(), true);
      scope.assign(options.operand(0), new Argument(Argument.HOLE, some));
    }
  }

  private static void overwrite(List<Argument> variables, ShellState scope)
      throws ShellSyntaxException {
    for (Argument variable : variables) {
      scope.assign(variable.text(), Argument.UNKNOWN);
    }
  }

  private static void set(List<Argument> arguments, ShellState scope) {
    Options options = Options.leading(arguments, "-o");
    List<String> named = Argument.texts(options.values("-o"));
    scope.exitsOnError |= options.has("-e") || named.contains("errexit");
    scope.exportsAll |= options.has("-a") || named.contains("allexport");
    scope.adrift |=
        !options.hasOnly("-e", "-u", "-x", "-o", "-a", "-E")
            || !Set.of("errexit", "nounset", "pipefail", "xtrace").containsAll(named);
    if (!arguments.isEmpty()
        && arguments.getFirst().text().equals("--")
        && options.operands().stream().allMatch(Argument::isKnown)) {
      scope.positional = options.operands();
    } else if (!options.operands().isEmpty() || arguments.contains(Argument.of("--"))) {
      scope.positional = null;
    }
  }
}
