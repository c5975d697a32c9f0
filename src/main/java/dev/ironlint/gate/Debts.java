package dev.ironlint.gate;

import dev.ironlint.change.FileChange;
import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.gate.message.AgentMessages;
import dev.ironlint.gate.message.Excerpts;
import dev.ironlint.gate.message.LogEntries;
import dev.ironlint.gate.message.Notice;
import dev.ironlint.gate.message.Notices;
import dev.ironlint.gate.pipeline.PolicyLookup;
import dev.ironlint.gate.pipeline.PolicyVerdict;
import dev.ironlint.gate.state.ApprovedExceptions;
import dev.ironlint.gate.state.Baselines;
import dev.ironlint.gate.state.Debt;
import dev.ironlint.gate.state.HeldChanges;
import dev.ironlint.gate.state.RepeatedChanges;
import dev.ironlint.gate.state.SavedVersions;
import dev.ironlint.gate.state.StoredChange;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.gate.state.TrackedFile.Phase;
import dev.ironlint.gate.state.TrackedFile.Review;
import dev.ironlint.guard.self.SelfProtection;
import dev.ironlint.log.Log;
import dev.ironlint.log.LogEntry;
import dev.ironlint.os.Environment;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Problem;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Source;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Stores what verdicts leave behind: the files' debts, the log, the ids of refused changes, and the
 * changes that the commit hook must refuse.
 *
 * @param actor null where nothing is logged or held
 * @param offers whether a refused change is noted for `ironlint allow`
 */
