package dev.ironlint.gate;

import dev.ironlint.change.Subject;
import dev.ironlint.check.Assignment;
import dev.ironlint.check.Conditions;
import dev.ironlint.gate.state.Touch;
import dev.ironlint.os.Disk;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.CheckResult;
import dev.ironlint.verdict.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Lets an agent mend a file in steps. An edit that removes some of the findings that landed, and
 * adds none, is not refused for the rest.
 */
record PartialRepair(Hearing hearing, TrustedPolicy trusted, Conditions conditions) {
  CheckResult spare(CheckResult result, List<Assignment> assignments, Map<Path, Touch> touches) {
    Path file = result.file();
    Touch touch = touches.get(file);
    if (!(result.outcome() instanceof Outcome.Blocked blocked)
        || touch == null
        || touch.debts().stream()
            .noneMatch(
                debt -> debt.check().equals(result.check()) && debt.kind() == Debt.Kind.LANDED)) {
      return result;
    }
    Assignment assignment =
        assignments.stream()
            .filter(each -> each.check().id().equals(result.check()))
            .findFirst()
            .orElseThrow();
    Subject proposed =
        assignment.subjects().stream()
            .filter(each -> each.path().equals(file))
            .findFirst()
            .orElseThrow();
    Check check = assignment.check();
    boolean repairs =
        run(check, Subject.whole(touch.file()).measuredAgainst(proposed.baseline()))
                instanceof Outcome.Blocked present
            && weight(blocked) < weight(present)
            && !(run(check.withBaseline(), proposed.measuredAgainst(() -> Disk.read(touch.file())))
                instanceof Outcome.Blocked);
    return repairs
        ? new CheckResult(
            result.check(), file, new Outcome.Deferred(blocked.message()), result.elapsed())
        : result;
  }

  private Outcome run(Check check, Subject subject) {
    return hearing
        .run(trusted, List.of(new Assignment(check, Event.WRITE, List.of(subject))), conditions)
        .getFirst()
        .outcome();
  }

  private static long weight(Outcome.Blocked blocked) {
    return blocked.findings().isEmpty()
        ? blocked.message().lines().count()
        : blocked.findings().size();
  }
}
