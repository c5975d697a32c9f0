package dev.ironlint.guard.self.attempts;

import dev.ironlint.guard.self.effects.Action;
import dev.ironlint.guard.self.effects.GitCall;
import dev.ironlint.guard.self.effects.InlineCode;
import dev.ironlint.guard.self.switches.SwitchFiles;
import dev.ironlint.os.Invocation;
import dev.ironlint.shell.Step;
import dev.ironlint.shell.Trace;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks through a command's steps for an attempt on the gate. */
public final class Attempts {
  /** So many commands in aliases and inline code are followed, or questions put to git. */
  private static final int MAX_NESTED = 200;

  private static final String TOO_MANY =
      "IronLint cannot check this command: it has too many aliases, inline commands or git cleans. Split it into simpler commands.";

  private final Map<String, String> variables;
  private final ProtectedFiles files;
  private final HookSkips hookSkips;
  private int nested;

  public Attempts(Invocation invocation, Map<String, String> variables, ProtectedFiles files) {
    this.variables = variables;
    this.files = files;
    this.hookSkips =
        new HookSkips(new SwitchFiles(invocation), (command, run) -> in(command, run.directory()));
  }

  public @Nullable String in(String command, Path directory) throws ShellSyntaxException {
    return ++nested > MAX_NESTED
        ? TOO_MANY
        : in(Action.in(Trace.of(command, directory, variables)));
  }

  public @Nullable String in(List<Action> actions) throws ShellSyntaxException {
    for (Action action : actions) {
      String refusal = action.step() instanceof Step.Run run ? in(run) : null;
      for (int at = 0; refusal == null && at < action.touches().size(); at++) {
        refusal = files.refusal(action.touches().get(at));
      }
      if (refusal != null) {
        return refusal;
      }
    }
    return null;
  }

  private @Nullable String in(Step.Run run) throws ShellSyntaxException {
    if (run.program().equals("git")) {
      String refusal = hookSkips.refusal(run);
      GitCall git = GitCall.of(run);
      if (refusal != null || UntrackedFiles.query(git).isEmpty()) {
        return refusal;
      }
      return ++nested > MAX_NESTED ? TOO_MANY : files.refusal(git);
    }
    List<String> commands =
        InlineCode.isRunBy(run.program()) ? InlineCode.commands(run) : List.of();
    return commands.isEmpty()
        ? ReservedCommands.refusal(run)
        : in(String.join("\n", commands), run.directory());
  }
}
