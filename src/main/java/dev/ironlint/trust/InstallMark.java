package dev.ironlint.trust;

import dev.ironlint.git.Repository;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A file in the git directory which says that this clone's owner has IronLint. A committed hook
 * lets everything through where the program is missing, unless the mark is there.
 */
public final class InstallMark {
  public static final String NAME = "ironlint-required";

  /**
   * What a committed hook says where it lets everything through. A model may read it in the command
   * line, so it is true everywhere.
   */
  public static final String NOTICE = "Where IronLint is not installed, nothing is checked.";

  private InstallMark() {}

  /**
   * A shell command that succeeds in a repository without the mark. The directory is a shell word.
   */
  public static String isAbsentIn(String directory) {
    return "(cd "
        + directory
        + " && _il=$(git rev-parse --git-common-dir) && [ ! -e \"$_il/"
        + NAME
        + "\" ]) 2>/dev/null";
  }

  /** Does nothing outside a repository, or in one that cannot be written. */
  public static void leave(Path directory) {
    around(directory)
        .filter(file -> !Files.exists(file) && Files.isWritable(RealPaths.parent(file)))
        .ifPresent(
            file ->
                Disk.replace(
                    file,
                    Bytes.of(
                        "While this file is here, hooks refuse edits and commits if IronLint is missing.\n")));
  }

  public static void remove(Path directory) {
    around(directory).ifPresent(Disk::deleteTree);
  }

  private static Optional<Path> around(Path directory) {
    return Repository.around(directory)
        .map(repository -> repository.commonDirectory().resolve(NAME));
  }
}
