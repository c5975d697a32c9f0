package dev.ironlint.linter.tools;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.json.Json;
import dev.ironlint.linter.run.Jsonc;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * ESLint's file of tolerated findings. It only counts them by file and rule, so a new finding could
 * take the place of a repaired one. Where a file has a baseline, that tells old from new instead.
 */
final class EslintSuppressions {
  private static final String NAME = "eslint-suppressions.json";

  private EslintSuppressions() {}

  static boolean liesIn(Path directory) {
    return directory.resolve(NAME).toFile().exists();
  }

  /** Runs the command line with the options that make it report every finding. */
  static Output ignoring(LinterRun run, Function<List<String>, Output> commandLine) {
    if (!liesIn(run.directory())) {
      return commandLine.apply(List.of());
    }
    try (Scratch directory = run.job().invocation().scratchDirectory()) {
      Path none = directory.path().resolve(NAME);
      Disk.replace(none, Bytes.of("{}"));
      return commandLine.apply(List.of("--suppressions-location", none.toString()));
    }
  }

  /** Drops the errors that are within their count, in the files that have no baseline. */
  static LintResult apply(Path directory, List<ChangedFile> subjects, LintResult result) {
    if (result.findings().isEmpty() || !liesIn(directory)) {
      return result;
    }
    Json counts = Jsonc.read(directory.resolve(NAME));
    Map<Path, List<Finding>> found = result.byFile();
    Set<Finding> tolerated = new HashSet<>();
    for (ChangedFile subject : subjects.stream().filter(it -> !it.hasBaseline()).toList()) {
      Json rules = counts.get(RealPaths.relative(directory, subject.path()));
      found.getOrDefault(subject.path(), List.of()).stream()
          .filter(Finding::fails)
          .collect(Collectors.groupingBy(Finding::rule))
          .forEach(
              (rule, errors) -> {
                if (errors.size() <= rules.get(rule).get("count").whole(0)) {
                  tolerated.addAll(errors);
                }
              });
    }
    return result.keeping(it -> !tolerated.contains(it));
  }
}
