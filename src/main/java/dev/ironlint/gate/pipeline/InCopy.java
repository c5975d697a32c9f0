package dev.ironlint.gate.pipeline;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.check.CheckJob;
import dev.ironlint.check.RunContext;
import dev.ironlint.git.ProjectCopy;
import dev.ironlint.os.Disk;
import dev.ironlint.verdict.Result;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Runs checks in a copy of the project, and gives their results under the project's own paths. */
public record InCopy(ProjectCopy copy) {
  public List<Result> run(
      RunContext context,
      List<CheckJob> jobs,
      BiFunction<RunContext, List<CheckJob>, List<Result>> runner) {
    RunContext there =
        new RunContext(
            context.trusted(),
            Disk.privateDirectory(copy.counterpart(context.root())),
            context.midWork(),
            context.variables(),
            context.unapproved().stream().map(copy::counterpart).collect(Collectors.toSet()),
            () -> moved(context.otherChanges().get()),
            context.invocation());
    return runner
        .apply(there, jobs.stream().map(job -> job.with(moved(job.subjects()))).toList())
        .stream()
        .map(result -> result.relocated(copy::originalOf))
        .toList();
  }

  private List<ChangedFile> moved(List<ChangedFile> files) {
    return files.stream()
        .map(
            each ->
                new ChangedFile(
                    copy.counterpart(each.path()),
                    each.baseline(),
                    each.previous(),
                    each.current(),
                    each.movedFrom() == null ? null : copy.counterpart(each.movedFrom()),
                    true))
        .toList();
  }
}
