package dev.ironlint.shell;

import dev.ironlint.shell.syntax.PowerShell;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows the scripts that are handed to a shell as an argument or on its input. */
final class InnerShells {
  /** What a plain `sh` reads differently from bash. */
  private static final Pattern BASH_ONLY =
      Pattern.compile("\\$['\"]|<<<|&>|\\|&|\\[\\[|=~|\\+=|\\{[^\\s{}\"':,]*,");

  private static final Pattern OTHER_INTERPRETER = Pattern.compile("#!(?!.{0,40}sh\\b)");

  private final Walk walk;

  InnerShells(Walk walk) {
    this.walk = walk;
  }

  /** Follows the script that a shell is given. Null for another program, or if more happens. */
  @Nullable CommandResult follow(String program, List<Argument> arguments)
      throws ShellSyntaxException {
    if (Wrapper.SHELLS.contains(program)) {
      return shell(program, Options.leading(arguments, "-o -O --rcfile --init-file"));
    }
    // `"$BASH" -c ...`
    if (program.equals(Argument.HOLE)
        && arguments.size() > 1
        && arguments.getFirst().text().matches("-[a-z]?c")) {
      elsewhere(arguments.subList(1, 2));
    }
    switch (program) {
      case "eval" -> {
        boolean matched = arguments.stream().anyMatch(argument -> argument.source() != null);
        return walk.script(joined(arguments) + (matched ? "\n" + Argument.HOLE : ""));
      }
      case "source", "." -> {
        aside(scriptIn(Options.leading(arguments, "")));
        walk.scope.forgetVariables();
      }
      case "trap" -> {
        aside(Options.leading(arguments, "").operand(0));
        // The handler runs after the steps that follow, and may undo them.
        walk.scope.adrift = true;
      }
      case "tmux" -> elsewhere(arguments);
      case "nix-shell" ->
          elsewhere(Options.of(arguments, "--run --command").values("--run", "--command"));
      case "fish" ->
          aside(joined(Options.leading(arguments, "-c --command").values("-c", "--command")));
      case "pwsh", "powershell", "cmd" -> aside(PowerShell.asPosix(afterCommandOption(arguments)));
      case "iex", "invoke-expression" -> aside(PowerShell.asPosix(joined(arguments)));
      default -> {}
    }
    return null;
  }

  private void aside(String script) throws ShellSyntaxException {
    walk.perhaps(() -> walk.script(script));
  }

  /** Follows words of which any may be a script for another shell. */
  private void elsewhere(List<Argument> scripts) throws ShellSyntaxException {
    for (Argument script : scripts) {
      walk.apart(() -> walk.perhaps(() -> walk.script(script.text())));
    }
  }

  private @Nullable CommandResult shell(String program, Options options)
      throws ShellSyntaxException {
    if (options.has("-n", "--version", "--help")) {
      return null;
    }
    boolean inline = options.has("-c");
    String script = inline ? options.operand(0) : scriptIn(options);
    boolean plain =
        options.hasOnly(
                "-c", "-l", "-e", "-u", "-x", "-o", "-s", "--login", "--norc", "--noprofile")
            && Set.of("pipefail").containsAll(Argument.texts(options.values("-o")))
            && (program.equals("bash") || !BASH_ONLY.matcher(script).find());
    if (script.equals(Argument.HOLE)) {
      return null;
    }
    return walk.apart(
        () -> {
          walk.scope.keepOnlyExported();
          walk.scope.bash = program.equals("bash");
          walk.scope.exitsOnError = options.has("-e");
          walk.scope.adrift |= !plain;
          walk.scope.positional = options.operandsFrom(options.has("-s") ? 0 : inline ? 2 : 1);
          return walk.script(script);
        });
  }

  /** The text of the script that is the first operand, or else on standard input. */
  private String scriptIn(Options options) {
    if (options.has("-s") || List.of("", "-", "/dev/stdin").contains(options.operand(0))) {
      return walk.written.take(walk.takeInput());
    }
    Argument file = options.operands().getFirst();
    return file.source() instanceof Argument.Pipe(StreamContent content)
        ? content.text()
        : writtenTo(file);
  }

  /** Follows a program that is a script which the command itself has written. */
  void followIfWritten(Argument program) throws ShellSyntaxException {
    String script = writtenTo(program);
    if (!script.equals(Argument.HOLE) && !OTHER_INTERPRETER.matcher(script).lookingAt()) {
      walk.apart(() -> walk.script(script));
    }
  }

  private String writtenTo(Argument file) {
    return walk.written.take(file.resolve(walk.scope.directory));
  }

  private static String afterCommandOption(List<Argument> arguments) {
    for (int at = 0; at < arguments.size(); at++) {
      if (arguments.get(at).text().matches("(?i)-c|-command|//?c")) {
        return joined(arguments.subList(at + 1, arguments.size()));
      }
    }
    return "";
  }

  private static String joined(List<Argument> arguments) {
    return String.join(" ", Argument.texts(arguments));
  }
}
