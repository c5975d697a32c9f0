package dev.ironlint.check;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.git.ProjectCopy;
import dev.ironlint.linter.Linters;
import dev.ironlint.linter.run.LintJob;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.policy.Check;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A `uses` check: one request to a known linter, and a result for each file. */
record LinterCheck(CheckJob job, String linter, RunContext context) {
  List<Result> run(Linters linters, Set<String> remarks) {
    long start = System.nanoTime();
    Check check = job.check();
    Map<Path, Outcome> outcomes = new LinkedHashMap<>();
    List<ChangedFile> subjects = new ArrayList<>();
    for (ChangedFile subject : job.subjects()) {
      Outcome early =
          Outcomes.timed(
                  check,
                  null,
                  () -> isDisabled(subject) ? Outcome.Skipped.DISABLED : Outcome.Passed.CLEAN)
              .outcome();
      outcomes.put(subject.path(), early);
      if (early instanceof Outcome.Passed) {
        subjects.add(subject);
      }
    }
    if (!subjects.isEmpty()) {
      LintResult result = linters.lint(lintJob(subjects));
      remarks.addAll(result.remarks());
      result.findings().stream()
          .map(this::underRealNames)
          .filter(finding -> !Outcome.Skipped.DISABLED.equals(outcomes.get(finding.file())))
          .collect(Collectors.groupingBy(Finding::file))
          .forEach((file, findings) -> outcomes.put(file, Outcomes.of(check, findings, context)));
      result
          .failures()
          .forEach(
              (file, broken) ->
                  outcomes.merge(
                      file,
                      broken,
                      (found, _) -> found instanceof Outcome.Blocked ? found : broken));
    }
    // Each file has waited for the whole run.
    Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
    List<Result> results = new ArrayList<>();
    outcomes.forEach(
        (file, outcome) -> results.add(new Result(check.id(), file, outcome, elapsed)));
    return results;
  }

  /** At a commit the root may be a copy of git's index, whose path means nothing to the reader. */
  private Finding underRealNames(Finding it) {
    Path root = context.root();
    return it.withMessage(
        it.message().replace(root.toString(), ProjectCopy.behind(root).toString()));
  }

  private boolean isDisabled(ChangedFile subject) {
    return context.disables(job.check(), subject, subject.current().bytes());
  }

  private LintJob lintJob(List<ChangedFile> subjects) {
    return new LintJob(
        linter,
        context.root(),
        job.event(),
        subjects,
        job.check().scope()::covers,
        Specs.named(linter).kind().isWholeProject()
            ? context.otherChanges()
            : () -> context.earlierChanges(job.check()),
        context.base(),
        context.timeout(job.check()),
        job.check().passedVariables(),
        job.judgedAtWrite(),
        context.invocation());
  }
}
