package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.change.FileChange;
import dev.ironlint.check.RunContext;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.gate.tree.LineSet;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Printable;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The agent's writing that git has taken off the disk, into a stash or another branch. It is the
 * agent's again when git brings it back.
 */
record OffDiskChanges(HookContext hearing) {
  /** Remembers, and returns, the lines that the agent added to get from one content to another. */
  LineSet put(FileChange change) {
    LineSet added = LineSet.of(change.after()).without(change.before());
    if (!added.isEmpty()) {
      hearing.ledger.keep(TurnState.Version.SHELVED, change.path(), added.toBytes());
    }
    return added;
  }

  boolean isBack(FileChange change) {
    return hearing
        .ledger
        .kept(TurnState.Version.SHELVED, change.path())
        .map(LineSet::of)
        .filter(lines -> lines.areAllIn(change.after()) && !lines.areAllIn(change.before()))
        .isPresent();
  }

  /** Judges what one call both wrote and shelved. It is not owed, as no edit could settle it. */
  void judge(List<FileChange> shelved) {
    shelved.forEach(this::put);
    for (PolicyGroup<FileChange> docket : hearing.dockets(shelved, FileChange::path)) {
      if (docket.standing() instanceof PolicyStatus.Trusted(TrustedPolicy trusted)) {
        runChecks(trusted, docket.items());
      }
    }
  }

  private void runChecks(TrustedPolicy trusted, List<FileChange> changes) {
    Policy policy = trusted.policy();
    List<ChangedFile> subjects =
        changes.stream()
            .map(
                change ->
                    ChangedFile.proposed(change.path(), change.afterOrEmpty())
                        .measuredAgainst(Content.of(change.beforeOrEmpty())))
            .toList();
    RunContext conditions =
        new RunContext(
            trusted, policy.root(), true, Map.of(), Set.of(), List::of, hearing.invocation);
    List<Result> results =
        hearing.run(
            trusted,
            PolicyGroup.assign(policy, PolicyGroup.on(Event.WRITE), Event.WRITE, subjects),
            conditions);
    new Ruling(hearing, policy, results)
        .deliver(Event.AFTER_WRITE, changes.stream().map(FileChange::path).toList());
    for (Result result : results) {
      if (result.outcome() instanceof Outcome.Blocked && result.file() != null) {
        hearing.answer.note(
            "That version of "
                + Printable.line(RealPaths.relative(policy.root(), result.file()))
                + " is in the commit or stash that the command made, not on disk.");
      }
    }
  }
}
