package dev.ironlint.edit;

import dev.ironlint.os.Platform;
import dev.ironlint.os.RealPaths;
import java.nio.file.Path;

/** Paths as agents spell them. */
public final class Spelling {
  private Spelling() {}

  /** For an agent that removes {@code ..} as text, before the system sees any symlink. */
  public static Path resolve(Path directory, String path) {
    boolean climbs = path.contains("..") && Platform.CURRENT != Platform.WINDOWS;
    return RealPaths.resolve(directory, climbs ? Path.of(path).normalize().toString() : path);
  }
}
