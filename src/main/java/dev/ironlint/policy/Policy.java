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
public record Policy(Path file, List<Check> checks, Duration timeout, int jobs, Guards guards) {
  public static final String FILE_NAME = ".ironlint.yml";
  public static final String SCRIPTS = ".ironlint/scripts";
  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);

  public Path root() {
    return RealPaths.parent(file);
  }
}
