package dev.ironlint.linter.run;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.spec.ConfigName;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A program that `uses` can name. */
public interface Linter {
  /** The rule of a finding that says that a file does not parse. */
  String SYNTAX = "syntax";

  /** Directories whose projects are other people's, or test data. */
  Pattern NOT_CHECKED =
      Pattern.compile("(^|/)(node_modules|vendor|_*fixtures_*|testdata|templates?|examples?)/");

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

  /** Whether the project around a file is set up to be checked, and is not test data. */
  default boolean isReady(Locator locator, Path file) {
    Locator.Place place = locator.place(RealPaths.parent(file));
    return place.binary().isPresent()
        && (place.config().isPresent() || !needsConfig(file))
        && !NOT_CHECKED.matcher(RealPaths.relative(locator.top(), file)).find();
  }

  /** The files whose projects or configs are to be run: as a rule, the job's own. */
  default List<ChangedFile> subjects(LintJob job) {
    return job.subjects();
  }

  /** The config to run with, given the nearest one. */
  default Path projectOf(Path config, Path top) {
    return Locator.upwards(RealPaths.parent(config), top).reversed().stream()
        .flatMap(directory -> ConfigName.in(directory, tool().workspaces()).stream())
        .findFirst()
        .orElse(config);
  }

  /** Whether it may find more in a file on disk than it did before the write. */
  default boolean hasMoreAfterWrite() {
    return false;
  }

  /** The linter that judges a file in this one's place. */
  default Linter linterOf(ChangedFile subject) {
    return this;
  }

  /** The arguments that repair the layout of files; none if the program cannot. */
  default List<String> fixArguments(LinterRun run, List<Path> files) {
    return tool().fix().isEmpty()
        ? List.of()
        : Stream.concat(tool().fix().stream(), files.stream().map(run::argument)).toList();
  }

  /** Repairs the layout of files on disk, and of no others. */
  default void repair(LinterRun run, List<Path> files) {
    run.execute(fixArguments(run, files), List.of(), Bytes.EMPTY);
  }
}
