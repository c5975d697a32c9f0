package dev.ironlint.guard.self.attempts;

import dev.ironlint.guard.self.switches.GitConfig;
import dev.ironlint.guard.self.switches.ProtectedFile;
import dev.ironlint.guard.self.switches.SwitchFiles;
import dev.ironlint.os.Invocation;
import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Listings;
import dev.ironlint.shell.Options;
import dev.ironlint.shell.Step;
import dev.ironlint.shell.Trace;
import dev.ironlint.shell.effects.Action;
import dev.ironlint.shell.effects.FileEffect;
import dev.ironlint.shell.effects.GitCall;
import dev.ironlint.shell.effects.InlineCode;
import dev.ironlint.shell.effects.KnownWrites;
import dev.ironlint.shell.syntax.Quoting;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks through one command's steps, in order, for an attempt on the gate. */
public final class Attempts {
  /** So many commands in aliases and inline code are followed, or questions put to git. */
  private static final int MAX_NESTED = 200;

  /** Common subcommands, which spare a look at the aliases in git's config. */
  private static final Set<String> WITHOUT_HOOKS =
      Set.of(
          ("add apply bisect blame branch checkout clone diff fetch grep init log ls-files mv"
                  + " remote reset restore rev-parse rm show status switch tag worktree")
              .split(" "));

  /** To these, the word `git` is text, or a command for another machine. */
  private static final Set<String> NO_WRAPPERS =
      Set.of("echo printf grep rg ag ack man tldr ssh docker podman kubectl".split(" "));

  /** Where a submodule's command runs, and an alias that is only being defined. */
  private static final Path ELSEWHERE = Argument.UNKNOWN.resolve(Path.of("/"));

  private final Map<String, String> variables;
  private final NearbySwitches nearby;
  private final ProtectedFiles files;
  private final UntrackedFiles untracked;
  private final GitAliases aliases;
  private final Homes homes;
  private final FollowedRefMoves followed;
  private final Listings listings;
  private final Set<String> expanding = new HashSet<>();
  private int nested;

  /**
   * For a command that starts in a directory.
   *
   * @param writes what the gate goes on to judge, as it does an edit tool's change
   */
  public Attempts(
      Invocation invocation,
      Path start,
      Map<String, String> variables,
      Listings listings,
      @Nullable KnownWrites writes) {
    SwitchFiles switches = new SwitchFiles(invocation);
    this.nearby = new NearbySwitches(switches, start);
    this.variables = variables;
    this.files = new ProtectedFiles(switches, nearby, start, writes);
    this.untracked = new UntrackedFiles(invocation, nearby, start);
    this.aliases = new GitAliases(invocation.environment());
    this.homes = new Homes(invocation.environment());
    this.followed = new FollowedRefMoves(invocation);
    this.listings = listings;
  }

  public @Nullable String in(String command, Path directory) throws ShellSyntaxException {
    countNested();
    return in(Action.in(Trace.of(command, directory, variables, listings)));
  }

  public @Nullable String in(List<Action> actions) throws ShellSyntaxException {
    // Judging a file costs far more than finding it, so the limit on wildcards comes first.
    for (Action action : actions) {
      for (FileEffect touch : action.touches()) {
        if (touch.target().source() instanceof Argument.Matches(String pattern, _)) {
          listings.expand(touch.directory(), pattern);
        }
      }
    }
    boolean emptyIndex = false;
    for (Action action : actions) {
      GitCall git =
          action.step() instanceof Step.Run run && run.program().equals("git")
              ? GitCall.of(run)
              : null;
      // A switch to an orphan branch has removed all that git tracks.
      if (git != null && emptyIndex && git.subcommand().equals("rm")) {
        continue;
      }
      emptyIndex =
          git != null
              && git.subcommand().equals("switch")
              && git.arguments().contains(Argument.of("--orphan"));
      String refusal = action.step() instanceof Step.Run run ? in(run) : null;
      for (int at = 0; refusal == null && at < action.touches().size(); at++) {
        refusal = files.refusal(action.touches().get(at));
        followed.note(action.touches().get(at));
      }
      if (refusal != null) {
        return refusal;
      }
    }
    return null;
  }

  private @Nullable String in(Step.Run run) throws ShellSyntaxException {
    if (run.program().equals("git")) {
      GitCall git = GitCall.of(run);
      String refusal = followed.refusal(git, run.environment());
      return refusal != null ? refusal : inGit(git, run);
    }
    String refusal = ReservedCommands.refusal(run);
    if (refusal == null) {
      refusal = ReservedCommands.overwritingGitHook(run, nearby);
    }
    if (refusal == null) {
      refusal = HookSkips.byCommitter(run);
    }
    if (refusal == null) {
      refusal = ForgeCommits.refusal(run);
    }
    if (refusal == null) {
      refusal = inWrappedGit(run);
    }
    return refusal != null
        ? refusal
        : startedBy(run, InlineCode.of(run).map(InlineCode::commands).orElse(List.of()));
  }

