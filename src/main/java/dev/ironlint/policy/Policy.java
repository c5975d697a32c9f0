package dev.ironlint.policy;

import dev.ironlint.os.RealPaths;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * A policy file with all that it extends.
 *
 * @param file absolute; its directory is free of symlinks
 * @param checks in byte order of id
 * @param jobs how many checks may run at once, or 0 to let IronLint choose
 */
public record Policy(
    Path file, List<Check> checks, Duration timeout, int jobs, Guards guards, Profile profile) {
  public static final String FILE_NAME = ".ironlint.yml";
  public static final String SCRIPTS = ".ironlint/scripts";
  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

  public Policy(Path file, List<Check> checks, Duration timeout, int jobs, Guards guards) {
    this(file, checks, timeout, jobs, guards, Profile.PROJECT);
  }

  /** Stands in for a policy that is not in force, which does not get to switch the guards off. */
  public static Policy guardsOnly(Path file) {
    return new Policy(file, List.of(), DEFAULT_TIMEOUT, 0, Guards.DEFAULT);
  }

  public Path root() {
    return RealPaths.parent(file);
  }
}
