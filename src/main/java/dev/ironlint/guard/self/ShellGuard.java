package dev.ironlint.guard.self;

import dev.ironlint.agent.Agent;
import dev.ironlint.guard.self.attempts.Attempts;
import dev.ironlint.guard.self.attempts.LastingExports;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Listings;
import dev.ironlint.shell.Step;
import dev.ironlint.shell.Trace;
import dev.ironlint.shell.effects.Action;
import dev.ironlint.shell.effects.FileEffect;
import dev.ironlint.shell.effects.GitCall;
import dev.ironlint.shell.effects.KnownWrites;
import dev.ironlint.shell.syntax.PowerShell;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a shell command for attempts on the gate's own switches, and for what it will write. */
public final class ShellGuard {
  /** The variables that say where the switches lie. An agent's shell has the hook's values. */
  private static final List<String> PLACES =
      Stream.concat(
              Stream.of("XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"),
              Stream.of(Agent.values()).map(agent -> agent.profile().userVariable().name()))
          .toList();

  private enum Caller {
    GATE,
    GATE_OF_LASTING_SHELL,
    NO_GATE
  }

  private ShellGuard() {}

  /** The caller must judge {@link ShellReview#knownWrites} as it would an edit tool's change. */
  public static ShellReview review(String command, Path directory, Invocation invocation) {
    return review(command, directory, invocation, Caller.GATE);
  }

  /** As {@link #review}, for a shell that keeps its variables for the next command. */
  public static ShellReview reviewInLastingShell(
      String command, Path directory, Invocation invocation) {
    return review(command, directory, invocation, Caller.GATE_OF_LASTING_SHELL);
  }

  /** For a caller that judges no content: every shell write to a protected file is refused. */
  public static Optional<String> refusalWithoutGate(
      String command, Path directory, Invocation invocation) {
    return Optional.ofNullable(review(command, directory, invocation, Caller.NO_GATE).refusal());
  }

  private static ShellReview review(
      String command, Path directory, Invocation invocation, Caller caller) {
    try {
      Map<String, String> variables = variables(invocation.environment());
      Listings listings = new Listings();
      Trace trace = Trace.of(command, directory, variables, listings);
      List<Action> actions = Action.in(trace);
      List<Path> directories = directories(directory, trace, actions);
      String left =
          caller == Caller.GATE_OF_LASTING_SHELL
              ? LastingExports.refusal(trace.exported(), directory, invocation.environment())
              : null;
      if (left != null) {
        return new ShellReview(left, directories);
      }
      // Bash runs a substitution that it meets as the index of an array, even in quoted text.
      if (actions.isEmpty() && !command.contains("[$(") && !command.contains("[`")) {
        return new ShellReview(null, directories);
      }
      KnownWrites writes =
          caller != Caller.NO_GATE && !trace.background() ? KnownWrites.among(actions) : null;
      var attempts = new Attempts(invocation, directory, variables, listings, writes);
      String refusal = attempts.in(actions);
      if (refusal == null && PowerShell.mayBe(command)) {
        refusal = attempts.in(PowerShell.asPosix(command), directory);
      }
      boolean restores = actions.stream().anyMatch(Action::restoresFiles);
      return new ShellReview(
          refusal,
          false,
          trace.background(),
          directories,
          restores,
          writes,
          () -> uncertain(actions, writes));
    } catch (ShellSyntaxException e) {
      String refusal =
          "IronLint cannot check this command: "
              + e.getMessage()
              + ". Split it into simpler commands, and write large files with your edit tools.";
      return new ShellReview(refusal, List.of(directory));
    }
  }

  private static List<FileEffect> uncertain(List<Action> actions, @Nullable KnownWrites writes) {
    Set<Path> settled = writes == null ? Set.of() : writes.settled();
    return actions.stream()
        .flatMap(action -> action.touches().stream())
        .filter(touch -> touch.effect().changesContent() && !settled.contains(touch.path()))
        .toList();
  }

  private static Map<String, String> variables(Environment environment) {
    Map<String, String> variables = new HashMap<>();
    PLACES.forEach(name -> variables.put(name, environment.get(name).orElse("")));
    for (String name : List.of("HOME", "SHELL")) {
      environment.get(name).ifPresent(value -> variables.put(name, value));
    }
    return variables;
  }

  private static List<Path> directories(Path start, Trace trace, List<Action> actions) {
    Set<Path> directories = new LinkedHashSet<>(List.of(start));
    trace.steps().forEach(step -> directories.add(step.directory()));
    for (Action action : actions) {
      if (action.step() instanceof Step.Run run && run.program().equals("git")) {
        directories.add(GitCall.of(run).directory());
      }
      for (FileEffect touch : action.touches()) {
        directories.add(RealPaths.parent(touch.target().resolve(touch.directory()).normalize()));
      }
    }
    return directories.stream().filter(Argument::isKnown).toList();
  }
}
