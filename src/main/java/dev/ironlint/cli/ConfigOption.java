package dev.ironlint.cli;

import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Problem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The --config option. */
final class ConfigOption {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "The policy file. Default: the nearest .ironlint.yml.")
  private @Nullable String given;

  void give(String file) {
    given = file;
  }

  boolean isGiven() {
    return given != null;
  }

  /** The named policy file, or else the nearest at or above a directory. */
  Path find(Path start, Invocation invocation) {
    return find(start, invocation, ConfigOption::isTaken);
  }

  /** Finds the policy file, with the caller's own test of whether a policy is in some place. */
  Path find(Path start, Invocation invocation, Predicate<Path> isThere) {
    String wanted = given == null ? Policy.FILE_NAME : given;
    Path spelled = invocation.directory().resolve(wanted);
    if (given != null && Files.isDirectory(spelled)) {
      throw new Problem(
          "--config needs a policy file, but " + spelled.normalize() + " is a directory.");
    }
    if (given != null && isThere.test(spelled)) {
      return RealPaths.ofEntry(spelled);
    }
    if (!wanted.equals(RealPaths.name(spelled))) {
      throw new Problem("there is no policy file at " + spelled + ". Check the --config path.");
    }
    for (Path directory = start; directory != null; directory = directory.getParent()) {
      if (isThere.test(directory.resolve(wanted))) {
        return directory.resolve(wanted);
      }
    }
    throw noPolicy(wanted, start);
  }

  static Problem noPolicy(String name, Path start) {
    return new Problem(
        "no " + name + " in " + start + " or above. Run `ironlint init` to make one.");
  }

  /** A dangling symlink is a broken policy, and must not let the one above take over. */
  static boolean isTaken(Path place) {
    return Files.exists(place, LinkOption.NOFOLLOW_LINKS);
  }

  Path find(Invocation invocation) {
    return find(RealPaths.of(invocation.directory()), invocation);
  }
}
