package dev.ironlint.setup.commit;

import dev.ironlint.git.Git;
import dev.ironlint.git.Repository;
import dev.ironlint.guard.self.switches.ProtectedFile;
import dev.ironlint.guard.self.switches.Registration;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.setup.InstallSite;
import dev.ironlint.setup.Installable;
import dev.ironlint.setup.Launcher;
import dev.ironlint.setup.Work;
import dev.ironlint.setup.settings.MarkedLines;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import dev.ironlint.trust.InstallMark;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The pre-commit hook, put where the repository's hook manager will not overwrite it. */
public final class GitHook implements Installable {
  static final String COMMAND = Launcher.SEARCH + " ironlint check --staged";

  /**
   * Goes before the command in a committed file, and stands in for a teammate's missing program.
   */
  static final String STAND_IN =
      "if ! ("
          + Launcher.SEARCH
          + "; command -v ironlint >/dev/null) && "
          + InstallMark.isAbsentIn(".")
          + "; then ironlint() { echo '"
          + InstallMark.NOTICE
          + "' >&2; }; fi";

  private final Git git;
  private final Path hook;
  private final LefthookConfig lefthook;

  private GitHook(Git git, InstallSite site) {
    this.git = git;
    Path top = git.repository().top();
    // Git's own answer takes in core.hooksPath and linked worktrees.
    String hooks = git.output(Bytes.EMPTY, List.of("rev-parse", "--git-path", "hooks")).text();
    hook = RealPaths.resolve(top, hooks.stripTrailing()).resolve("pre-commit");
    lefthook = new LefthookConfig(top, site.shared(), site.invocation());
  }

  /** Empty outside a repository. */
  public static Optional<GitHook> of(InstallSite site) {
    return Git.around(site.root(), site.invocation()).map(git -> new GitHook(git, site));
  }

  /** The script that git itself starts. */
  public Path entryPoint() {
    return hook;
  }

  @Override
  public Path file() {
    return isLefthooks() ? lefthook.wiredIn().orElseGet(lefthook::file) : script().file();
  }

  /** Whether a commit reaches IronLint's line, given that git can start the hook. */
  public boolean isWired() {
    return isLefthooks() ? lefthook.wiredIn().isPresent() : script().isWired();
  }

  /** Why lefthook, if git's hook is its own, would run IronLint's command at no commit. */
  public Optional<String> whySkipped() {
    return isLefthooks() ? lefthook.whySkipped() : Optional.empty();
  }

  /**
   * Whether it is a file to commit that would stop the commits of a teammate who lacks IronLint.
   */
  public boolean stopsTeammates() {
    return !isLefthooks() && script().lacksStandIn();
  }

  /** Whether an `exit` or `exec` comes before IronLint's line. */
  public boolean endsEarly() {
    return !isLefthooks()
        && Registration.onDisk(ProtectedFile.HOOK_SCRIPT, file()).whyOff().isPresent();
  }

  /** The scripts that hold IronLint's lines, which a later hook manager may have set aside. */
  public List<Path> traces() {
    Path defaultHook = git.repository().commonDirectory().resolve("hooks/pre-commit");
    return Stream.of(husky(), hook, defaultHook, aside("legacy"), aside("old"))
        .distinct()
        .filter(file -> MarkedLines.areIn(MarkedLines.read(file)))
        .toList();
  }

  /** Whether commits outside a project rely on it too: of other checkouts, or other packages. */
  public boolean servesMoreThan(Path root) {
    Repository repository = git.repository();
    boolean ownDirectory = !repository.isLinked() && hook.startsWith(repository.commonDirectory());
    if (!ownDirectory && !hook.startsWith(repository.top())) {
      return true;
    }
    return git
        .fields(
            "ls-files", "-z", "-co", "--exclude-standard", "--", ":(glob)**/" + Policy.FILE_NAME)
        .stream()
        .anyMatch(policy -> !repository.top().resolve(policy).startsWith(root));
  }

  /** Whether `init` has put the hook into this clone, and not taken it out since. */
  public boolean wasInstalled() {
    return Files.exists(receipt());
  }

  @Override
  public Work install() {
    Work wiring = wire();
    Bytes note =
        Bytes.of(
            "`ironlint doctor` fails if the pre-commit hook is gone while this file is here.\n");
    return new Work(
        wiring.effect(),
        () -> {
          wiring.action().run();
          Disk.replace(receipt(), note);
        });
  }

  private Work wire() {
    Path directory = RealPaths.parent(hook);
    if (Files.exists(directory) && !Files.isDirectory(directory)) {
      throw new Problem("core.hooksPath is " + directory + ", so git runs no hooks. Unset it.");
    }
    if (!lefthook.isUsed()) {
      return script().install();
    }
    // `lefthook install` replaces the script, and from then on its config has to do.
    return isLefthooks() ? lefthook.install() : lefthook.install().and(script().install());
  }

  @Override
  public Work uninstall() {
    return traces().stream()
        .map(file -> new HookScript(file, false, false).uninstall())
        .reduce(lefthook.uninstall(), Work::and)
        .and(wasInstalled() ? Work.removing(() -> Disk.deleteTree(receipt())) : Work.ABSENT);
  }

  private Path receipt() {
    return git.repository().commonDirectory().resolve("ironlint-git-hook");
  }

  private HookScript script() {
    if (RealPaths.parent(hook).endsWith(".husky/_")) {
      return new HookScript(husky(), true, true);
    }
    // pre-commit and prek rewrite their own script, but keep and run the one beside it.
    String text = MarkedLines.read(hook);
    boolean generated =
        text.contains("File generated by pre-commit") || text.contains("File generated by prek");
    Repository repository = git.repository();
    boolean inWorkingTree =
        hook.startsWith(repository.top()) && !hook.startsWith(repository.commonDirectory());
    return new HookScript(generated ? aside("legacy") : hook, false, inWorkingTree);
  }

  private boolean isLefthooks() {
    return lefthook.isUsed() && MarkedLines.read(hook).contains("call_lefthook");
  }

  private Path husky() {
    Path directory = RealPaths.parent(hook);
    return directory.endsWith(".husky/_") ? directory.resolveSibling("pre-commit") : hook;
  }

  private Path aside(String suffix) {
    return hook.resolveSibling("pre-commit." + suffix);
  }
}
