package dev.ironlint.guard.suppression;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.Objection;
import dev.ironlint.policy.Guards;
import java.nio.file.Path;
import java.util.List;

/** Judges the suppression comments that a change adds. */
public final class SuppressionGuard {
  /** A new suppression that passes as explained. */
  public record Accepted(Path file, int line, String comment) {}

  public record Review(List<Objection> objections, List<Accepted> accepted) {}

  private SuppressionGuard() {}

  /** Takes the changes together, so that a comment moved between files is not new. */
  public static Review review(List<FileChange> changes, Guards.Suppressions level) {
    throw new UnsupportedOperationException();
  }
}