  /** No list has every wrapper, and `$GIT` may be git itself. */
  private @Nullable String inWrappedGit(Step.Run run) throws ShellSyntaxException {
    int word = run.arguments().indexOf(Argument.of("git"));
    boolean mayBeGit = run.program().contains(Argument.HOLE) || run.program().equals("hub");
    if (!mayBeGit && (word < 0 || NO_WRAPPERS.contains(run.program()))) {
      return null;
    }
    GitCall git =
        GitCall.of(run.arguments().subList(word + 1, run.arguments().size()), run.directory());
    return HookSkips.runsHooks(git.subcommand()) ? inGit(git, run) : null;
  }

  private @Nullable String inGit(GitCall git, Step.Run run) throws ShellSyntaxException {
    String subcommand = git.subcommand();
    if (subcommand.isEmpty() || WITHOUT_HOOKS.contains(subcommand)) {
      return null;
    }
    Options options = HookSkips.options(git);
    if (options.options().stream()
        .anyMatch(option -> List.of("--help", "-h", "--dry-run").contains(option.name()))) {
      return null;
    }
    return switch (subcommand) {
      case "config" -> inConfigChange(git.configChange(), run);
      case "commit-tree" -> HookSkips.skips("git commit-tree");
      case "submodule" -> startedBy(run, forEachSubmodule(git), ELSEWHERE);
      case "clean", "stash" -> inSweep(git);
      default -> {
        String refusal = HookSkips.byOption(subcommand, options);
        if (refusal != null) {
          yield refusal;
        }
        yield HookSkips.runsHooks(subcommand) ? inHooked(git, options, run) : inAlias(git, run);
      }
    };
  }

  private @Nullable String inHooked(GitCall git, Options options, Step.Run run)
      throws ShellSyntaxException {
    String refusal = HookSkips.bySetting(git.settings(), run.environment());
    String home = homes.movingHooks(git.directory(), run.environment());
    if (refusal == null && home != null) {
      refusal = HookSkips.skips(home);
    }
    return refusal != null
        ? refusal
        : startedBy(run, Argument.texts(options.values("-x", "--exec")));
  }

  private @Nullable String inAlias(GitCall git, Step.Run run) throws ShellSyntaxException {
    String command = aliases.expand(git, run.environment());
    if (command == null || !expanding.add(git.subcommand())) {
      return null;
    }
    // Git hands its `-c` settings on to a shell alias, where the command line does not show them.
    String refusal = HookSkips.bySetting(git.settings(), Map.of());
    refusal = refusal != null ? refusal : startedBy(run, List.of(command));
    expanding.remove(git.subcommand());
    return refusal;
  }

  private @Nullable String inConfigChange(List<String> change, Step.Run run)
      throws ShellSyntaxException {
    String name = change.isEmpty() ? "" : change.getFirst();
    if (GitConfig.movesHooks(name) || name.equalsIgnoreCase("core")) {
      return "Changing core.hooksPath, or including a file that can, decides which hooks git runs, which an agent may not do. "
          + ProtectedFile.ASK;
    }
    String command = aliases.define(change);
    return command == null ? null : startedBy(run, List.of(command), ELSEWHERE);
  }

  private @Nullable String inSweep(GitCall git) throws ShellSyntaxException {
    if (!UntrackedFiles.areTakenBy(git)) {
      return null;
    }
    countNested();
    return untracked.refusal(git);
  }

  private static List<String> forEachSubmodule(GitCall git) {
    Options submodule = Options.leading(git.arguments(), "");
    List<Argument> command = Options.leading(submodule.operandsFrom(1), "").operands();
    return submodule.operand(0).equals("foreach")
        ? List.of(String.join(" ", Argument.texts(command)))
        : List.of();
  }

  private @Nullable String startedBy(Step.Run run, List<String> commands)
      throws ShellSyntaxException {
    return startedBy(run, commands, run.directory());
  }

  /** Judges the command lines that a program starts. They inherit what was exported to it. */
  private @Nullable String startedBy(Step.Run run, List<String> commands, Path directory)
      throws ShellSyntaxException {
    if (commands.isEmpty()) {
      return null;
    }
    List<String> lines = new ArrayList<>();
    run.environment()
        .forEach((name, value) -> lines.add("export " + Quoting.word(name + "=" + value)));
    lines.addAll(commands);
    return in(String.join("\n", lines), directory);
  }

  private void countNested() throws ShellSyntaxException {
    if (++nested > MAX_NESTED) {
      throw ShellSyntaxException.tooMuch("it has too many aliases, inline commands or git cleans");
    }
  }
}
