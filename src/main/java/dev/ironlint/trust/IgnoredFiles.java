package dev.ironlint.trust;

import dev.ironlint.git.Ignored;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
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
      Collection<Path> files, Set<Path> homes, CacheInputs inputs, Invocation invocation) {
    if (files.isEmpty()) {
      return Set.of();
    }
    Map<Repository, Map<Path, Path>> questions = new HashMap<>();
    for (Path path : Stream.concat(files.stream(), homes.stream()).toList()) {
      // Git refuses a path that leads through a symlink or into a submodule.
      Path located = Project.located(path);
      Repository.around(located)
          .filter(repository -> !repository.top().equals(located))
          .ifPresent(
              repository ->
                  questions.computeIfAbsent(repository, _ -> new HashMap<>()).put(located, path));
    }
    Set<Path> ignored = new HashSet<>();
    questions.forEach(
        (repository, asGiven) -> {
          watchRules(repository, asGiven.keySet(), inputs);
          Ignored answer = Ignored.among(asGiven.keySet(), repository, invocation);
          if (!answer.complete()) {
            inputs.spoil();
          }
          answer.paths().forEach(located -> ignored.add(asGiven.get(located)));
        });
    for (Path home : homes.stream().filter(ignored::contains).toList()) {
      ignored.removeIf(file -> file.startsWith(home));
    }
    return ignored;
  }

  private static void watchRules(Repository repository, Set<Path> files, CacheInputs inputs) {
    inputs.watch(repository.gitDirectory().resolve("index"));
    inputs.read(repository.commonDirectory().resolve("info/exclude"));
    Set<Path> directories = new HashSet<>();
    for (Path file : files) {
      Path directory = RealPaths.parent(file);
      while (directory.startsWith(repository.top()) && directories.add(directory)) {
        inputs.read(directory.resolve(".gitignore"));
        directory = RealPaths.parent(directory);
      }
    }
  }
}
