package dev.ironlint.gate;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.Subject;
import dev.ironlint.check.Assignment;
import dev.ironlint.check.Conditions;
import dev.ironlint.check.ShellInputs;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.HeldChanges;
import dev.ironlint.gate.state.Touch;
import dev.ironlint.guard.Objection;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Problem;
import dev.ironlint.trust.Standing;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.CheckResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges what is on disk, after a call or at the stop, as far as it was not judged before. */
final class LandedChanges {
  /**
   * A touched file as it is now.
   *
   * @param change from before the call, where that is known, or else from the baseline
   * @param unjudged whether the guards and `write` checks have yet to see this content
   */
  private record Arrival(
      FileChange change, Touch touch, String fingerprint, boolean unjudged, Subject subject) {
    Path file() {
      return change.path();
    }
  }

  private final Hearing hearing;
  private final boolean atStop;

  LandedChanges(Hearing hearing) {
    this.hearing = hearing;
    atStop = hearing.event.moment() instanceof Moment.Stop;
  }

  /** Each change's "before" becomes the file's baseline if this is its first touch. */
  void judge(List<FileChange> changes) {
    Map<Path, FileChange> together = FileChange.byPath(changes);
    for (Docket<FileChange> docket : hearing.dockets(changes, FileChange::path)) {
      List<Arrival> arrivals = new ArrayList<>();
      for (FileChange change : docket.items()) {
        arrive(change, together, docket.root()).ifPresent(arrivals::add);
      }
      Map<Path, List<Debt>> guardDebts = hearGuards(docket.standing(), arrivals);
      Function<Arrival, List<Debt>> checkDebts =
          switch (docket.standing()) {
            case Standing.Trusted(TrustedPolicy trusted) ->
                runChecks(trusted, arrivals, guardDebts);
            case Standing.Unusable unusable ->
                arrival -> new UnusablePolicy(hearing, unusable).unchecked(arrival.file());
          };
      for (Arrival arrival : arrivals) {
        List<Debt> debts = new ArrayList<>(checkDebts.apply(arrival));
        debts.addAll(guardDebts.getOrDefault(arrival.file(), List.of()));
        save(arrival.touch(), arrival.fingerprint(), debts);
      }
    }
  }

  /**
   * Empty for a file that is as the agent found it: whatever is wrong with it is not the agent's.
   */
  private Optional<Arrival> arrive(FileChange change, Map<Path, FileChange> together, Path root) {
    Touch known =
        atStop
            ? hearing
                .ledger
                .touch(change.path())
                .orElseGet(() -> hearing.baselines.touch(change, together, root))
            : hearing.baselines.touch(change, together, root);
    String fingerprint = Fingerprint.of(change.after());
    boolean expected = fingerprint.equals(known.judged());
    // Content that is on record already stays with whichever subagent wrote it.
    Touch touch = expected ? known : known.by(hearing.event.subagent());
    Subject subject = hearing.baselines.subject(touch, change.afterOrEmpty(), true);
    boolean awaitsFollowUp = expected && !atStop && !fingerprint.equals(touch.followedUp());
    if (!awaitsFollowUp
        && touch.start().formerPath() == null
        && touch.start().existed() == (change.after() != null)
        && subject.baseline().get().equals(Optional.of(change.afterOrEmpty()))) {
      mend(touch);
      save(touch, fingerprint, List.of());
      return Optional.empty();
    }
    if (expected && !atStop) {
      hearing.answer.note(touch.note());
    }
    boolean unjudged =
        !expected || (atStop && !touch.owesNothing()) || touch.owes(UnusablePolicy.NAME::equals);
    return Optional.of(new Arrival(change, touch, fingerprint, unjudged, subject));
  }

  private Map<Path, List<Debt>> hearGuards(Standing standing, List<Arrival> arrivals) {
    GuardHearing guards = new GuardHearing(hearing, standing);
    arrivals.forEach(each -> guards.acceptIfAllowed(each.touch(), each.change().before()));
    List<FileChange> fresh =
        arrivals.stream()
            .filter(each -> !each.fingerprint().equals(each.touch().judged()))
            .map(Arrival::change)
            .toList();
    Set<Path> suspects =
        arrivals.stream()
            .filter(each -> each.touch().owes(GuardPanel::isGuard))
            .map(Arrival::file)
            .collect(Collectors.toSet());
    List<GuardHearing.Upheld> objections = guards.review(fresh, suspects);
    guards.voice(objections);
    Map<Path, List<Debt>> debts = new HashMap<>();
    for (GuardHearing.Upheld upheld : objections) {
      Objection objection = upheld.objection();
      Chronicle chronicle = guards.chronicle();
      debts
          .computeIfAbsent(objection.file(), _ -> new ArrayList<>())
          .add(
              new Debt(
                  chronicle.name(objection.file()),
                  objection.guard(),
                  Debt.Kind.LANDED,
                  chronicle.excerpt(objection.message())));
    }
    if (!objections.isEmpty()) {
      keepHeld(held -> held.hold(objections.stream().map(GuardHearing.Upheld::change).toList()));
    }
    arrivals.stream()
        .filter(each -> !debts.containsKey(each.file()))
        .forEach(each -> mend(each.touch()));
    return debts;
  }

