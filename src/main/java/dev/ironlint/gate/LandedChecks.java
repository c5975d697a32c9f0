package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.check.CheckJob;
import dev.ironlint.check.RunContext;
import dev.ironlint.gate.state.Debt;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Runs the `write` and `after-write` checks that have yet to see what has landed. */
record LandedChecks(HookContext hearing, TrustedPolicy trusted, boolean atStop) {
  /**
   * Returns what each arrival then owes the checks.
   *
   * @param unapproved files that a guard objects to
   */
  Function<Arrival, List<Debt>> run(List<Arrival> arrivals, Set<Path> unapproved) {
    Policy policy = trusted.policy();
    RunContext conditions =
        new RunContext(
            trusted, policy.root(), !atStop, Map.of(), unapproved, List::of, hearing.invocation);
    Ruling ruling =
        new Ruling(hearing, policy, hearing.run(trusted, assignments(arrivals), conditions));
    if (!ruling.results().isEmpty()) {
      List<Path> files =
          ruling.results().stream().map(Result::file).filter(Objects::nonNull).distinct().toList();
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

  private List<CheckJob> assignments(List<Arrival> arrivals) {
    Policy policy = trusted.policy();
    List<Arrival> present =
        arrivals.stream().filter(each -> each.change().after() != null).toList();
    List<ChangedFile> unjudged = subjects(present, Arrival::unjudged);
    List<ChangedFile> awaited =
        subjects(
            present,
            each -> !each.unjudged() && !each.fingerprint().equals(each.touch().followedUp()));
    Predicate<Check> afterWrite = PolicyGroup.on(Event.AFTER_WRITE);
    Predicate<Check> write = PolicyGroup.on(Event.WRITE);

    // A linter's run after the write covers its run before; a shell check may tell the two apart.
    List<CheckJob> assignments =
        new ArrayList<>(
            PolicyGroup.assign(
                policy,
                write.and(
                    check -> !afterWrite.test(check) || check.method() instanceof Method.Shell),
                Event.WRITE,
                unjudged));
    assignments.addAll(PolicyGroup.assign(policy, afterWrite, Event.AFTER_WRITE, unjudged));
    for (CheckJob each : PolicyGroup.assign(policy, afterWrite, Event.AFTER_WRITE, awaited)) {
      assignments.add(
          new CheckJob(
              each.check(), each.event(), each.subjects(), write.test(each.check()), false));
    }
    if (atStop) {
      // Before the write, a check that opens $IRONLINT_FILE saw the old content.
      Predicate<Check> readsDisk =
          check ->
              check.method() instanceof Method.Shell shell
                  && trusted.inputsOf(shell).namesRealFile();
      boolean pasted = PasteWatch.sawOne(hearing.ledger);
      Predicate<Check> followsPastes = check -> pasted && !(check.method() instanceof Method.Shell);
      assignments.addAll(
          PolicyGroup.assign(
              policy,
              write.and(readsDisk.or(followsPastes)),
              Event.WRITE,
              subjects(present, each -> !each.unjudged())));
    }
    return assignments;
  }

  private static List<ChangedFile> subjects(List<Arrival> arrivals, Predicate<Arrival> wanted) {
    return arrivals.stream().filter(wanted).map(Arrival::subject).toList();
  }
}
