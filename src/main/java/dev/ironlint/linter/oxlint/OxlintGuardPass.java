package dev.ironlint.linter.oxlint;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.kind.FileLinter;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.NewFindings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * An oxlint pass that spares the run on the baseline where it can, since under oxlint-guard every
 * run is one of the command line. The baseline's findings come from an earlier run or, for rules
 * that need no types, from the language server.
 */
final class OxlintGuardPass extends FileLinter {
  private final OxlintPass pass;
  private final OxlintSetup setup;
  private final RecentFindings recent;

  private OxlintGuardPass(OxlintPass pass, OxlintSetup setup, RecentFindings recent) {
    this.pass = pass;
    this.setup = setup;
    this.recent = recent;
  }

  static LintResult lint(
      LinterRun run, OxlintSetup setup, boolean typed, List<ChangedFile> subjects) {
    OxlintPass pass = new OxlintPass(run.tool(), setup, setup, typed);
    return setup.isResident() && subjects.size() == 1
        ? new OxlintGuardPass(pass, setup, setup.recentRuns(typed)).lint(run, subjects)
        : pass.lint(run, subjects);
  }

  @Override
  public LinterSpec tool() {
    return pass.tool();
  }

  @Override
  protected LintResult files(LinterRun run, List<Path> files) {
    return pass.files(run, files);
  }

  @Override
  protected LintResult current(LinterRun run, List<ChangedFile> subjects) {
    ChangedFile subject = subjects.getFirst();
    return remembered(subject.path(), subject.current().bytes(), pass.current(run, subjects));
  }

  @Override
  protected LintResult contents(LinterRun run, Map<Path, Bytes> contents) {
    Map.Entry<Path, Bytes> only = contents.entrySet().iterator().next();
    LintResult result = remembered(only.getKey(), only.getValue(), pass.contents(run, contents));
    if (setup.isDiscovered()) {
      setup.warm().start(run);
    }
    return result;
  }

  @Override
  protected List<Finding> againstBaselines(
      LinterRun run, List<ChangedFile> subjects, Map<Path, List<Finding>> found) {
    Path file = subjects.getFirst().path();
    Bytes before = subjects.getFirst().baseline().bytes();
    Bytes after = subjects.getFirst().current().bytes();
    List<Finding> now = found.getOrDefault(file, List.of());
    if (before.isEmpty()) {
      return now;
    }
    return recent
        .recall(file, before)
        .map(old -> added(before, old, after, now))
        // A finding on another line may be due to a file that has changed since that run.
        .filter(added -> NewFindings.onChangedLines(before, after, added).size() == added.size())
        .or(
            () ->
                setup
                    .warm()
                    .ask(run, file, before)
                    .map(old -> added(before, old, after, now))
                    .filter(added -> added.stream().noneMatch(OxlintReport::mayNeedTypes)))
        .orElseGet(() -> super.againstBaselines(run, subjects, found));
  }

  private LintResult remembered(Path file, Bytes content, LintResult result) {
    if (result.failures().isEmpty()) {
      recent.remember(file, content, result.findings());
    }
    return result;
  }
}
