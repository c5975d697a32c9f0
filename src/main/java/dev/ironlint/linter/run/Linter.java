package dev.ironlint.linter.run;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.spec.LinterSpec;
import java.nio.file.Path;
import java.util.List;

/** A program that `uses` can name. */
public interface Linter {
  /** The rule of a finding that says that a file does not parse. */
  String SYNTAX = "syntax";

  LinterSpec tool();

  /**
   * The new findings of subjects that share a config and a binary.
   *
   * @throws LinterFailure if none of them could be checked
   */
  LintResult lint(LinterRun run, List<ChangedFile> subjects);

  /** Whether it is an error that no config lies above a file. */
  default boolean needsConfig(Path file) {
    return tool().needsConfig();
  }

  /** The files whose projects or configs are to be run: as a rule, the job's own. */
  default List<ChangedFile> subjects(LintJob job) {
    return job.subjects();
  }

  /** The config to run with, given the nearest one. */
  default Path projectOf(Path config, Path top) {
    return config;
  }

  /** Whether it may find more in a file on disk than it did before the write. */
  default boolean hasMoreAfterWrite() {
    return false;
  }

  /** The linter that judges a file in this one's place. */
  default Linter linterOf(ChangedFile subject) {
    return this;
  }
}
