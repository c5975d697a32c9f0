package dev.ironlint.policy;

import dev.ironlint.glob.Glob;
import java.util.List;

/** The files that a check covers. */
public record Scope(List<Glob> files, List<Glob> exclude) {
  public boolean covers(String relativePath) {
    return anyMatches(files, relativePath) && !anyMatches(exclude, relativePath);
  }

  static boolean anyMatches(List<Glob> globs, String path) {
    for (Glob glob : globs) {
      if (glob.matches(path)) {
        return true;
      }
    }
    return false;
  }
}
