package dev.ironlint.guard.self.attempts;

import dev.ironlint.git.Repository;
import dev.ironlint.guard.self.effects.GitCall;
import dev.ironlint.guard.self.switches.GitConfig;
import dev.ironlint.guard.self.switches.Switch;
import dev.ironlint.guard.self.switches.SwitchFiles;
import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Options;
import dev.ironlint.shell.Step;
import dev.ironlint.shell.syntax.ShellSyntaxException;
import dev.ironlint.text.Printable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The ways to make git skip its hooks. One instance sees the steps of one command in order. */
final class HookSkips {
  private static final String ADVICE =
      " Run git with its hooks and fix what they report. If a hook itself is broken, tell the user.";

  private static final Set<String> WITH_HOOKS =
      Set.of("commit", "merge", "push", "pull", "rebase", "am", "cherry-pick", "revert");

  /** Common subcommands, which spare a look at the aliases in git's config. */
  private static final Set<String> WITHOUT_HOOKS =
      Set.of(
          ("add apply bisect blame branch checkout clean clone config diff fetch grep init log ls-files mv"
                  + " remote reset restore rev-parse rm show stash status submodule switch tag worktree")
              .split(" "));

  private static final String COMMIT_OPTIONS =
      "-m -F -C -c -t -S? -u? --message --file --author --date --template --reuse-message --reedit-message"
          + " --fixup --squash --cleanup --trailer --pathspec-from-file";
  private static final String OTHER_OPTIONS =
      "-m -F -s -X -x -o -S? --message --file --strategy --strategy-option --exec --push-option";

  /** Judges a command line that git would hand to a shell, or that an alias stands for. */
  @FunctionalInterface
  interface Nested {
    @Nullable String refusal(String command, Step.Run within) throws ShellSyntaxException;
  }

  private final SwitchFiles files;
  private final Nested nested;
  private final Map<String, String> defined = new HashMap<>();
  private final Set<String> expanding = new HashSet<>();

  HookSkips(SwitchFiles files, Nested nested) {
    this.files = files;
    this.nested = nested;
  }

  @Nullable String refusal(Step.Run run) throws ShellSyntaxException {
    GitCall git = GitCall.of(run);
    String subcommand = git.subcommand();
    Options options =
        Options.of(git.arguments(), subcommand.equals("commit") ? COMMIT_OPTIONS : OTHER_OPTIONS);
    if (options.options().stream()
        .anyMatch(option -> List.of("--help", "-h").contains(option.name()))) {
      return null;
    }
    if (subcommand.equals("config")) {
      return configRefusal(git.configChange(), run);
    }
    if (subcommand.equals("commit-tree")) {
      return skips("`git commit-tree`");
    }
    if (subcommand.equals("submodule") && options.operand(0).equals("foreach")) {
      return nested.refusal(
          String.join(" ", Argument.texts(git.arguments()))
              .replaceFirst(".*?foreach( --recursive)?", ""),
          run);
    }
    if (WITHOUT_HOOKS.contains(subcommand) || subcommand.isEmpty()) {
      return null;
    }
    String skip = option(subcommand, options);
    String alias = WITH_HOOKS.contains(subcommand) ? null : alias(git, run);
    if (skip == null && (alias != null || WITH_HOOKS.contains(subcommand))) {
      skip = setting(git, run.environment());
    }
    if (skip != null) {
      return skips(skip);
    }
    if (alias != null) {
      return aliasRefusal(subcommand, alias, git, run);
    }
    List<String> commands =
        subcommand.equals("rebase") ? Argument.texts(options.values("-x", "--exec")) : List.of();
    return commands.isEmpty() ? null : nested.refusal(String.join("\n", commands), run);
  }

  private static String skips(String how) {
    return Printable.line(how) + " skips git's hooks, which an agent may not do." + ADVICE;
  }

  private static @Nullable String option(String subcommand, Options options) {
    for (Options.Option option : options.options()) {
      if (option.is("--no-verify") && option.name().startsWith("--no-v")) {
        return "`--no-verify`";
      }
    }
    return (subcommand.equals("commit") || subcommand.equals("am")) && options.has("-n")
        ? "`-n`"
        : null;
  }

