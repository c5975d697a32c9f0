package dev.ironlint.guard.config;

import dev.ironlint.change.FileView;
import dev.ironlint.guard.Objection;
import dev.ironlint.policy.Guards;
import java.nio.file.Path;
import java.util.List;

/** Refuses a change that weakens a linter's effective settings. */
public final class LintConfigGuard {
  private LintConfigGuard() {}

  /** Quick for an ordinary source file. With {@code onlyOxlint}, other linters are let be. */
  public static List<Objection> review(
      ConfigChange change, Guards.LintConfig level, boolean onlyOxlint) {
    throw new UnsupportedOperationException();
  }

  /** Whether a file is part of some linter's config: an edit of it must be known beforehand. */
  public static boolean concerns(Path file, Path root, FileView files, boolean onlyOxlint) {
    throw new UnsupportedOperationException();
  }
}
