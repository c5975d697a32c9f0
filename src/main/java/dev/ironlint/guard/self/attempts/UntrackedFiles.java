package dev.ironlint.guard.self.attempts;

import dev.ironlint.git.Git;
import dev.ironlint.guard.self.effects.GitCall;
import dev.ironlint.os.RealPaths;
import dev.ironlint.shell.Argument;
import dev.ironlint.shell.Options;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Which untracked files `git clean` and `git stash -u` take out of the working tree. */
final class UntrackedFiles {
  private static final String VALUED = "-e --exclude -m --message";

  private UntrackedFiles() {}

  /** The `git ls-files` call that lists the same files; empty for any other call. */
  static List<String> query(GitCall call) {
    boolean clean = call.subcommand().equals("clean");
    if (!clean && !call.subcommand().equals("stash")) {
      return List.of();
    }
    Options options = Options.of(call.arguments(), VALUED);
    boolean takes =
        clean
            ? !options.has("-n", "--dry-run", "-h", "--help")
            : options.has("-u", "-a", "--include-untracked", "--all")
                && !options.operand(0).equals("show");
    if (!takes) {
      return List.of();
    }
    List<String> query = new ArrayList<>(List.of("ls-files", "--others"));
    if (!options.has("-x", "-a", "--all")) {
      query.add("--exclude-standard");
    }
    if (options.has("-X")) {
      query.add("--ignored");
    }
    options.values("-e", "--exclude").forEach(pattern -> query.add("--exclude=" + pattern.text()));
    return query;
  }

  static boolean takes(GitCall call, Git git, List<String> query, Path file) {
    Path top = git.repository().top();
    if (!file.startsWith(top)
        || file.startsWith(top.resolve(".git"))
        || !isInReach(call, top, file)) {
      return false;
    }
    return git.query(
            Stream.concat(
                    query.stream(), Stream.of("--", ":(literal)" + RealPaths.relative(top, file)))
                .toArray(String[]::new))
        .filter(listed -> !listed.isEmpty())
        .isPresent();
  }

  private static boolean isInReach(GitCall call, Path top, Path file) {
    Options options = Options.of(call.arguments(), VALUED);
    boolean stash = call.subcommand().equals("stash");
    List<Argument> paths =
        options.operand(0).equals("save") && stash
            ? List.of()
            : options.operandsFrom(stash && options.operand(0).equals("push") ? 1 : 0);
    boolean limited = false;
    boolean named = false;
    for (Argument path : paths) {
      String plain = path.text().replaceFirst("^:(!|\\^|\\(exclude\\))", "");
      boolean covers = file.startsWith(Argument.of(plain).resolve(call.directory()).normalize());
      if (covers && !plain.equals(path.text())) {
        return false;
      }
      limited |= plain.equals(path.text());
      named |= covers;
    }
    if (limited) {
      return named;
    }
    // Without -d, git clean does not enter untracked directories.
    return stash
        ? file.startsWith(top)
        : options.has("-d")
            ? file.startsWith(call.directory())
            : RealPaths.parent(file).equals(call.directory());
  }
}
