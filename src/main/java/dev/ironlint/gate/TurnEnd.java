package dev.ironlint.gate;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.Subject;
import dev.ironlint.check.Conditions;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.Returns;
import dev.ironlint.gate.state.Touch;
import dev.ironlint.guard.suppression.SuppressionGuard;
import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Printable;
import dev.ironlint.trust.Standing;
import dev.ironlint.trust.TrustedPolicy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The third moment: settles what is owed, runs the `stop` checks, and holds the agent or lets it
 * go.
 */
record TurnEnd(Hearing hearing) {
  void judge() {
    String subagent = hearing.event.subagent();
    new Watcher(hearing).catchUp();
    new LandedChanges(hearing).judge(changes());
    // Checks that could not run, or failed, on a whole set.
    Map<String, List<Debt>> owedBySets = new TreeMap<>();
    List<FileChange> changed =
        changes().stream()
            .filter(change -> !Objects.equals(change.before(), change.after()))
            .toList();
    List<Docket<FileChange>> dockets = hearing.dockets(changed, FileChange::path);
    for (Docket<FileChange> docket : dockets) {
      if (docket.standing() instanceof Standing.Trusted(TrustedPolicy trusted)) {
        owedBySets.put(docket.root().toString(), runStopChecks(trusted, docket.items()));
      }
    }
    owedBySets.values().removeIf(List::isEmpty);
    new Switches(hearing).compare();

    List<Complaint> failures = hearing.answer.complaints();
    Returns earlier = hearing.ledger.returns(subagent);
    if (!failures.isEmpty()) {
      String state = fingerprint(failures);
      hearing.ledger.saveReturns(subagent, earlier.after(state, owedBySets));
      if (!earlier.letsGo(state)) {
        return;
      }
      hearing.answer.relent();
    }
    if (subagent.isEmpty()) {
      dockets.forEach(this::listSuppressions);
      new Watcher(hearing).stopWatching();
    }
    if (failures.isEmpty()) {
      close(owedBySets);
    }
  }

  /** The files of the agent that is stopping, from their baselines to now. */
  private List<FileChange> changes() {
    String subagent = hearing.event.subagent();
    return hearing.ledger.touches().stream()
        .filter(touch -> subagent.isEmpty() || touch.subagent().equals(subagent))
        .map(
            touch ->
                new FileChange(
                    touch.file(), hearing.baseline(touch), Disk.read(touch.file()).orElse(null)))
        .toList();
  }

  private List<Debt> runStopChecks(TrustedPolicy trusted, List<FileChange> changes) {
    Policy policy = trusted.policy();
    List<Subject> subjects =
        changes.stream()
            .map(
                change ->
                    new Subject(
                        change.path(),
                        change::afterOrEmpty,
                        true,
                        () -> Optional.of(change.beforeOrEmpty())))
            .toList();
    Set<Path> unapproved =
        hearing.ledger.touches().stream()
            .filter(
                touch -> touch.debts().stream().anyMatch(debt -> GuardPanel.isGuard(debt.check())))
            .map(Touch::file)
            .collect(Collectors.toSet());
    Conditions conditions = new Conditions(policy.root(), false, false, Map.of(), unapproved);
    Ruling ruling =
        new Ruling(
            hearing,
            policy,
            hearing.run(
                trusted,
                Docket.assign(policy, Docket.on(Event.STOP), Event.STOP, subjects),
                conditions));
    ruling.deliver();
    hearing.log(
        policy.root(),
        hearing
            .chronicle(policy)
            .checked(
                Event.STOP, changes.stream().map(FileChange::path).toList(), ruling.results()));
    return ruling.allDebts();
  }

  private void listSuppressions(Docket<FileChange> docket) {
    GuardHearing guards = new GuardHearing(hearing, docket.standing());
    List<SuppressionGuard.Accepted> unlisted = new ArrayList<>();
    for (SuppressionGuard.Accepted each : guards.accepted()) {
      String mark = "listed-" + Fingerprint.key(each);
      if (hearing.ledger.writtenAt(mark) == 0) {
        hearing.ledger.write(mark, Json.object());
        unlisted.add(each);
      }
    }
    if (!unlisted.isEmpty()) {
      hearing.answer.tellPerson(
          unlisted.stream()
              .map(
                  each ->
                      "\n  "
                          + Printable.line(
                              guards.chronicle().name(each.file())
                                  + ":"
                                  + each.line()
                                  + ": "
                                  + each.comment()))
              .collect(Collectors.joining("", "IronLint accepted these new suppressions:", "")));
      hearing.log(docket.root(), unlisted.stream().map(guards.chronicle()::accepted).toList());
    }
  }

  /** What could not be checked stays owed into the next turn. All else starts afresh. */
  private void close(Map<String, List<Debt>> owedBySets) {
    String subagent = hearing.event.subagent();
    List<Touch> touches = hearing.ledger.touches();
    if (subagent.isEmpty() && owedBySets.isEmpty()) {
      if (touches.stream().allMatch(touch -> touch.debts().isEmpty())) {
        hearing.ledger.close();
        return;
      }
      touches.stream()
          .filter(touch -> touch.debts().isEmpty())
          .forEach(touch -> hearing.ledger.forget(touch.file()));
    }
    hearing.ledger.saveReturns(subagent, new Returns(List.of(), 0, 0, owedBySets));
  }

  /** Line numbers and timings change without any progress. */
  private static String fingerprint(List<Complaint> failures) {
    return Fingerprint.key(
        failures.stream()
            .map(each -> each.source() + each.file() + each.message().replaceAll("\\d+", ""))
            .sorted()
            .toList());
  }
}
