package dev.ironlint.os;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Gives each file one name, so that no spelling of a path escapes its policy. */
public final class RealPaths {
  private static final int MAX_LINKS = 40;

  private RealPaths() {}

  /** Resolves a path as an agent or a person spelled it. */
  public static Path resolve(Path directory, String path) {
    boolean windows = Platform.CURRENT == Platform.WINDOWS;
    return of(directory.resolve(windows ? fromGitBash(path) : path));
  }

  /** Follows symlinks, dangling ones too, as far as the absolute path exists. */
  public static Path of(Path path) {
    return follow(path, MAX_LINKS);
  }

  /** The path with its directory made real. A symlink keeps its own name, as it does in git. */
  public static Path ofEntry(Path path) {
    return of(parent(path)).resolve(name(path));
  }

  /** The path below a root with forward slashes, or the whole path if it lies outside. */
  public static String relative(Path root, Path path) {
    String whole = path.toString();
    String top = root.toString();
    String name =
        path.startsWith(root) && whole.length() > top.length()
            ? whole.substring(top.length() + (top.endsWith(File.separator) ? 0 : 1))
            : whole;
    return name.replace(File.separatorChar, '/');
  }

  /** The directory that holds an absolute path; the top directory holds itself. */
  public static Path parent(Path path) {
    return Objects.requireNonNullElse(path.getParent(), path);
  }

  /** The last part of a path, or "" for the top directory. */
  public static String name(Path path) {
    return Objects.toString(path.getFileName(), "");
  }

  /** Git Bash spells {@code D:\shop} as {@code /d/shop}. */
  static String fromGitBash(String path) {
    return path.matches("(?s)/[A-Za-z](/.*)?")
        ? Character.toUpperCase(path.charAt(1))
            + ":\\"
            + path.substring(Math.min(3, path.length())).replace('/', '\\')
        : path;
  }

  private static Path follow(Path path, int linksLeft) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      Path parent = path.getParent();
      if (parent == null) {
        return path;
      }
      Path here = follow(parent, linksLeft).resolve(name(path)).normalize();
      try {
        return linksLeft > 0 && Files.isSymbolicLink(here)
            ? follow(here.resolveSibling(Files.readSymbolicLink(here)), linksLeft - 1)
            : here;
      } catch (IOException unreadableLink) {
        return here;
      }
    }
  }
}
