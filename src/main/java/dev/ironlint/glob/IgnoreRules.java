package dev.ironlint.glob;

import java.util.List;
import java.util.Optional;

/** The lines of one file in the format of .gitignore. */
public final class IgnoreRules {
  private IgnoreRules() {}

  public static IgnoreRules of(List<String> lines) {
    throw new UnsupportedOperationException();
  }

  /** Whether the file, or a directory above it, is ignored. */
  public boolean ignores(String relativePath) {
    throw new UnsupportedOperationException();
  }

  /** What the last line that matches this very entry says: true to ignore it, false to keep it. */
  public Optional<Boolean> decide(String relativePath, boolean isDirectory) {
    throw new UnsupportedOperationException();
  }
}
