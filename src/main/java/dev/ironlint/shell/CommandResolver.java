package dev.ironlint.shell;

import dev.ironlint.shell.syntax.ShellNode;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what a simple command really starts, through functions, launchers and inner shells. */
final class CommandResolver {
  private static final Set<String> DEPENDABLE =
      Set.of(
          ": true cd pushd export set echo printf tee mkdir touch chmod cp mv rm truncate apply_patch applypatch"
              .split(" "));

  private static final Set<String> DETACHING =
      Set.of(
          "nohup setsid disown tmux screen at batch pm2 systemd-run start-process start-job"
              .split(" "));

  private final Walk walk;
  private final InnerShells shells;
  private final Launches launches;
  private final Set<String> calling = new HashSet<>();

  CommandResolver(Walk walk) {
    this.walk = walk;
    this.shells = new InnerShells(walk);
    this.launches = new Launches(walk, this);
  }

  CommandResult command(List<ShellNode.Assignment> assignments, List<Argument> words)
      throws ShellSyntaxException {
    if (words.isEmpty()) {
      assign(assignments, false);
      return CommandResult.SILENT;
    }
    if (assignments.isEmpty()) {
      return functionOrProgram(words);
    }
    ShellState before = walk.scope.copy();
    assign(assignments, true);
    CommandResult outcome = functionOrProgram(words);
    walk.scope.restore(assignments.stream().map(ShellNode.Assignment::name).toList(), before);
    return outcome;
  }

  private void assign(List<ShellNode.Assignment> assignments, boolean export)
      throws ShellSyntaxException {
    for (ShellNode.Assignment assignment : assignments) {
      walk.scope.assign(assignment.name(), walk.expander.assigned(assignment));
      if (export) {
        walk.scope.export(assignment.name());
      }
    }
  }

  private CommandResult functionOrProgram(List<Argument> words) throws ShellSyntaxException {
    String name = words.getFirst().text();
    ShellNode body = walk.scope.functions.get(name);
    if (body == null) {
      for (Argument word : words) {
        if (word.source() instanceof Argument.Guess) {
          startGuessed(words);
          break;
        }
      }
      return start(words);
    }
    if (!calling.add(name)) {
      return run(List.of(Argument.UNKNOWN));
    }
    List<Argument> outer = walk.scope.positional;
    walk.scope.positional = words.subList(1, words.size());
    CommandResult outcome = walk.perhaps(() -> walk.visit(body));
    walk.scope.positional = outer;
    calling.remove(name);
    // A definition under a condition may not have happened, and then a program of that name runs.
    walk.perhaps(() -> run(words));
    return outcome.inDoubt();
  }

  /** Follows the command as it may well be, and leaves its input for the real one. */
  private void startGuessed(List<Argument> words) throws ShellSyntaxException {
    List<Argument> guessed = new ArrayList<>();
    for (Argument word : words) {
      walk.budget.spend((long) Budget.OVERHEAD * word.guessed().size());
      guessed.addAll(word.guessed());
    }
    StreamContent input = walk.input;
    startEach(List.of(guessed));
    walk.input = input;
  }

  CommandResult start(List<Argument> words) throws ShellSyntaxException {
    if (words.isEmpty()) {
      return CommandResult.UNKNOWN;
    }
    walk.budget.enter();
    String program = words.getFirst().programName();
    walk.background |= DETACHING.contains(program);
    if (words.getFirst().text().contains("/")) {
      shells.followIfWritten(words.getFirst());
    }
    CommandResult outcome = unwrap(program, words);
    if (outcome == null) {
      outcome = run(words);
    } else if (!words.getFirst().namesStandardProgram()) {
      outcome = run(words.subList(0, 1));
    }
    walk.budget.leave();
    return outcome;
  }

  /** Follows the command that this one starts. Null if this one is a step of its own as well. */
  private @Nullable CommandResult unwrap(String program, List<Argument> words)
      throws ShellSyntaxException {
    List<Argument> arguments = words.subList(1, words.size());
    Wrapper.Call call = Wrapper.call(program, arguments);
    if (call != null) {
      return launches.follow(program, call.launcher(), call.options());
    }
    if (program.equals("xargs")) {
      return startEach(Xargs.commands(arguments, walk.takeInput()));
    }
    if (program.equals("find")) {
      startEach(Find.of(arguments).commands());
      return null;
    }
    return shells.follow(program, arguments);
  }

  private CommandResult startEach(List<List<Argument>> commands) throws ShellSyntaxException {
    for (List<Argument> command : commands) {
      walk.apart(() -> walk.perhaps(() -> start(command)));
    }
    return CommandResult.UNKNOWN;
  }

  /** Notes a program or a built-in as a step. */
  CommandResult run(List<Argument> words) throws ShellSyntaxException {
    ShellState scope = walk.scope;
    String program = words.getFirst().programName();
    boolean standard = words.getFirst().namesStandardProgram();
    List<Argument> arguments = words.subList(1, words.size());
    var run =
        new Step.Run(
            program,
            words.getFirst(),
            arguments,
            scope.environment,
            walk.input,
            scope.directory,
            walk.certain());
    walk.steps.add(run);
    walk.budget.spend(
        (long) Budget.OVERHEAD * scope.environment.size() + scope.directory.toString().length());
    if (program.equals("tee")) {
      Options options = Options.of(arguments, "");
      for (Argument file : options.operands()) {
        walk.written.put(file.resolve(scope.directory), walk.input, options.has("-a", "--append"));
      }
    }
    if (!Builtins.apply(run, scope)) {
      walk.takeInput();
    }
    if (!standard) {
      return CommandResult.UNKNOWN;
    }
    StreamContent printed = Printing.of(run, scope.bash);
    walk.budget.spend(printed.size());
    return new CommandResult(printed, isDependable(program, arguments));
  }

  private static boolean isDependable(String program, List<Argument> arguments) {
    return switch (program) {
      case "cat" -> arguments.isEmpty();
      case "git" ->
          !arguments.isEmpty() && List.of("add", "mv", "rm").contains(arguments.getFirst().text());
      default -> DEPENDABLE.contains(program);
    };
  }
}
