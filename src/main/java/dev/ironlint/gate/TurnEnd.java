package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.FileChange;
import dev.ironlint.check.CheckJob;
import dev.ironlint.check.RunContext;
import dev.ironlint.gate.state.Debt;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.StopAttempts;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.guard.suppression.SuppressionGuard;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Printable;
import dev.ironlint.trust.PolicyStatus;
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
record TurnEnd(HookContext hearing) {
  void judge() {
    String subagent = hearing.event.subagent();
    new CommandWatcher(hearing).catchUp();
    List<FileChange> changes = new TurnFiles(hearing).changes();
    new LandedChanges(hearing, 0).judge(changes);
    Map<Path, TrackedFile> touches = new HashMap<>();
    hearing.ledger.touches().forEach(touch -> touches.put(touch.file(), touch));
    List<PolicyGroup<FileChange>> dockets =
        hearing.dockets(
            changes.stream()
                .filter(change -> isChanged(change, touches.get(change.path())))
                .toList(),
            FileChange::path);
    // Checks that could not run, or failed, on a whole set.
    Map<String, List<Debt>> owedBySets = new TreeMap<>();
    for (PolicyGroup<FileChange> docket : dockets) {
      if (docket.standing() instanceof PolicyStatus.Trusted(TrustedPolicy trusted)) {
        owedBySets.put(docket.root().toString(), runStopChecks(trusted, docket.items(), touches));
      }
    }
    owedBySets.values().removeIf(List::isEmpty);
    new HookSettingsWatch(hearing).compare();
    StopAttempts returns = new StopAttempts(List.of(), 0, 0, "", owedBySets);
    List<Complaint> failures = hearing.answer.complaints();
    if (!failures.isEmpty()) {
      String state = fingerprint(failures);
      String work = fingerprintOwing(touches.values());
      StopAttempts last = hearing.ledger.returns(subagent);
      StopAttempts earlier = last.unlessReworked(work);
      boolean oldNews = last.wasLetGo() && failOnlyFromEarlierTurns(touches.values(), owedBySets);
      if (!oldNews && !earlier.letsGo(state)) {
        hearing.ledger.saveReturns(subagent, earlier.sentBack(state, owedBySets));
        return;
      }
      returns = StopAttempts.letGo(state, work, owedBySets);
      hearing.answer.relent();
    }
    if (subagent.isEmpty()) {
      dockets.forEach(docket -> listSuppressions(docket, touches));
      carryOver(touches.values(), returns);
    } else {
      hearing.ledger.saveReturns(subagent, returns);
    }
  }

  private static boolean isChanged(FileChange change, @Nullable TrackedFile touch) {
    return touch != null
        && (!Objects.equals(change.before(), change.after())
            || (change.after() != null && touch.start().formerPath() != null));
  }

  private List<Debt> runStopChecks(
      TrustedPolicy trusted, List<FileChange> changes, Map<Path, TrackedFile> touches) {
    Policy policy = trusted.policy();
    List<ChangedFile> subjects =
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
            .map(TrackedFile::file)
            .collect(Collectors.toSet());
    RunContext conditions =
        new RunContext(
            trusted, policy.root(), false, Map.of(), unapproved, List::of, hearing.invocation);
    List<CheckJob> assignments =
        PolicyGroup.assign(policy, PolicyGroup.on(Event.STOP), Event.STOP, subjects);
    Ruling ruling = new Ruling(hearing, policy, hearing.run(trusted, assignments, conditions));
    ruling.deliver(Event.STOP, changes.stream().map(FileChange::path).toList());
    return ruling.allDebts();
  }

  private void listSuppressions(PolicyGroup<FileChange> docket, Map<Path, TrackedFile> touches) {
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
  private void carryOver(Collection<TrackedFile> touches, StopAttempts returns) {
    List<TrackedFile> needed =
        touches.stream()
            .filter(touch -> !touch.owesNothing() || !returns.owed().isEmpty())
            .toList();
    hearing.ledger.close(needed);
    if (!needed.isEmpty()) {
      hearing.ledger.saveReturns("", returns);
    }
  }

  private static boolean failOnlyFromEarlierTurns(
      Collection<TrackedFile> touches, Map<String, List<Debt>> owedBySets) {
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

  private static String fingerprintOwing(Collection<TrackedFile> touches) {
    return Fingerprint.key(
        touches.stream()
            .filter(touch -> !touch.owesNothing())
            .map(TrackedFile::judged)
            .sorted()
            .toList());
  }
}
