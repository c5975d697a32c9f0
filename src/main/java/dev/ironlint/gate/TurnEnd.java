package dev.ironlint.gate;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.Subject;
import dev.ironlint.check.Assignment;
import dev.ironlint.check.Conditions;
import dev.ironlint.gate.state.Debt;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.Returns;
import dev.ironlint.gate.state.Touch;
import dev.ironlint.guard.suppression.SuppressionGuard;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Printable;
import dev.ironlint.trust.Standing;
import dev.ironlint.trust.TrustedPolicy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The third moment: settles what is owed, runs the `stop` checks, and holds the agent or lets it
 * go.
 */
record TurnEnd(Hearing hearing) {
  void judge() {
    String subagent = hearing.event.subagent();
    new Watcher(hearing).catchUp();
    List<FileChange> changes = new TurnFiles(hearing).changes();
    new LandedChanges(hearing, 0).judge(changes);
    Map<Path, Touch> touches = new HashMap<>();
    hearing.ledger.touches().forEach(touch -> touches.put(touch.file(), touch));
    List<Docket<FileChange>> dockets =
        hearing.dockets(
            changes.stream()
                .filter(change -> isChanged(change, touches.get(change.path())))
                .toList(),
            FileChange::path);
    // Checks that could not run, or failed, on a whole set.
    Map<String, List<Debt>> owedBySets = new TreeMap<>();
    for (Docket<FileChange> docket : dockets) {
      if (docket.standing() instanceof Standing.Trusted(TrustedPolicy trusted)) {
        owedBySets.put(docket.root().toString(), runStopChecks(trusted, docket.items(), touches));
      }
    }
    owedBySets.values().removeIf(List::isEmpty);
    new Switches(hearing).compare();
    Returns returns = new Returns(List.of(), 0, 0, "", owedBySets);
    List<Complaint> failures = hearing.answer.complaints();
    if (!failures.isEmpty()) {
      String state = fingerprint(failures);
      String work = fingerprintOwing(touches.values());
      Returns last = hearing.ledger.returns(subagent);
      Returns earlier = last.unlessReworked(work);
      boolean oldNews = last.wasLetGo() && failOnlyFromEarlierTurns(touches.values(), owedBySets);
      if (!oldNews && !earlier.letsGo(state)) {
        hearing.ledger.saveReturns(subagent, earlier.sentBack(state, owedBySets));
        return;
      }
      returns = Returns.letGo(state, work, owedBySets);
      hearing.answer.relent();
    }
    if (subagent.isEmpty()) {
      dockets.forEach(docket -> listSuppressions(docket, touches));
      carryOver(touches.values(), returns);
    } else {
      hearing.ledger.saveReturns(subagent, returns);
    }
  }

  private static boolean isChanged(FileChange change, @Nullable Touch touch) {
    return touch != null
        && (!Objects.equals(change.before(), change.after())
            || (change.after() != null && touch.start().formerPath() != null));
  }

  private List<Debt> runStopChecks(
      TrustedPolicy trusted, List<FileChange> changes, Map<Path, Touch> touches) {
    Policy policy = trusted.policy();
    List<Subject> subjects =
        changes.stream()
            .map(
                change ->
                    hearing.baselines.subject(
                        Objects.requireNonNull(touches.get(change.path())),
                        change.afterOrEmpty(),
                        true))
            .toList();
    Set<Path> unapproved =
        touches.values().stream()
            .filter(touch -> touch.owes(GuardPanel::isGuard))
            .map(Touch::file)
            .collect(Collectors.toSet());
    Conditions conditions = new Conditions(policy.root(), false, false, Map.of(), unapproved);
    List<Assignment> assignments =
        Docket.assign(policy, Docket.on(Event.STOP), Event.STOP, subjects);
    Ruling ruling = new Ruling(hearing, policy, hearing.run(trusted, assignments, conditions));
    ruling.deliver(Event.STOP, changes.stream().map(FileChange::path).toList());
    return ruling.allDebts();
  }

  private void listSuppressions(Docket<FileChange> docket, Map<Path, Touch> touches) {
    GuardHearing guards = new GuardHearing(hearing, docket.standing());
    List<SuppressionGuard.Accepted> unlisted = new ArrayList<>();
    StringBuilder text = new StringBuilder("IronLint accepted these new suppressions:");
    for (SuppressionGuard.Accepted each : guards.accepted(docket.items(), touches)) {
      if (hearing.ledger.markAsTold(
          "Accepted[file=%s, line=%d, comment=%s]"
              .formatted(each.file(), each.line(), each.comment()))) {
        unlisted.add(each);
        String place = guards.chronicle().name(each.file()) + ":" + each.line();
        text.append("\n  ").append(Printable.line(place + ": " + each.comment()));
      }
    }
    if (!unlisted.isEmpty()) {
      hearing.answer.tellPerson(text.toString());
      hearing.log(docket.root(), unlisted.stream().map(guards.chronicle()::accepted).toList());
    }
  }

  /** What is still owed goes into the next turn, with the files that it needs. All else ends. */
  private void carryOver(Collection<Touch> touches, Returns returns) {
    List<Touch> needed =
        touches.stream()
            .filter(touch -> !touch.owesNothing() || !returns.owed().isEmpty())
            .toList();
    hearing.ledger.close(needed);
    if (!needed.isEmpty()) {
      hearing.ledger.saveReturns("", returns);
    }
  }

  private static boolean failOnlyFromEarlierTurns(
      Collection<Touch> touches, Map<String, List<Debt>> owedBySets) {
    return touches.stream()
        .allMatch(touch -> touch.leftOver() || (touch.owesNothing() && owedBySets.isEmpty()));
  }

  /** Line numbers and timings change without any progress. */
  private static String fingerprint(List<Complaint> failures) {
    return Fingerprint.key(
        failures.stream()
            .map(each -> each.source() + each.file() + each.message().replaceAll("\\d+", ""))
            .sorted()
            .toList());
  }

  private static String fingerprintOwing(Collection<Touch> touches) {
    return Fingerprint.key(
        touches.stream()
            .filter(touch -> !touch.owesNothing())
            .map(Touch::judged)
            .sorted()
            .toList());
  }
}
