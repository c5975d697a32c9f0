package dev.ironlint.guard.self.attempts;

import dev.ironlint.git.Git;
import dev.ironlint.guard.self.switches.ProtectedFile;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Options;
import dev.ironlint.shell.Wildcards;
import dev.ironlint.shell.effects.GitCall;
import dev.ironlint.text.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** `git clean` and `git stash -u` take untracked files away, and hook settings often are. */
final class UntrackedFiles {
  private static final String VALUED = "-e --exclude -m --message";

  private final Invocation invocation;
  private final NearbySwitches nearby;
  private final Path start;

  UntrackedFiles(Invocation invocation, NearbySwitches nearby, Path start) {
    this.invocation = invocation;
    this.nearby = nearby;
    this.start = start;
  }

  /** For a `git clean` or a `git stash`. */
  static boolean areTakenBy(GitCall call) {
    Options options = Options.of(call.arguments(), VALUED);
    return isClean(call)
        ? !options.has("-n", "--dry-run")
        : options.has("-u", "-a", "--include-untracked", "--all")
            && !options.operand(0).equals("show");
  }

  @Nullable String refusal(GitCall call) {
    return Git.around(call.directory(), invocation)
        .flatMap(
            git ->
                nearby.firstInUse(
                    (file, kind) -> kind != ProtectedFile.SCRIPT && takes(call, git, file)))
        .map(taken -> refusal(call, taken.getKey(), taken.getValue()))
        .orElse(null);
  }

  private String refusal(GitCall call, Path file, ProtectedFile kind) {
    String name = Printable.line(RealPaths.relative(start, file));
    return "This command would take away "
        + name
        + ", which is untracked and "
        + kind.description
        + ". Name the paths that you mean, or leave it out with `"
        + (isClean(call) ? "-e " + name : "-- . ':!" + name + "'")
        + "`.";
  }

  private static boolean isClean(GitCall call) {
    return call.subcommand().equals("clean");
  }

  private static boolean takes(GitCall call, Git git, Path file) {
    Path top = git.repository().top();
    Options options = Options.of(call.arguments(), VALUED);
    if (!file.startsWith(top)
        || file.startsWith(top.resolve(".git"))
        || !isInReach(call, options, git, file)) {
      return false;
    }
    List<String> filters = new ArrayList<>(List.of("--others"));
    if (!options.has("-x", "-a", "--all")) {
      filters.add("--exclude-standard");
    }
    if (options.has("-X")) {
      filters.add("--ignored");
    }
    options
        .values("-e", "--exclude")
        .forEach(pattern -> filters.add("--exclude=" + pattern.text()));
    return lists(git, filters, file);
  }

  private static boolean isInReach(GitCall call, Options options, Git git, Path file) {
    boolean stash = !isClean(call);
    List<Argument> paths =
        options.operand(0).equals("save") && stash
            ? List.of()
            : options.operandsFrom(stash && options.operand(0).equals("push") ? 1 : 0);
    boolean limited = false;
    boolean named = false;
    for (Argument path : paths) {
      String plain = path.text().replaceFirst("^:(!|\\^|\\(exclude\\))", "");
      boolean excludes = !plain.equals(path.text());
      boolean covers = !passesOver(path, call, file) && covers(plain, call, git, file);
      if (covers && excludes) {
        return false;
      }
      limited |= !excludes;
      named |= covers;
    }
    if (limited) {
      return named;
    }
    // Without -d, git clean enters only the directories that hold a tracked file.
    Path directory = RealPaths.parent(file);
    return stash
        || (file.startsWith(call.directory())
            && (options.has("-d")
                || directory.equals(call.directory())
                || lists(git, List.of(), directory)));
  }

  /** The shell expands bare stars first, and passes over names that start with a dot. */
  private static boolean passesOver(Argument path, GitCall call, Path file) {
    return path.source() instanceof Argument.Matches
        && path.text().matches("(\\./)?\\*[*/]*")
        && RealPaths.relative(call.directory(), file).startsWith(".");
  }

  /** In a pathspec, a star crosses directories, and `:/` starts from the top. */
  private static boolean covers(String pathspec, GitCall call, Git git, Path file) {
    boolean fromTop = pathspec.startsWith(":/");
    Path base = fromTop ? git.repository().top() : call.directory();
    Path named = Argument.of(pathspec).after(fromTop ? 2 : 0).resolve(base).normalize();
    String pattern = RealPaths.relative(base, named);
    String name = RealPaths.relative(base, file);

    return file.startsWith(named)
        || (file.startsWith(base)
            && (Wildcards.matches(pattern, name) || Wildcards.matches(pattern + "/*", name)));
  }

  private static boolean lists(Git git, List<String> filters, Path path) {
    List<String> query = new ArrayList<>(List.of("ls-files"));
    query.addAll(filters);
    query.addAll(List.of("--", ":(literal)" + RealPaths.relative(git.repository().top(), path)));
    return git.query(query.toArray(String[]::new)).filter(listed -> !listed.isEmpty()).isPresent();
  }
}
