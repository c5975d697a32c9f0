package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.FileChange;
import dev.ironlint.gate.state.ApprovedExceptions;
import dev.ironlint.gate.state.HeldChanges;
import dev.ironlint.guard.Objection;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Refuses what an agent landed against a guard, for as long as the index holds it. */
record CommitGuard(Selection staged, Policy policy, Invocation invocation) {
  List<Result> objections(List<ChangedFile> subjects) {
    HeldChanges held = new HeldChanges(invocation.environment());
    if (held.isEmpty()) {
      return List.of();
    }
    ApprovedExceptions allowances = new ApprovedExceptions(invocation.environment());
    List<FileChange> suspects = new ArrayList<>();
    for (ChangedFile subject : subjects) {
      suspect(subject, held).filter(change -> !allowances.permit(change)).ifPresent(suspects::add);
    }
    Map<Path, FileChange> byPath = FileChange.byPath(suspects);
    GuardPanel panel =
        new GuardPanel(
            policy.root(), policy.guards(), false, List::of, _ -> Optional.empty(), invocation);
    List<Result> results = new ArrayList<>();
    for (Objection objection : panel.review(suspects).objections()) {
      FileChange change = byPath.getOrDefault(objection.file(), suspects.getFirst());
      String id = allowances.offer(change, policy.root(), objection.message());
      String message =
          "An agent made this change. "
              + objection.message()
              + "\nTo keep it: ironlint allow "
              + id;
      results.add(
          new Result(
              objection.guard(),
              objection.file(),
              new Outcome.Blocked(null, message, List.of()),
              Duration.ZERO));
    }
    return results;
  }

  private Optional<FileChange> suspect(ChangedFile subject, HeldChanges all) {
    HeldChanges.Held held = all.find(subject.path()).orElse(null);
    if (held == null) {
      return Optional.empty();
    }
    // Once it is committed, later commits to the file do not answer for it.
    if (held.objectedTo(subject.baseline().bytes())) {
      all.mend(subject.path());
      return Optional.empty();
    }
    Bytes content = staged.contentOf(subject);
    return held.open() || held.objectedTo(content)
        ? Optional.of(new FileChange(subject.path(), held.before(), content))
        : Optional.empty();
  }
}