record Debts(
    Baselines baselines,
    LogEntry.@Nullable Actor actor,
    boolean offers,
    PolicyLookup policies,
    Optional<PolicyStatus> sessionPolicy,
    Environment environment) {
  /**
   * Logs the verdicts, and notes each change that a guard objects to, so that it can be allowed.
   */
  List<Notice> publish(List<PolicyVerdict> verdicts, Event event) {
    List<Notice> notices = new ArrayList<>();
    for (PolicyVerdict verdict : verdicts) {
      ApprovedExceptions exceptions = new ApprovedExceptions(environment);
      List<Result> objections = verdict.results().stream().filter(Result::isObjection).toList();
      if (offers && !objections.isEmpty()) {
        storing(
            () -> {
              objections.forEach(
                  each ->
                      exceptions.offer(
                          Objects.requireNonNull(each.change()),
                          verdict.policy().root(),
                          each.outcome().text()));
              exceptions.dropOldOffers();
            });
      }
      notices.addAll(log(verdict, entries -> entries.ofHook(event)));
    }
    return notices;
  }

  /** A file outside any project is logged in the session's. */
  List<Notice> log(PolicyVerdict verdict, Function<LogEntries, List<LogEntry>> entries) {
    Optional<PolicyStatus> project =
        policies.governing(verdict.policy().root()).or(() -> sessionPolicy);
    try {
      List<LogEntry> lines =
          actor == null || project.isEmpty()
              ? List.of()
              : entries.apply(new LogEntries(verdict, actor, environment));
      if (!lines.isEmpty()) {
        Log.append(RealPaths.parent(project.orElseThrow().file()), lines);
      }
      return List.of();
    } catch (Problem unwritable) {
      return List.of(Notices.logTrouble(unwritable));
    }
  }

  /** The person's yes in the agent's prompt counts as `ironlint allow`. */
  List<Notice> grantAnswered(String call) {
    List<Notice> notices = new ArrayList<>();
    storing(
        () -> {
          for (ApprovedExceptions.Refused granted :
              new RepeatedChanges(baselines.turn().folder(), environment).grantAnswered(call)) {
            PolicyVerdict where =
                new PolicyVerdict(
                    Policy.guardsOnly(granted.root().resolve(Policy.FILE_NAME)),
                    List.of(),
                    List.of(),
                    List.of());
            notices.addAll(
                log(
                    where,
                    _ ->
                        List.of(
                            new LogEntry.ExceptionGranted(
                                Instant.now(), granted.id(), where.nameOf(granted.file())))));
          }
        });
    return notices;
  }

  /**
   * Whether to ask the person. Only what guards other than self-protection refuse is theirs to say
   * yes to.
   */
  boolean asksAbout(
      List<PolicyVerdict> verdicts,
      List<AgentMessages.Failure> failures,
      ToolCall call,
      AgentEvent event) {
    if (actor == null
        || !failures.stream()
            .allMatch(
                each ->
                    !each.allowId().isEmpty() && !each.source().id().equals(SelfProtection.NAME))) {
      return false;
    }
    List<FileChange> refused =
        verdicts.stream()
            .flatMap(verdict -> verdict.results().stream())
            .filter(result -> result.outcome() instanceof Outcome.Blocked)
            .map(Result::change)
            .filter(Objects::nonNull)
            .toList();
    try {
      return new RepeatedChanges(baselines.turn().folder(), environment)
          .shouldAsk(refused, call.id(), event::asksAPerson);
    } catch (Problem unwritable) {
      baselines.turn().troubles().add(unwritable);
      return false;
    }
  }

  /** For an edit that may land: its debts, and its earlier ones to whatever did not run. */
  void approve(
      TrackedFile tracked,
      String fingerprint,
      PolicyVerdict verdict,
      List<Result> results,
      String note) {
    List<Debt> debts = new ArrayList<>(tracked.debts());
    debts.removeIf(
        debt ->
            !debt.isGuards()
                && results.stream().anyMatch(result -> result.source().equals(debt.source())));
    debts.addAll(of(results, verdict, new Excerpts(verdict, environment)));
    Review review =
        new Review(
            fingerprint,
            tracked.review().followedUp(),
            debts.stream().distinct().toList(),
            note,
            List.of());
    baselines
        .turn()
        .save(withAllowed(tracked, results).with(review).in(Phase.EDIT_EXPECTED).guessed(false));
  }

  /** Keeps the baseline, in case the edit lands all the same. */
  void refuse(TrackedFile tracked, List<Result> results) {
    List<String> refusedBy =
        results.stream()
            .filter(result -> result.outcome() instanceof Outcome.Blocked)
            .map(Result::check)
            .toList();
    Review was = tracked.review();
    baselines
        .turn()
        .save(
            tracked
                .with(new Review(was.judged(), was.followedUp(), was.debts(), "", refusedBy))
                .in(Phase.EDIT_EXPECTED));
  }

  /**
   * For files on disk. Returns their records as they now are.
   *
   * @param verdicts on those of them that are changed
   */
  List<TrackedFile> settle(
      Collection<TrackedFile> files, List<PolicyVerdict> verdicts, boolean atStop) {
    Map<Path, List<Result>> results = new HashMap<>();
    Map<Path, List<Debt>> owed = new HashMap<>();
    List<FileChange> held = new ArrayList<>();
    for (PolicyVerdict verdict : verdicts) {
      Excerpts excerpts = new Excerpts(verdict, environment);
      byFile(verdict)
          .forEach(
              (file, each) -> {
                results.put(file, each);
                owed.put(
                    file,
                    of(
                        each.stream().filter(result -> !isOnlyOnSets(result, verdict)).toList(),
                        verdict,
                        excerpts));
              });
      verdict.results().stream()
          .filter(Result::isObjection)
          .map(Result::change)
          .filter(Objects::nonNull)
          .forEach(held::add);
    }
    List<TrackedFile> settled = new ArrayList<>();
    for (TrackedFile tracked : files) {
      List<Debt> debts = new ArrayList<>();
      // In mid-turn, what the `write` checks found in this same content still stands.
      if (tracked.isChanged() && tracked.isJudged() && !atStop) {
        tracked.debts().stream().filter(debt -> !debt.isGuards()).forEach(debts::add);
      }
      debts.addAll(owed.getOrDefault(tracked.file(), List.of()));
      List<String> refusedBy =
          debts.stream().map(Debt::check).anyMatch(tracked.review().refusedBy()::contains)
              ? List.of()
              : tracked.review().refusedBy();
      String seen = tracked.versions().seen().fingerprint();
      TrackedFile now =
          withAllowed(tracked, results.getOrDefault(tracked.file(), List.of()))
              .with(new Review(seen, seen, debts.stream().distinct().toList(), "", refusedBy));
      if (tracked.owesAGuard() && !now.owesAGuard()) {
        keepHeld(changes -> changes.release(now.file(), seen));
      }
      if (!baselines.turn().tracked(now.file()).equals(Optional.of(now))) {
        baselines.turn().save(now);
      }
      settled.add(now);
    }
    if (!held.isEmpty()) {
      keepHeld(changes -> changes.hold(held));
    }
    return settled;
  }

  /** What a call wrote only into a commit or a stash is owed when git brings it back. */
  void store(List<FileChange> offDisk, List<PolicyVerdict> verdicts) {
    for (PolicyVerdict verdict : verdicts) {
      Map<Path, List<Result>> results = byFile(verdict);
      for (FileChange change :
          offDisk.stream()
              .filter(
                  each ->
                      policies
                          .rootOf(each.path())
                          .filter(verdict.policy().root()::equals)
                          .isPresent())
              .toList()) {
        Path file = change.path();
        List<Debt> debts =
            of(results.getOrDefault(file, List.of()), verdict, new Excerpts(verdict, environment));
        SavedVersions versions = baselines.versions();
        baselines
            .turn()
            .keep(
                new StoredChange(
                    file,
                    verdict.policy().root(),
                    versions.save(file, change.before()),
                    versions.save(file, change.after()),
                    null,
                    debts,
                    !debts.isEmpty()));
      }
    }
  }

  /** What the `stop` checks leave owed, by the root of their policy. No one file answers for it. */
  Map<String, List<Debt>> ofSets(List<PolicyVerdict> verdicts, Set<Path> changed) {
    Map<String, List<Debt>> owed = new TreeMap<>();
    for (PolicyVerdict verdict : verdicts) {
      List<Result> onSets =
          verdict.results().stream()
              .filter(
                  result ->
                      result.source() instanceof Source.Check
                          && (isOnlyOnSets(result, verdict) || !changed.contains(result.file())))
              .toList();
      owed.put(
          verdict.policy().root().toString(),
          of(onSets, verdict, new Excerpts(verdict, environment)));
    }
    owed.values().removeIf(List::isEmpty);
    return owed;
  }

  static Map<Path, List<Result>> byFile(PolicyVerdict verdict) {
    Map<Path, List<Result>> byFile = new HashMap<>();
    for (Result result : verdict.results()) {
      if (result.file() != null) {
        byFile.computeIfAbsent(result.file(), _ -> new ArrayList<>(2)).add(result);
      }
    }
    return byFile;
  }

  private static boolean isOnlyOnSets(Result result, PolicyVerdict verdict) {
    return result.source() instanceof Source.Check(String id)
        && !(result.outcome() instanceof Outcome.Passed)
        && verdict.policy().checks().stream()
            .anyMatch(
                check ->
                    check.id().equals(id) && check.events().stream().allMatch(Event::takesSet));
  }

  /** From then on the guards compare with what the person allowed. */
  private TrackedFile withAllowed(TrackedFile tracked, List<Result> results) {
    for (Result result : results) {
      if (result.change() != null && result.outcome().equals(Outcome.Skipped.ALLOWED)) {
        return tracked.allowing(baselines.versions().save(tracked.file(), result.change().after()));
      }
    }
    return tracked;
  }

  private static List<Debt> of(List<Result> results, PolicyVerdict verdict, Excerpts excerpts) {
    List<Debt> debts = new ArrayList<>();
    for (Result result : results) {
      Debt.Kind kind =
          switch (result.outcome()) {
            case Outcome.Blocked _ -> Debt.Kind.LANDED;
            case Outcome.Deferred _ -> Debt.Kind.DEFERRED;
            case Outcome.Broken _ -> Debt.Kind.UNCHECKED;
            case Outcome.Passed _, Outcome.Listed _, Outcome.Skipped _ -> null;
          };
      if (kind != null) {
        debts.add(
            new Debt(verdict.nameOf(result.file()), result.source(), kind, excerpts.of(result)));
      }
    }
    return debts;
  }

  private void keepHeld(Consumer<HeldChanges> change) {
    if (actor != null) {
      storing(() -> change.accept(new HeldChanges(environment)));
    }
  }

  private void storing(Runnable write) {
    try {
      write.run();
    } catch (Problem unwritable) {
      baselines.turn().troubles().add(unwritable);
    }
  }
}
