package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.FileChange;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.gate.state.Debt;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.trust.TrustedPolicy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Judges what is on disk, after a call or at the stop, as far as it was not judged before. */
final class LandedChanges {
  private final HookContext hearing;
  private final LandedGuards guards;
  private final boolean atStop;

  /** When the files were as the changes' "before" has them. */
  private final long seenAt;

  LandedChanges(HookContext hearing, long seenAt) {
    this.seenAt = seenAt;
    this.hearing = hearing;
    guards = new LandedGuards(hearing);
    atStop = hearing.event.moment() instanceof Moment.Stop;
  }

  /** Each change's "before" becomes the file's baseline if this is its first touch. */
  void judge(List<FileChange> changes) {
    Map<Path, FileChange> together = FileChange.byPath(changes);
    List<PolicyGroup<Arrival>> dockets = new ArrayList<>();
    for (PolicyGroup<FileChange> docket : hearing.dockets(changes, FileChange::path)) {
      List<Arrival> arrivals = new ArrayList<>();
      for (FileChange change : docket.items()) {
        arrive(change, together, docket.root()).ifPresent(arrivals::add);
      }
      dockets.add(new PolicyGroup<>(docket.standing(), arrivals));
    }
    hearing.ledger.flush();
    for (PolicyGroup<Arrival> docket : dockets) {
      List<Arrival> arrivals = docket.items();
      Map<Path, List<Debt>> guardDebts = guards.hear(docket.standing(), arrivals);
      Function<Arrival, List<Debt>> checkDebts =
          switch (docket.standing()) {
            case PolicyStatus.Trusted(TrustedPolicy trusted) ->
                new LandedChecks(hearing, trusted, atStop).run(arrivals, guardDebts.keySet());
            case PolicyStatus.Unusable unusable ->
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
    TrackedFile known =
        atStop
            ? hearing
                .ledger
                .touch(change.path())
                .orElseGet(() -> hearing.baselines.touch(change, together, root, seenAt))
            : hearing.baselines.touch(change, together, root, seenAt);
    String fingerprint = Fingerprint.of(change.after());
    boolean expected = fingerprint.equals(known.judged());
    // Content that is on record already stays with whichever subagent wrote it.
    TrackedFile touch = expected ? known : known.by(hearing.event.subagent());
    ChangedFile subject = hearing.baselines.subject(touch, change.afterOrEmpty(), true);
    boolean awaitsFollowUp = expected && !atStop && !fingerprint.equals(touch.followedUp());
    if (!awaitsFollowUp
        && touch.start().formerPath() == null
        && touch.start().existed() == (change.after() != null)
        && subject.baseline().bytes().equals(change.afterOrEmpty())) {
      guards.mend(touch);
      save(touch, fingerprint, List.of());
      return Optional.empty();
    }
    // If the agent's time limit ends this hook, the stop must find the file, and as the agent's.
    if (touch.judged().isEmpty() || !touch.equals(known)) {
      hearing.ledger.save(touch);
    }
    if (expected && !atStop) {
      hearing.answer.note(touch.note());
    }
    boolean unjudged =
        !expected || (atStop && !touch.owesNothing()) || touch.owes(UnusablePolicy.NAME::equals);
    return Optional.of(new Arrival(change, touch, fingerprint, unjudged, subject));
  }

  private void save(TrackedFile touch, String fingerprint, List<Debt> debts) {
    TrackedFile landed = touch.landed(fingerprint, debts);
    if (!landed.equals(touch)) {
      hearing.ledger.save(landed);
    }
  }
}
