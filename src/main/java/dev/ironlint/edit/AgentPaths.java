package dev.ironlint.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.os.Platform;
import dev.ironlint.os.RealPaths;
import java.net.URLDecoder;
import java.nio.file.Path;

/** Paths as agents spell them. */
public final class AgentPaths {
  private AgentPaths() {}

  /** For an agent that removes {@code ..} as text, before the system sees any symlink. */
  public static Path resolve(Path directory, String path) {
    String name = withoutNul(path);
    boolean climbs = name.contains("..") && Platform.CURRENT != Platform.WINDOWS;
    return RealPaths.resolve(directory, climbs ? Path.of(name).normalize().toString() : name);
  }

  /**
   * No file has a NUL in its name, but the rest of a patch that names one may land all the same.
   */
  static String withoutNul(String path) {
    return path.replace('\0', '\uFFFD');
  }

  /** As JavaScript's decodeURIComponent; a path with a broken escape stays as it is. */
  public static String percentDecoded(String path) {
    try {
      String decoded = URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
      return decoded.indexOf('\uFFFD') < 0 ? decoded : path;
    } catch (IllegalArgumentException broken) {
      return path;
    }
  }
}
