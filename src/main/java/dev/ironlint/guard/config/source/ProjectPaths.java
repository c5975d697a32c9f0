package dev.ironlint.guard.config.source;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;

/** Paths from the project's root, with "/" between their parts; the root itself is "". */
public final class ProjectPaths {
  private ProjectPaths() {}

  public static String directory(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  public static String last(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** In lower case and without the dot, or "". */
  public static String extension(String path) {
    int dot = path.lastIndexOf('.');
    return dot > path.lastIndexOf('/') ? path.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
  }

  /** Resolves "." and "..". The result may be absolute, or lead out of the root. */
  public static String join(String directory, String path) {
    Deque<String> parts = new ArrayDeque<>();
    String whole = path.startsWith("/") || directory.isEmpty() ? path : directory + "/" + path;
    for (String part : whole.split("/", -1)) {
      if (part.equals("..") && !parts.isEmpty() && !parts.getLast().equals("..")) {
        parts.removeLast();
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.add(part);
      }
    }
    return (whole.startsWith("/") ? "/" : "") + String.join("/", parts);
  }

  /** A directory and those above it, up to the root. */
  public static List<String> upFrom(String directory) {
    List<String> all = new ArrayList<>(List.of(directory));
    while (!all.getLast().isEmpty()) {
      all.add(directory(all.getLast()));
    }
    return all;
  }

  public static boolean isBelow(String path, String directory) {
    return directory.isEmpty()
        || (path.startsWith(directory) && path.startsWith("/", directory.length()));
  }
}
