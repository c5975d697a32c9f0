package dev.ironlint.gate.pipeline;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.check.CheckJob;
import dev.ironlint.check.RunContext;
import dev.ironlint.git.Conflicts;
import dev.ironlint.git.Git;
import dev.ironlint.linter.run.Linter;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Check;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Lets a failure stand until the stop where the change is one step of honest work. */
record Deferrals(
    Stage stage,
    RunContext context,
    EarlierWork work,
    BiFunction<RunContext, List<CheckJob>, List<Result>> runner) {
  Result apply(Result result, List<CheckJob> jobs) {
    if (!(result.outcome() instanceof Outcome.Blocked blocked)) {
      return result;
    }
    for (CheckJob job : jobs) {
      for (ChangedFile file :
          job.check().id().equals(result.check()) ? job.subjects() : List.<ChangedFile>of()) {
        if (file.path().equals(result.file())) {
          return note(job, file, blocked)
              .map(note -> result.with(new Outcome.Deferred(note, blocked.findings())))
              .orElse(result);
        }
      }
    }
    return result;
  }

  /** What the agent is told, if the failure may stand for now. */
  private Optional<String> note(CheckJob job, ChangedFile file, Outcome.Blocked blocked) {
    if ((stage == Stage.BEFORE_WRITE || stage == Stage.AFTER_WRITE) && onlyHasMarkers(job, file)) {
      // A parser stumbles over the markers many times, and says nothing of use.
      boolean unparsed =
          blocked.findings().stream().anyMatch(finding -> finding.rule().equals(Linter.SYNTAX));
      return Optional.of(
          unparsed ? "It does not parse while it has conflict markers." : blocked.message());
    }
    if (stage != Stage.BEFORE_WRITE) {
      return Optional.empty();
    }
    // A file that moves takes along what it owes.
    boolean movesWithDebt =
        !file.previous().exists()
            && work.creditors(file.path()).contains(new Source.Check(job.check().id()));
    if (movesWithDebt || isPartialRepair(job, file, blocked)) {
      return Optional.of(blocked.message());
    }
    return new MovedCode(
            context.root(),
            job.check(),
            each -> run(job, job.check(), each),
            work,
            context.invocation())
        .sources(file, blocked.findings())
        .map(
            sources ->
                blocked.message()
                    + "\nThis code is copied from "
                    + Printable.line(String.join(", ", sources))
                    + ". If you are moving it, remove it there, and its old findings will not count.");
  }

  /**
   * Whether a file in conflict gains no finding but its markers. Both sides' lines together need
   * not parse. An edit may not bring markers in.
   */
  private boolean onlyHasMarkers(CheckJob job, ChangedFile file) {
    Bytes current = file.current().bytes();
    if (!Conflicts.hasMarkers(current)
        || !(Conflicts.hasMarkers(file.previous().bytes())
            || (file.onDisk() && isUnmerged(file.path())))) {
      return false;
    }
    ChangedFile stripped =
        ChangedFile.proposed(file.path(), Conflicts.withoutMarkers(current))
            .measuredAgainst(Content.of(Conflicts.withoutMarkers(file.previous().bytes())));
    return !(run(job, job.check().withBaseline(), stripped) instanceof Outcome.Blocked added)
        || (!added.findings().isEmpty()
            && added.findings().stream().allMatch(finding -> finding.rule().equals(Linter.SYNTAX)));
  }

  private boolean isUnmerged(Path file) {
    return Git.around(RealPaths.parent(file), context.invocation())
        .flatMap(
            git ->
                git.query("--literal-pathspecs", "ls-files", "--unmerged", "--", file.toString()))
        .filter(stages -> !stages.isEmpty())
        .isPresent();
  }

  /** Whether the edit removes some of the findings that landed, and adds none. */
  private boolean isPartialRepair(CheckJob job, ChangedFile proposed, Outcome.Blocked blocked) {
    Check check = job.check();
    Path file = proposed.path();
    return work.landedAgainst(file, new Source.Check(check.id()))
        && run(job, check, ChangedFile.whole(file).measuredAgainst(proposed.baseline()))
            instanceof Outcome.Blocked present
        && weight(blocked) < weight(present)
        && !(run(job, check.withBaseline(), proposed.measuredAgainst(Content.onDisk(file)))
            instanceof Outcome.Blocked);
  }

  private Outcome run(CheckJob job, Check check, ChangedFile file) {
    return runner.apply(context, List.of(new CheckJob(check, job.event(), List.of(file)))).stream()
        .map(Result::outcome)
        .findFirst()
        .orElse(Outcome.Passed.CLEAN);
  }

  private static long weight(Outcome.Blocked blocked) {
    return blocked.findings().isEmpty()
        ? blocked.message().lines().count()
        : blocked.findings().size();
  }
}
