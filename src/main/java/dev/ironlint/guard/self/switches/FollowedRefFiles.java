package dev.ironlint.guard.self.switches;

import dev.ironlint.change.FileChange;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.trust.FollowedRef;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The files in a git directory that decide what the ref of `ironlint trust --follow` holds. */
public final class FollowedRefFiles {
  private FollowedRefFiles() {}

  /**
   * Whether git keeps the followed ref in this file. Costs an ordinary file no look at the disk.
   */
  static boolean holdsTheRef(Path file, Invocation invocation) {
    String path = file.toString().replace(File.separatorChar, '/');
    boolean holdsMany = path.endsWith("/packed-refs") || path.contains("/reftable/");
    return (holdsMany || path.contains("/refs/remotes/"))
        && followedAt(file, invocation)
            .filter(followed -> holdsMany || path.endsWith("/" + followed.ref()))
            .isPresent();
  }

  /** Why an agent may not make this change to a git config. */
  public static Optional<String> harmToRemote(FileChange change, Invocation invocation) {
    Map<String, String> before = GitConfig.parse(change.beforeOrEmpty().textWithoutBom());
    Map<String, String> after = GitConfig.parse(change.afterOrEmpty().textWithoutBom());
    return followedAt(change.path(), invocation)
        .filter(
            followed ->
                Stream.concat(before.keySet().stream(), after.keySet().stream())
                    .filter(name -> !Objects.equals(before.get(name), after.get(name)))
                    .anyMatch(
                        name -> GitConfig.repoints(followed, name, after.getOrDefault(name, ""))))
        .map(FollowedRefFiles::repointing);
  }

  public static String repointing(FollowedRef followed) {
    return "The policy on "
        + followed.shortName()
        + " counts as approved, so an agent may not change where that ref is fetched from. "
        + ProtectedFile.ASK;
  }

  private static Optional<FollowedRef> followedAt(Path file, Invocation invocation) {
    return Repository.around(RealPaths.parent(file))
        .filter(repository -> file.startsWith(repository.commonDirectory()))
        .flatMap(repository -> FollowedRef.of(repository, invocation));
  }
}