  private static @Nullable String setting(GitCall git, Map<String, String> environment) {
    for (String setting : git.settings()) {
      if (GitConfig.movesHooks(setting.split("=", 2)[0])) {
        return "`" + setting.split("=", 2)[0] + "`";
      }
    }
    for (var variable : environment.entrySet()) {
      if (skipsHooks(variable.getKey(), variable.getValue())) {
        return "`" + variable.getKey() + "`";
      }
    }
    return null;
  }

  private static boolean skipsHooks(String name, String value) {
    return switch (name) {
      case "HUSKY", "LEFTHOOK" ->
          value.equals("0") || value.equals("false") || value.contains(Argument.HOLE);
      case "SKIP",
          "PREK_SKIP",
          "LEFTHOOK_EXCLUDE",
          "LEFTHOOK_BIN",
          "LEFTHOOK_CONFIG",
          "HUSKY_SKIP_HOOKS",
          "SKIP_SIMPLE_GIT_HOOKS",
          "OVERCOMMIT_DISABLE",
          "HK_SKIP_HOOKS",
          "HK_SKIP_STEPS",
          "GIT_CONFIG_GLOBAL",
          "GIT_CONFIG_SYSTEM",
          "XDG_CONFIG_HOME",
          "XDG_STATE_HOME",
          "IRONLINT_TIMEOUT" ->
          !value.isEmpty();
      case "GIT_CONFIG_PARAMETERS" -> value.matches("(?is).*(hookspath|include|alias\\.).*");
      default ->
          name.startsWith("GIT_CONFIG_KEY_")
              && (GitConfig.movesHooks(value) || value.contains(Argument.HOLE));
    };
  }

  private @Nullable String configRefusal(List<String> change, Step.Run run)
      throws ShellSyntaxException {
    String name = change.isEmpty() ? "" : change.getFirst().toLowerCase(Locale.ROOT);
    if (GitConfig.movesHooks(name) || name.equals("core")) {
      return "Changing core.hooksPath, or including a file that can, decides which hooks git runs, which an agent may not do. "
          + Switch.ASK;
    }
    if (!name.startsWith("alias.") || change.size() < 2) {
      return null;
    }
    defined.put(name, change.get(1));
    return nested.refusal(commandLine("git", change.get(1)), run);
  }

  private @Nullable String alias(GitCall git, Step.Run run) {
    String name = "alias." + git.subcommand().toLowerCase(Locale.ROOT);
    for (String setting : git.settings().reversed()) {
      if (setting.toLowerCase(Locale.ROOT).startsWith(name + "=")) {
        String value = setting.substring(name.length() + 1);
        return git.options().has("--config-env")
            ? run.environment().getOrDefault(value, value)
            : value;
      }
    }
    for (var variable : run.environment().entrySet()) {
      if (variable.getKey().startsWith("GIT_CONFIG_KEY_")
          && variable.getValue().equalsIgnoreCase(name)) {
        return run.environment().get(variable.getKey().replace("_KEY_", "_VALUE_"));
      }
    }
    return defined.containsKey(name)
        ? defined.get(name)
        : GitConfig.read(files.gitConfigs(Repository.around(git.directory()))).get(name);
  }

  private @Nullable String aliasRefusal(String name, String alias, GitCall git, Step.Run run)
      throws ShellSyntaxException {
    if (!expanding.add(name)) {
      return null;
    }
    String program =
        "git"
            + git.settings().stream()
                .map(setting -> " -c" + quoted(setting))
                .collect(Collectors.joining());
    String arguments =
        git.arguments().stream().map(word -> quoted(word.text())).collect(Collectors.joining());
    String refusal = nested.refusal(commandLine(program, alias) + arguments, run);
    expanding.remove(name);
    return refusal;
  }

  private static String commandLine(String git, String alias) {
    return alias.startsWith("!") ? alias.substring(1) : git + " " + alias;
  }

  private static String quoted(String word) {
    return " '" + word.replace("'", "'\\''") + "'";
  }
}
