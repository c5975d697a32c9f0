package dev.ironlint.shell;

import dev.ironlint.shell.syntax.ShellSyntaxException;
import dev.ironlint.shell.syntax.VariableNames;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows the command behind a {@link Wrapper}, with the directory and variables that it sets. */
final class Launches {
  private final Walk walk;
  private final CommandResolver dispatch;

  Launches(Walk walk, CommandResolver dispatch) {
    this.walk = walk;
    this.dispatch = dispatch;
  }

  /** Follows the command that a launcher starts. Null if the launcher is a step as well. */
  @Nullable CommandResult follow(String program, Wrapper launcher, Options options)
      throws ShellSyntaxException {
    if (program.equals("command") && options.has("-v", "-V")) {
      return null;
    }
    if (program.equals("command") || program.equals("builtin") || program.equals("exec")) {
      CommandResult outcome = dispatch.start(options.operands());
      walk.scope.adrift |= program.equals("exec");
      return outcome;
    }
    Walk.Stretch<CommandResult> inner = () -> followApart(program, launcher, options);
    boolean transparent =
        launcher.transparent()
            && !options.has("-o", "--output", "-S", "--split-string", "-e", "-i", "-s");
    CommandResult outcome = walk.apart(transparent ? inner : () -> walk.perhaps(inner));
    return transparent ? outcome : null;
  }

  private CommandResult followApart(String program, Wrapper launcher, Options options)
      throws ShellSyntaxException {
    // From here on `echo` is a program, which reads its arguments its own way.
    walk.scope.bash = false;
    if (program.equals("env")
        && (options.has("-i", "--ignore-environment") || options.operand(0).equals("-"))) {
      walk.scope.withholdInherited();
    }
    for (Argument name : options.values("--unset", program.equals("env") ? "-u" : "--unset")) {
      walk.scope.unset(name.text());
    }
    for (Argument directory :
        options.values("--chdir", "--directory", program.equals("sudo") ? "-D" : "-C")) {
      walk.scope.moveTo(directory.resolve(walk.scope.directory));
    }
    List<Argument> command = options.operandsFrom(launcher.operands());
    if (program.equals("mise") && command.contains(Argument.of("--"))) {
      command = command.subList(command.indexOf(Argument.of("--")), command.size());
    }
    int first = 0;
    for (; first < command.size(); first++) {
      String text = command.get(first).text();
      int name = VariableNames.lengthAt(text, 0);
      if (name > 0 && text.startsWith("=", name)) {
        walk.scope.assign(text.substring(0, name), command.get(first).after(name + 1));
        walk.scope.export(text.substring(0, name));
      } else if (!text.equals("--") && !text.equals("-")) {
        break;
      }
    }
    command = command.subList(first, command.size());
    List<Argument> script = new ArrayList<>(options.values("-S", "--split-string"));
    if (!launcher.transparent()) {
      script.addAll(Options.leading(command, "-c").values("-c"));
      script.addAll(options.values("-c", "--call", "--command"));
    }
    if (script.isEmpty() && !program.equals("watch")) {
      return dispatch.start(command);
    }
    script.addAll(command);
    return walk.script(String.join(" ", Argument.texts(script)));
  }
}
