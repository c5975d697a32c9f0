package dev.ironlint.guard.self.attempts;

import dev.ironlint.guard.self.switches.GitConfig;
import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Options;
import dev.ironlint.shell.Step;
import dev.ironlint.shell.effects.GitCall;
import dev.ironlint.text.Printable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options and variables that make git, or a tool that commits through it, skip its hooks. */
final class HookSkips {
  private static final Set<String> WITH_HOOKS =
      Set.of("commit", "merge", "push", "pull", "rebase", "am", "cherry-pick", "revert");

  private static final String COMMIT_OPTIONS =
      "-m -F -C -c -t -S? -u? --message --file --author --date --template --reuse-message --reedit-message"
          + " --fixup --squash --cleanup --trailer --pathspec-from-file";

  /** The options with which a package manager chooses a package. */
  private static final String PACKAGE_OPTIONS = "-F --filter -C --dir --cwd --prefix --workspace";

  private static final List<String> WITHOUT_COMMIT =
      List.of(
          "--no-git-tag-version",
          "--git-tag-version=false",
          "--dry-run",
          "from-package",
          "from-git");

  private HookSkips() {}

  static boolean runsHooks(String subcommand) {
    return WITH_HOOKS.contains(subcommand);
  }

  /** A letter that takes a value in one subcommand is a flag in another. */
  static Options options(GitCall git) {
    return Options.of(
        git.arguments(),
        switch (git.subcommand()) {
          case "commit" -> COMMIT_OPTIONS;
          case "merge" -> "-m -F -s -X -S? --message --file";
          case "rebase" -> "-x -s -X -S? --exec";
          case "push" -> "-o --push-option";
          default -> runsHooks(git.subcommand()) ? "-S?" : "-m --message";
        });
  }

  static @Nullable String byOption(String subcommand, Options options) {
    for (Options.Option option : options.options()) {
      if (option.is("--no-verify") && option.name().startsWith("--no-v")) {
        return skips("--no-verify");
      }
    }
    return (subcommand.equals("commit") || subcommand.equals("am")) && options.has("-n")
        ? skips("-n")
        : null;
  }

  static @Nullable String bySetting(List<String> settings, Map<String, String> environment) {
    for (String setting : settings) {
      String name = setting.split("=", 2)[0];
      if (GitConfig.movesHooks(name)) {
        return skips(name);
      }
    }
    for (var variable : environment.entrySet()) {
      if (skipsHooks(variable.getKey(), variable.getValue())) {
        return skips(variable.getKey());
      }
    }
    return null;
  }

  /** For a program other than git. */
  static @Nullable String byCommitter(Step.Run run) {
    List<String> words = Argument.texts(run.arguments());
    if (!commits(run) || !Collections.disjoint(words, WITHOUT_COMMIT)) {
      return null;
    }
    for (String option : List.of("--no-verify", "--no-commit-hooks", "--commit-hooks=false")) {
      if (words.contains(option)) {
        return skips(option);
      }
    }
    return bySetting(List.of(), run.environment());
  }

  /** Whether it commits for its caller. Such a tool takes git's option or npm's. */
  private static boolean commits(Step.Run run) {
    return switch (run.program()) {
      case "git-cz", "standard-version", "commit-and-tag-version", "aicommits" -> true;
      case "gt" -> !List.of("log", "ls", "ll", "info").contains(task(run));
      case "cz" -> !List.of("version", "check", "changelog").contains(task(run));
      case "lerna" ->
          !Collections.disjoint(Argument.texts(run.arguments()), List.of("version", "publish"))
              && !List.of("run", "exec").contains(task(run));
      case "npm", "pnpm", "yarn", "bun" ->
          List.of("version", "commit", "release").contains(task(run));
      default -> false;
    };
  }

  private static String task(Step.Run run) {
    Options options = Options.of(run.arguments(), PACKAGE_OPTIONS);
    return options.operand(
        options.operand(0).equals("run") && !run.program().equals("lerna") ? 1 : 0);
  }

  static String skips(String how) {
    return "`"
        + Printable.line(how)
        + "` skips git's hooks, which an agent may not do. Run git with its hooks and fix what they report. If a hook itself is broken, tell the user.";
  }

  static boolean skipsHooks(String name, String value) {
    return switch (name) {
      case "HUSKY", "LEFTHOOK", "HK", "npm_config_commit_hooks" ->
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
}
