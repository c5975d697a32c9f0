package dev.ironlint.setup.doctor;

import dev.ironlint.os.Invocation;
import dev.ironlint.setup.InstallSite;
import dev.ironlint.setup.Launcher;
import dev.ironlint.setup.Work;
import dev.ironlint.setup.commit.GitHook;
import dev.ironlint.setup.settings.MarkedLines;
import dev.ironlint.text.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whether the git hook, if it was installed, can still run. */
final class GitHookRow {
  private static final String NAME = "git-hook";
  private static final Pattern INTERPRETER =
      Pattern.compile("#![ \t]*(?:/usr/bin/env +(?!-))?([^ \t\n]+)");

  private GitHookRow() {}

  /** Empty outside a repository. */
  static Optional<Row> of(Path root, Invocation invocation) {
    try {
      return GitHook.of(new InstallSite(root, false, invocation))
          .map(hook -> row(hook, root, invocation));
    } catch (Problem problem) {
      return Optional.of(Row.warn(NAME, Problem.describe(problem), "Make `git status` work here."));
    }
  }

  private static Row row(GitHook hook, Path root, Invocation invocation) {
    String install = new InstallSite(root, false, invocation).initCommand("--no-hook --git-hook");
    String reinstall = "Run `" + install + "`.";
    Path entry = hook.entryPoint();
    if (!hook.isWired() && hook.traces().isEmpty() && hook.wasInstalled()) {
      return Row.fail(
          NAME,
          "it was installed, but something has rewritten " + entry,
          reinstall + " If you meant to drop it, run `ironlint init --uninstall --git-hook`.");
    }
    if (!hook.isWired()) {
      return hook.traces().isEmpty()
          ? Row.pass(NAME, "none; `" + install + "` would check each commit too")
          : Row.fail(
              NAME, "it is in " + hook.traces().getFirst() + ", which git does not run", reinstall);
    }
    if (!Files.isExecutable(entry)) {
      return Row.fail(
          NAME,
          entry + " is missing or not executable, so git skips it",
          Files.exists(entry)
              ? "Run `chmod +x` on it."
              : "Install your hook manager's hooks again.");
    }
    Matcher shebang = INTERPRETER.matcher(MarkedLines.read(entry));
    if (shebang.lookingAt() && invocation.environment().which(shebang.group(1), root).isEmpty()) {
      return Row.fail(
          NAME,
          entry + " needs " + shebang.group(1) + ", which is missing",
          "Install it, or mend the script's first line. It must not end in CRLF.");
    }
    if (!hook.stopsTeammates() && hook.install().effect() != Work.Effect.PRESENT) {
      return Row.fail(NAME, hook.file() + " cannot run", reinstall);
    }
    Optional<String> skipped = hook.whySkipped();
    if (skipped.isPresent()) {
      return Row.fail(
          NAME,
          "lefthook never runs IronLint's command: " + skipped.get(),
          "Mend lefthook's config. `lefthook dump` shows the team's and yours merged.");
    }
    if (Launcher.found(invocation).isEmpty()) {
      return Row.fail(NAME, "it cannot find `ironlint`, so every commit fails", reinstall);
    }
    if (hook.stopsTeammates()) {
      return Row.warn(
          NAME, hook.file() + " stops the commits of a teammate who lacks IronLint", reinstall);
    }
    return hook.endsEarly()
        ? Row.warn(
            NAME,
            hook.file() + " can end before it reaches IronLint's line",
            "Move the marked lines above its `exit` or `exec`.")
        : Row.pass(NAME, hook.file() + " checks each commit");
  }
}