  private Function<Arrival, List<Debt>> runChecks(
      TrustedPolicy trusted, List<Arrival> arrivals, Map<Path, List<Debt>> guardDebts) {
    Policy policy = trusted.policy();
    List<Arrival> present =
        arrivals.stream().filter(each -> each.change().after() != null).toList();
    List<Subject> unjudged = subjects(present, Arrival::unjudged);
    List<Subject> awaited =
        subjects(
            present,
            each -> !each.unjudged() && !each.fingerprint().equals(each.touch().followedUp()));
    Predicate<Check> afterWrite = Docket.on(Event.AFTER_WRITE);
    Predicate<Check> write = Docket.on(Event.WRITE);

    // A linter's run after the write covers its run before; a shell check may tell the two apart.
    List<Assignment> assignments =
        new ArrayList<>(
            Docket.assign(
                policy,
                write.and(
                    check -> !afterWrite.test(check) || check.method() instanceof Method.Shell),
                Event.WRITE,
                unjudged));
    assignments.addAll(Docket.assign(policy, afterWrite, Event.AFTER_WRITE, unjudged));
    for (Assignment each : Docket.assign(policy, afterWrite, Event.AFTER_WRITE, awaited)) {
      assignments.add(
          new Assignment(
              each.check(), each.event(), each.subjects(), write.test(each.check()), false));
    }
    if (atStop) {
      // Before the write, a check that opens $IRONLINT_FILE saw the old content.
      Predicate<Check> readsDisk =
          check ->
              check.method() instanceof Method.Shell shell
                  && ShellInputs.of(shell, trusted).namesRealFile();
      assignments.addAll(
          Docket.assign(
              policy,
              write.and(readsDisk),
              Event.WRITE,
              subjects(present, each -> !each.unjudged())));
    }
    Conditions conditions =
        new Conditions(
            policy.root(), !atStop, hearing.isOxlintGuard(), Map.of(), guardDebts.keySet());
    Ruling ruling = new Ruling(hearing, policy, hearing.run(trusted, assignments, conditions));
    if (!ruling.results().isEmpty()) {
      List<Path> files =
          ruling.results().stream()
              .map(CheckResult::file)
              .filter(Objects::nonNull)
              .distinct()
              .toList();
      ruling.deliver(atStop ? Event.STOP : Event.AFTER_WRITE, files);
    }
    return arrival -> {
      hearing.answer.note(atStop ? "" : ruling.note(arrival.file()));
      List<Debt> fresh = ruling.debts(arrival.file(), List.of());
      // What the `write` checks found in this same content still stands.
      return arrival.unjudged()
          ? fresh
          : Stream.concat(
                  arrival.touch().debts().stream()
                      .filter(debt -> !GuardPanel.isGuard(debt.check())),
                  fresh.stream())
              .distinct()
              .toList();
    };
  }

  private void save(Touch touch, String fingerprint, List<Debt> debts) {
    Touch landed = touch.landed(fingerprint, debts);
    if (!landed.equals(touch)) {
      hearing.ledger.save(landed);
    }
  }

  private void mend(Touch touch) {
    if (touch.owes(GuardPanel::isGuard)) {
      keepHeld(held -> held.mend(touch.file()));
    }
  }

  private void keepHeld(Consumer<HeldChanges> change) {
    try {
      if (!hearing.isOxlintGuard()) {
        change.accept(new HeldChanges(hearing.invocation.environment()));
      }
    } catch (Problem trouble) {
      hearing.stateTrouble(trouble);
    }
  }

  private static List<Subject> subjects(List<Arrival> arrivals, Predicate<Arrival> wanted) {
    return arrivals.stream().filter(wanted).map(Arrival::subject).toList();
  }
}
