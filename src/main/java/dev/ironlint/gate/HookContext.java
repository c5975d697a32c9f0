package dev.ironlint.gate;

import dev.ironlint.check.CheckJob;
import dev.ironlint.check.CheckRunner;
import dev.ironlint.check.RunContext;
import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.gate.tree.ReadLimit;
import dev.ironlint.log.Log;
import dev.ironlint.log.LogEntry;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One hook call in progress: whom it is for, the rules and records that apply, and the answer so
 * far.
 */
final class HookContext {
  final AgentEvent event;
  final Invocation invocation;
  final Caches caches;
  final PolicyLookup rulebook;
  final AgentMessages answer;
  final TurnState ledger;
  final Baselines baselines;

  /** Why no check can run, if that is so. */
  private final @Nullable String outage;

  HookContext(
      AgentEvent event,
      PolicyLookup rulebook,
      Caches caches,
      Invocation invocation,
      @Nullable String outage) {
    this.outage = outage;
    this.event = event;
    this.invocation = invocation;
    this.caches = caches;
    this.rulebook = rulebook;
    answer = new AgentMessages();
    ledger = TurnState.of(event, rulebook.name(), invocation.environment(), this::stateTrouble);
    baselines = new Baselines(ledger, invocation);
  }

  boolean isOxlintGuard() {
    return rulebook instanceof OxlintGuardRules;
  }

  /** Whether something that could not be checked is refused. */
  boolean failsClosed(Check check) {
    return check.blocksOnError() || Gate.failsClosed(invocation.environment());
  }

  Optional<PolicyStatus> governingFile(Path file) {
    return rulebook.governing(RealPaths.parent(file));
  }

  /** The policy of the place where the agent works, or else where it was started. */
  Optional<PolicyStatus> governingSession() {
    return rulebook
        .governing(event.directory())
        .or(
            () ->
                invocation
                    .environment()
                    .get("CLAUDE_PROJECT_DIR")
                    .map(invocation::resolve)
                    .flatMap(rulebook::governing));
  }

  /** Sorts things by the policy that governs their file, and leaves out those that have none. */
  <T> List<PolicyGroup<T>> dockets(Collection<T> items, Function<T, Path> file) {
    return PolicyGroup.sort(items, item -> governingFile(file.apply(item)));
  }

  /** The other sessions' ledgers, for reading. */
  List<TurnState> otherLedgers() {
    return TurnState.all(rulebook.name(), invocation.environment()).stream()
        .filter(other -> !other.directory().equals(ledger.directory()))
        .toList();
  }

  /** For a file that cannot be read, if any check covers it. */
  void tellOfUnread(Path file) {
    if (governingFile(file).orElse(null) instanceof PolicyStatus.Trusted(TrustedPolicy trusted)) {
      String name = RealPaths.relative(trusted.policy().root(), file);
      if (trusted.policy().checks().stream().anyMatch(check -> check.scope().covers(name))) {
        answer.tellPerson(
            "IronLint could not check "
                + Printable.line(name)
                + (Files.exists(file)
                    ? ": it is over the limit of 256 MiB."
                    : ": its name is not valid UTF-8."));
      }
    }
  }

  /** For the files that are past the {@link ReadLimit}. */
  void tellOfLeftOut(Collection<Path> files) {
    for (PolicyGroup<Path> docket : dockets(files, file -> file)) {
      answer.tellPerson(
          "IronLint could not check "
              + docket.items().size()
              + " of the changed files, such as "
              + Printable.line(RealPaths.relative(docket.root(), docket.items().getFirst()))
              + ": it leaves out the largest where a change is over the limit of 512 MiB. Run `ironlint check`.");
    }
  }

  List<Result> run(TrustedPolicy trusted, List<CheckJob> assignments, RunContext conditions) {
    if (assignments.isEmpty()) {
      return List.of();
    }
    if (outage != null) {
      return CheckRunner.notRun(assignments, new Outcome.Broken(null, "server_lost", outage));
    }
    PasteWatch pastes = new PasteWatch(this);
    CheckRunner runner =
        new CheckRunner(
            new RunContext(
                trusted,
                conditions.root(),
                conditions.midWork(),
                conditions.variables(),
                conditions.unapproved(),
                pastes::sources,
                invocation),
            caches.linters());
    List<Result> results = runner.run(assignments, CheckRunner.Progress.NONE);
    runner.remarks().forEach(answer::tellPerson);
    pastes.note(results);
    return results;
  }

  LogEntries chronicle(Policy policy) {
    return new LogEntries(
        policy, new LogEntry.Actor(event.agent().id(), event.session()), invocation.environment());
  }

  void log(Path root, List<LogEntry> entries) {
    try {
      if (!isOxlintGuard() && !event.isProbe() && !entries.isEmpty()) {
        Log.append(root, entries);
      }
    } catch (Problem unwritable) {
      answer.tellPerson("IronLint could not write its log: " + Problem.describe(unwritable));
    }
  }

  void stateTrouble(Problem trouble) {
    answer.tellPersonOnce(
        "state",
        "IronLint could not keep track of this turn, so it could not check everything that is owed: "
            + Problem.describe(trouble)
            + ". Run `ironlint check` when the agent is done.");
  }
}
