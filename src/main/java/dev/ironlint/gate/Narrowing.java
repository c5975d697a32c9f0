package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.check.CheckJob;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.verdict.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Which checks a person's run takes, and which files each of them gets.
 *
 * @param ids empty for all
 * @param force whether to ignore the checks' globs
 */
public record Narrowing(Set<String> ids, boolean force) {
  /** Why a check is left out for one file at one event, if it is. */
  Optional<Outcome> skip(Check check, String name, Event event) {
    if (!isWanted(check)) {
      return Optional.of(new Outcome.Skipped("filtered"));
    }
    if (!force && !check.scope().covers(name)) {
      return Optional.of(new Outcome.Skipped("out_of_scope"));
    }
    return check.events().contains(event)
        ? Optional.empty()
        : Optional.of(new Outcome.Skipped("event"));
  }

  /** `pre-commit` checks get the set, and the per-file checks each file. */
  List<CheckJob> assignAll(Policy policy, List<ChangedFile> subjects) {
    Predicate<Check> onSet = PolicyGroup.on(Event.PRE_COMMIT);
    // A linter's run after the write is its fuller one.
    Predicate<Check> afterWrite =
        PolicyGroup.on(Event.AFTER_WRITE)
            .and(
                check ->
                    check.method() instanceof Method.Uses || !check.events().contains(Event.WRITE));
    List<CheckJob> assignments = new ArrayList<>(assign(policy, onSet, Event.PRE_COMMIT, subjects));
    assignments.addAll(assign(policy, onSet.negate().and(afterWrite), Event.AFTER_WRITE, subjects));
    assignments.addAll(
        assign(
            policy,
            onSet.or(afterWrite).negate().and(PolicyGroup.on(Event.WRITE)),
            Event.WRITE,
            subjects));
    return assignments;
  }

  List<CheckJob> assign(
      Policy policy, Predicate<Check> wanted, Event event, List<ChangedFile> subjects) {
    return force
        ? policy.checks().stream()
            .filter(wanted.and(this::isWanted))
            .map(check -> new CheckJob(check, event, subjects))
            .toList()
        : PolicyGroup.assign(policy, wanted.and(this::isWanted), event, subjects);
  }

  private boolean isWanted(Check check) {
    return ids.isEmpty() || ids.contains(check.id());
  }
}
