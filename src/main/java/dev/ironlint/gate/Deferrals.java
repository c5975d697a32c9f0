package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.check.CheckJob;
import dev.ironlint.check.RunContext;
import dev.ironlint.gate.state.Debt;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import dev.ironlint.text.Printable;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Defers, instead of refusing, an edit that is one step of honest work. The stop settles it. */
record Deferrals(HookContext hearing, TrustedPolicy trusted, RunContext conditions) {
  Result spare(Result result, List<CheckJob> assignments, Map<Path, TrackedFile> touches) {
    TrackedFile touch = touches.get(result.file());
    if (!(result.outcome() instanceof Outcome.Blocked blocked) || touch == null) {
      return result;
    }
    return assignments.stream()
        .filter(assignment -> assignment.check().id().equals(result.check()))
        .flatMap(
            assignment ->
                assignment.subjects().stream()
                    .filter(proposed -> proposed.path().equals(touch.file()))
                    .flatMap(
                        proposed -> note(assignment.check(), proposed, blocked, touch).stream()))
        .findFirst()
        .map(
            note ->
                new Result(
                    result.check(), touch.file(), new Outcome.Deferred(note), result.elapsed()))
        .orElse(result);
  }

  /** What the agent is told, if the edit may land. */
  private Optional<String> note(
      Check check, ChangedFile proposed, Outcome.Blocked blocked, TrackedFile touch) {
    if (isPartialRepair(check, proposed, blocked, touch)) {
      return Optional.of(blocked.message());
    }
    Path root = trusted.policy().root();
    return new EarlyPaste(hearing, root, check, subject -> run(check, subject))
        .sources(proposed, blocked.findings())
        .map(
            sources ->
                blocked.message()
                    + "\nThis code is copied from "
                    + Printable.line(String.join(", ", sources))
                    + ". If you are moving it, remove it there, and its old findings will not count.");
  }

  /** Whether the edit removes some of the findings that landed, and adds none. */
  private boolean isPartialRepair(
      Check check, ChangedFile proposed, Outcome.Blocked blocked, TrackedFile touch) {
    return touch.debts().stream()
            .anyMatch(debt -> debt.check().equals(check.id()) && debt.kind() == Debt.Kind.LANDED)
        && run(check, ChangedFile.whole(touch.file()).measuredAgainst(proposed.baseline()))
            instanceof Outcome.Blocked present
        && weight(blocked) < weight(present)
        && !(run(check.withBaseline(), proposed.measuredAgainst(Content.onDisk(touch.file())))
            instanceof Outcome.Blocked);
  }

  private Outcome run(Check check, ChangedFile subject) {
    return hearing
        .run(trusted, List.of(new CheckJob(check, Event.WRITE, List.of(subject))), conditions)
        .getFirst()
        .outcome();
  }

  private static long weight(Outcome.Blocked blocked) {
    return blocked.findings().isEmpty()
        ? blocked.message().lines().count()
        : blocked.findings().size();
  }
}
