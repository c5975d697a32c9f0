package dev.ironlint.trust;

import dev.ironlint.policy.PolicySource;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The files that a policy and its scripts are read from: the disk, or a commit. */
interface PolicyTree extends PolicySource {
  enum Kind {
    FILE,
    DIRECTORY,
    LINK,
    NOTHING
  }

  /** What is at a path, once links are followed. */
  Kind kind(Path path);

  /** A directory's entries that pass a test of their names. Links are not followed. */
  Map<Path, Kind> list(Path directory, Predicate<String> wanted);

  /** The path with its directory made real. A symlink keeps its own name, as it does in git. */
  Path located(Path file);

  /** The name under which a {@link TrustedPolicy} lists a file. */
  Path sourceName(Path file);

  /** The files that git ignores, unless it ignores one of the {@code homes} above them whole. */
  Set<Path> ignored(Collection<Path> files, Set<Path> homes);
}
