package dev.ironlint.git;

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
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Git's answer to which of some paths it ignores. It never ignores a tracked file.
 *
 * @param complete false if git failed, so that more of the paths may be ignored
 */
public record Ignored(Set<Path> paths, boolean complete) {
  /** Asks about absolute paths. Those in a submodule go by the submodule's own rules. */
  public static Ignored among(
      Collection<Path> paths, Repository repository, Invocation invocation) {
    // Git gives up on all the rest at a path outside the working tree, or in a submodule.
    Set<Path> own = new HashSet<>(paths);
    own.removeIf(path -> !isBelow(repository.top(), path));
    Ignored answer = new Ignored(Set.of(), true);
    for (Path submodule : repository.submodules()) {
      List<Path> inside = own.stream().filter(path -> isBelow(submodule, path)).toList();
      if (!inside.isEmpty() && isBelow(repository.top(), submodule)) {
        inside.forEach(own::remove);
        Optional<Repository> inner = Repository.at(submodule);
        if (inner.isPresent()) {
          answer = answer.and(among(inside, inner.get(), invocation));
        }
      }
    }
    return own.isEmpty() ? answer : answer.and(ask(Git.in(repository, invocation), own));
  }

  private static Ignored ask(Git git, Set<Path> paths) {
    Map<String, Path> byName = new HashMap<>();
    // Without the dot, a name that starts with a colon would be read as pathspec magic.
    paths.forEach(
        path -> byName.put("./" + RealPaths.relative(git.repository().top(), path), path));
    Completion answer =
        git.attempt(
            Bytes.of(String.join("\0", byName.keySet()) + "\0"),
            List.of("check-ignore", "-z", "--stdin"));
    return new Ignored(
        Stream.of(answer.stdout().text().split("\0"))
            .map(byName::get)
            .filter(Objects::nonNull)
            .collect(Collectors.toSet()),
        answer.exitedWith(0) || answer.exitedWith(1));
  }

  private Ignored and(Ignored other) {
    Set<Path> both = new HashSet<>(paths);
    both.addAll(other.paths);
    return new Ignored(both, complete && other.complete);
  }

  private static boolean isBelow(Path directory, Path path) {
    return path.startsWith(directory) && !path.equals(directory);
  }
}
