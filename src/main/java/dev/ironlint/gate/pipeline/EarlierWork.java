package dev.ironlint.gate.pipeline;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.change.FileChange;
import dev.ironlint.check.CheckJob;
import dev.ironlint.check.RunContext;
import dev.ironlint.policy.Event;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** What the pipeline may ask about the turn, commit or branch that some changes are part of. */
public interface EarlierWork {
  /** For changes that stand alone. */
  record None() implements EarlierWork {}

  /** The work's files, from their baselines to the disk. It may hold those being judged too. */
  default List<ChangedFile> files() {
    return List.of();
  }

  /** What the guards compare a file with in place of its baseline: a version that was allowed. */
  default Optional<Content> accepted(Path file) {
    return Optional.empty();
  }

  /** Whether the checks of a per-file event have seen the file's current content. */
  default boolean wasChecked(Path file, Event event) {
    return false;
  }

  /** The checks and guards to which a file owes something. */
  default Set<Source> creditors(Path file) {
    return Set.of();
  }

  /** The files that owed a guard something when they were last judged. */
  default List<Path> owing(Source.Guard guard) {
    return List.of();
  }

  /** Whether a file holds findings of this check that landed, and were not merely deferred. */
  default boolean landedAgainst(Path file, Source check) {
    return false;
  }

  /** Whether a person has allowed exactly this change. */
  default boolean isAllowed(FileChange change) {
    return false;
  }

  /** For $IRONLINT_BASE: the revision that "new" is measured against. */
  default Optional<String> baseRevision(Path root) {
    return Optional.empty();
  }

  /** More of the checks' environment. */
  default Map<String, String> variables() {
    return Map.of();
  }

  /** Whether even a single file's change is a patch, whose checks get a manifest. */
  default boolean isPatch() {
    return false;
  }

  /** Runs checks where the work's files are: in the project, unless they need a copy of it. */
  default List<Result> runChecks(
      RunContext context,
      List<CheckJob> jobs,
      BiFunction<RunContext, List<CheckJob>, List<Result>> runner) {
    return runner.apply(context, jobs);
  }
}
