package dev.ironlint.log;

import dev.ironlint.os.Platform;
import dev.ironlint.policy.Policy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import org.jspecify.annotations.Nullable;

/** Where a project keeps its log. */
public record LogFiles(Path root) {
  static final String NAME = "log.jsonl";

  /** The log of the nearest directory with a policy or a log, or else of the given directory. */
  public static LogFiles nearest(Path start) {
    for (Path root = start; root != null; root = root.getParent()) {
      LogFiles files = new LogFiles(root);
      if (Files.exists(root.resolve(Policy.FILE_NAME)) || Files.exists(files.current())) {
        return files;
      }
    }
    return new LogFiles(start);
  }

  public Path directory() {
    return root.resolve(".ironlint");
  }

  public Path current() {
    return directory().resolve(NAME);
  }

  /** What the log held before it was last rotated. */
  public Path older() {
    return directory().resolve(NAME + ".1");
  }

  Path ignoreFile() {
    return directory().resolve(".gitignore");
  }

  /** Of the path itself, even if it is a symlink; null if nothing is there. */
  static @Nullable BasicFileAttributes attributes(Path file) throws IOException {
    try {
      return Platform.CURRENT == Platform.WINDOWS
          ? Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
          : Files.readAttributes(file, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    } catch (NoSuchFileException notYet) {
      return null;
    }
  }
}
