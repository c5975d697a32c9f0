package dev.ironlint.trust;

import dev.ironlint.git.Repository;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.shell.syntax.Quoting;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A policy file in one checkout.
 *
 * @param store the directory of the caller's approvals
 */
record Project(Path file, Optional<Repository> repository, Path store) {
  static Project of(Path file, Invocation invocation) {
    Path located = RealPaths.ofEntry(file);
    return new Project(located, Repository.around(RealPaths.parent(located)), storeOf(invocation));
  }

  static Path storeOf(Invocation invocation) {
    return invocation.environment().configHome().resolve("ironlint/approvals");
  }

  /** What tells projects apart. Linking a record's own hashCode would cost a cold JVM 10 ms. */
  List<Path> key() {
    return repository
        .map(git -> List.of(file, store, git.top(), git.gitDirectory(), git.commonDirectory()))
        .orElse(List.of(file, store));
  }

  Path root() {
    return RealPaths.parent(file);
  }

  /** The working tree's top, or the root outside git. */
  Path top() {
    return repository.map(Repository::top).orElse(root());
  }

  Path approvalFile() {
    return store.resolve(Bytes.of(sharedName(file)).sha256() + ".json");
  }

  /** A file's name in an approval: its path in the main checkout, on which all worktrees agree. */
  String sharedName(Path path) {
    return (path.startsWith(top()) ? mainTop().resolve(top().relativize(path)) : path).toString();
  }

  /** A shared name as a person would write it. */
  String shownName(String sharedName) {
    return RealPaths.relative(Path.of(sharedName(root())), Path.of(sharedName));
  }

  /** The path in this checkout that a shared name stands for. */
  Path pathOf(String sharedName) {
    Path path = Path.of(sharedName);
    return path.startsWith(mainTop()) ? top().resolve(mainTop().relativize(path)) : path;
  }

  /**
   * Why this policy can never be approved: its project would hold the user's or IronLint's files.
   */
  Optional<String> misplacement(Environment environment) {
    return privatePlaceIn(root(), environment)
        .map(
            place ->
                file
                    + " cannot be trusted, because its project would hold "
                    + (place.equals(environment.home())
                        ? "the whole home directory"
                        : "IronLint's own files in " + place)
                    + ", and IronLint compares and copies a project's files. A person must give it another name or place, and run "
                    + command("untrust")
                    + " if it was approved. Each project can inherit it through `extends`.");
  }

  /** The home directory, or a directory of IronLint's own, that lies in a tree. */
  static Optional<Path> privatePlaceIn(Path top, Environment environment) {
    return Stream.of(
            environment.home(),
            environment.configHome().resolve("ironlint"),
            environment.stateHome().resolve("ironlint"))
        .filter(place -> RealPaths.of(place).startsWith(top))
        .findFirst();
  }

  /** A command for the person, which works from any directory. */
  String command(String name) {
    String path = file.toString();
    String quoted = path.matches("[\\w./-]+") ? path : Quoting.word(path);
    return "`ironlint " + name + " --config " + quoted + "`";
  }

  private Path mainTop() {
    return repository
        .filter(linked -> !linked.gitDirectory().equals(linked.commonDirectory()))
        .filter(Repository::isAcknowledged)
        .map(Repository::commonDirectory)
        .map(common -> common.endsWith(".git") ? RealPaths.parent(common) : common)
        .orElse(top());
  }
}
