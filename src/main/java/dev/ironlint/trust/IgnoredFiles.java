package dev.ironlint.trust;

import dev.ironlint.git.Git;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Completion;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Asks git which files it ignores. */
final class IgnoredFiles {
  private IgnoredFiles() {}

  /**
   * The files that git ignores. When it ignores one of the {@code homes} whole, that says nothing
   * of the files in it: many projects ignore all of .ironlint/ for the sake of its log.
   */
  static Set<Path> among(
      Collection<Path> files, Set<Path> homes, Witnesses witnesses, Invocation invocation) {
    if (files.isEmpty()) {
      return Set.of();
    }
    Map<Repository, Map<String, Path>> questions = new HashMap<>();
    for (Path path : Stream.concat(files.stream(), homes.stream()).toList()) {
      // Git refuses a path that leads through a symlink or into a submodule.
      Path located = Project.located(path);
      Repository.around(located)
          .filter(repository -> !repository.top().equals(located))
          .ifPresent(
              repository ->
                  questions
                      .computeIfAbsent(repository, _ -> new HashMap<>())
                      .put("./" + RealPaths.relative(repository.top(), located), path));
    }
    Set<Path> ignored = new HashSet<>();
    questions.forEach(
        (repository, byName) ->
            ignored.addAll(ask(Git.in(repository, invocation), byName, witnesses)));
    for (Path home : homes.stream().filter(ignored::contains).toList()) {
      ignored.removeIf(file -> file.startsWith(home));
    }
    return ignored;
  }

  private static List<Path> ask(Git git, Map<String, Path> byName, Witnesses witnesses) {
    watchRules(git.repository(), byName.keySet(), witnesses);
    Completion answer =
        git.attempt(
            Bytes.of(String.join("\0", byName.keySet()) + "\0"),
            List.of("check-ignore", "-z", "--stdin"));
    if (!answer.exitedWith(0) && !answer.exitedWith(1)) {
      witnesses.spoil();
    }
    return Stream.of(answer.stdout().text().split("\0"))
        .map(byName::get)
        .filter(Objects::nonNull)
        .toList();
  }

  private static void watchRules(Repository repository, Set<String> names, Witnesses witnesses) {
    witnesses.watch(repository.gitDirectory().resolve("index"));
    witnesses.read(repository.commonDirectory().resolve("info/exclude"));
    Set<Path> directories = new HashSet<>();
    for (String name : names) {
      Path directory = RealPaths.parent(repository.top().resolve(name).normalize());
      while (directory.startsWith(repository.top()) && directories.add(directory)) {
        witnesses.read(directory.resolve(".gitignore"));
        directory = RealPaths.parent(directory);
      }
    }
  }
}
