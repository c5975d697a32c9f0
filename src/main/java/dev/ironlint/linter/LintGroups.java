package dev.ironlint.linter;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.run.LintJob;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.Linter;
import dev.ironlint.linter.run.LinterFailure;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Problem;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sorts a job's subjects by binary and config, and gives each group to the linter. */
final class LintGroups {
  private record Group(Path binary, Optional<Path> config) {}

  private final LintJob job;
  private final Linter linter;
  private final Locator locator;
  private final Map<Group, List<ChangedFile>> groups = new LinkedHashMap<>();
  private final Map<Path, Path> projects = new HashMap<>();
  private final List<LintResult> results = new ArrayList<>();

  private LintGroups(LintJob job, Linter linter) {
    this.job = job;
    this.linter = linter;
    locator = new Locator(job, linter.tool());
  }

  static LintResult lint(LintJob job, Linter linter, List<ChangedFile> subjects) {
    if (subjects.isEmpty()) {
      return LintResult.CLEAN;
    }
    LintGroups dispatch = new LintGroups(job, linter);
    subjects.forEach(dispatch::sort);
    dispatch.lintGroups();
    return LintResult.merged(dispatch.results);
  }

  static LintResult locate(LintJob job, Linter linter) {
    LintGroups dispatch = new LintGroups(job, linter);
    job.subjects().forEach(dispatch::sort);
    return LintResult.merged(dispatch.results);
  }

  static List<FixCommand> fixCommands(LintJob job, Linter linter) {
    LintGroups dispatch = new LintGroups(job, linter);
    job.subjects().forEach(dispatch::sort);
    List<FixCommand> commands = new ArrayList<>();
    dispatch.groups.forEach(
        (group, subjects) -> {
          LinterRun run =
              LinterRun.start(
                  job, linter.tool(), dispatch.locator.top(), group.binary(), group.config());
          commands.add(
              new FixCommand(linter, run, subjects.stream().map(ChangedFile::path).toList()));
        });
    return commands.stream().filter(it -> !it.arguments().isEmpty()).toList();
  }

  private void sort(ChangedFile subject) {
    Path directory = RealPaths.parent(subject.path());
    Locator.Place place = locator.place(directory);
    boolean lacksConfig = place.config().isEmpty() && linter.needsConfig(subject.path());
    if (!lacksConfig && place.binary().isPresent()) {
      Optional<Path> project =
          place
              .config()
              .map(it -> projects.computeIfAbsent(it, _ -> linter.projectOf(it, locator.top())));
      groups
          .computeIfAbsent(new Group(place.binary().get(), project), _ -> new ArrayList<>())
          .add(subject);
    } else if (!subject.onDisk() || Files.exists(subject.path())) {
      Missing missing = new Missing(linter.tool(), directory, locator.top());
      LinterFailure failure =
          !directory.startsWith(locator.top())
              ? new LinterFailure(LinterFailure.FAILED, "the file lies outside the project.")
              : lacksConfig ? missing.config() : missing.binary();
      results.add(LintResult.failed(List.of(subject.path()), failure));
    }
  }

  /** Each group has the whole time-out, but after one has used it up no other starts. */
  private void lintGroups() {
    LinterFailure timeout = null;
    for (Map.Entry<Group, List<ChangedFile>> entry : groups.entrySet()) {
      Group group = entry.getKey();
      List<Path> files = entry.getValue().stream().map(ChangedFile::path).toList();
      if (timeout != null) {
        results.add(LintResult.failed(files, timeout));
        continue;
      }
      LinterRun run =
          LinterRun.start(job, linter.tool(), locator.top(), group.binary(), group.config());
      try {
        results.add(linter.lint(run, entry.getValue()));
      } catch (LinterFailure failure) {
        results.add(LintResult.failed(files, failure));
        timeout = failure.is(LinterFailure.TIMEOUT) ? failure : null;
      } catch (Problem | InvalidPathException problem) {
        results.add(LintResult.failed(files, run.failure(Problem.describe(problem))));
      }
    }
  }
}
