package dev.ironlint.gate;

import dev.ironlint.check.CheckRunner;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.gate.state.Debt;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Printable;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the results of one policy's checks into the answer, and says what they leave owed. */
record Ruling(HookContext hearing, Policy policy, List<Result> results) {
  static final String REQUIRED = "IronLint could not check this, and the check is required: ";

  private static final int MAX_WARNINGS = 10;

  /**
   * Logs the results and objects to what fails. At the stop, a check that cannot run is only the
   * person's to hear of.
   */
  void deliver(Event event, List<Path> files) {
    log(event, files);
    boolean atStop = hearing.event.moment() instanceof Moment.Stop;
    for (Result result : results) {
      if (result.outcome() instanceof Outcome.Blocked blocked) {
        hearing.answer.object(complaint(result, blocked.message()));
      } else if (result.outcome() instanceof Outcome.Broken broken) {
        String where = result.file() == null ? "the changed files" : name(result);
        hearing.answer.tellPersonOnce(
            result.check() + broken.reason(),
            "IronLint could not check "
                + Printable.line(where)
                + " with "
                + Printable.line(result.check())
                + ": "
                + broken.detail());
        if (!atStop && isRequired(result.check(), broken)) {
          hearing.answer.object(complaint(result, REQUIRED + broken.detail()));
        }
      }
    }
  }

  /** A change that a guard objects to is not logged as a pass, whatever the checks made of it. */
  private void log(Event event, List<Path> files) {
    Set<Path> refused = new HashSet<>();
    for (Complaint complaint : hearing.answer.complaints()) {
      if (GuardPanel.isGuard(complaint.source())) {
        refused.add(policy.root().resolve(complaint.file()));
      }
    }
    List<Path> others = files.stream().filter(file -> !refused.contains(file)).toList();
    List<Result> told =
        results.stream()
            .filter(
                result ->
                    !(refused.contains(result.file())
                        && result.outcome() instanceof Outcome.Passed))
            .toList();
    hearing.log(policy.root(), hearing.chronicle(policy).checked(event, others, told));
  }

  /** Deferred findings and warnings on one file, for the agent. */
  String note(Path file) {
    List<Complaint> deferred = new ArrayList<>();
    List<Complaint> warnings = new ArrayList<>();
    for (Result result : about(file)) {
      if (result.outcome() instanceof Outcome.Deferred(String message, List<Finding> _)) {
        deferred.add(complaint(result, message));
      } else if (result.outcome() instanceof Outcome.Passed(List<Finding> found)
          && !found.isEmpty()) {
        warnings.add(
            complaint(
                result,
                found.stream()
                    .limit(MAX_WARNINGS)
                    .map(each -> each.describe(policy.root()))
                    .collect(Collectors.joining("\n"))));
      }
    }
    String forNow =
        deferred.isEmpty()
            ? ""
            : "IronLint: fine for now, but this must be fixed before you finish.\n"
                + AgentMessages.list(deferred);
    return warnings.isEmpty()
        ? forNow
        : (forNow
                + "\nIronLint: new warnings, which do not block.\n"
                + AgentMessages.list(warnings))
            .strip();
  }

  /** What a file owes now: these results, and its earlier debts to whatever did not run. */
  List<Debt> debts(Path file, List<Debt> earlier) {
    List<Result> own = about(file);
    List<Debt> debts = new ArrayList<>(earlier);
    debts.removeIf(debt -> own.stream().anyMatch(result -> result.check().equals(debt.check())));
    own.forEach(result -> debt(result).ifPresent(debts::add));
    return debts;
  }

  List<Debt> allDebts() {
    return results.stream().flatMap(result -> debt(result).stream()).toList();
  }

  /** The results are in order of file. */
  private List<Result> about(Path file) {
    int from =
        Collections.binarySearch(
            results,
            new Result("", file, Outcome.Passed.CLEAN, Duration.ZERO),
            CheckRunner::byFile);
    while (from > 0 && file.equals(results.get(from - 1).file())) {
      from--;
    }
    return from < 0
        ? List.of()
        : results.subList(from, results.size()).stream()
            .takeWhile(result -> file.equals(result.file()))
            .toList();
  }

  private Optional<Debt> debt(Result result) {
    Debt.Kind kind =
        switch (result.outcome()) {
          case Outcome.Blocked _ -> Debt.Kind.LANDED;
          case Outcome.Deferred _ -> Debt.Kind.DEFERRED;
          case Outcome.Broken _ -> Debt.Kind.UNCHECKED;
          case Outcome.Passed _, Outcome.Listed _, Outcome.Skipped _ -> null;
        };
    return Optional.ofNullable(kind)
        .map(
            owed ->
                new Debt(
                    name(result),
                    result.check(),
                    owed,
                    hearing.chronicle(policy).excerpt(result.outcome().text())));
  }

  private boolean isRequired(String id, Outcome.Broken broken) {
    return hearing.isOxlintGuard()
        ? Set.of("no_config", "not_found", "not_executable").contains(broken.reason())
        : policy.checks().stream()
            .anyMatch(check -> check.id().equals(id) && hearing.failsClosed(check));
  }

  private Complaint complaint(Result result, String message) {
    return new Complaint(result.check(), name(result), message, "");
  }

  private String name(Result result) {
    return result.file() == null ? "" : RealPaths.relative(policy.root(), result.file());
  }
}
