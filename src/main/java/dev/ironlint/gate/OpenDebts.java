package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.check.CheckRunner;
import dev.ironlint.gate.pipeline.CheckPlan;
import dev.ironlint.gate.pipeline.Pipeline;
import dev.ironlint.gate.pipeline.PolicyLookup;
import dev.ironlint.gate.pipeline.PolicyVerdict;
import dev.ironlint.gate.pipeline.ProjectPolicies;
import dev.ironlint.gate.pipeline.Stage;
import dev.ironlint.gate.state.ApprovedExceptions;
import dev.ironlint.gate.state.Baselines;
import dev.ironlint.gate.state.Debt;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.StopAttempts;
import dev.ironlint.gate.state.StoredChange;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.gate.state.TurnWork;
import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Profile;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What agents have left open at or below a directory. A person may have mended or allowed a change
 * since, so the guards are asked again, and so are the checks if a file has changed.
 */
public record OpenDebts(Path root, Caches caches, Invocation invocation) {
  /** No check has this id, and a plan without any would run them all. */
  private static final String NO_CHECK = "";

  public enum Standing {
    OWED,
    GIVEN_UP,
    /** In a stash, another branch or a removed worktree. */
    OFF_DISK,
    UNCHECKED
  }

  /**
   * One debt.
   *
   * @param file null for a check on a set
   * @param allowId empty unless a person can let the change through
   */
  public record OpenDebt(
      Standing standing,
      String agent,
      String session,
      String source,
      @Nullable Path file,
      String excerpt,
      String allowId) {}

  /**
   * A debt as it was stored.
   *
   * @param onSet whether any failure of its check keeps it open, in whatever file
   */
  private record Noted(Path policyRoot, Debt debt, Standing standing, boolean onSet) {
    @Nullable Path file() {
      return debt.file().isEmpty() ? null : policyRoot.resolve(debt.file()).normalize();
    }
  }

  /**
   * @throws Problem if a session's records cannot be read, since they may hide a debt
   */
  public List<OpenDebt> find() {
    List<OpenDebt> open = new ArrayList<>();
    for (TurnState session : TurnState.all(Profile.PROJECT, invocation.environment())) {
      if (session.owner().isPresent()) {
        session.authors().forEach(author -> open.addAll(of(author)));
      }
      if (!session.troubles().isEmpty()) {
        throw new Problem(
            Problem.describe(session.troubles().getFirst())
                + ", so what is owed is not known. Remove it if that session is over.");
      }
    }
    return open.stream().distinct().toList();
  }

  private List<OpenDebt> of(TurnState author) {
    Map<Path, TrackedFile> records = new LinkedHashMap<>();
    author.tracked().stream()
        .filter(each -> each.root().startsWith(root))
        .forEach(each -> records.put(each.file(), each));
    List<Noted> noted = noted(author, records.values());
    List<OpenDebt> open =
        new ArrayList<>(noted.isEmpty() ? List.of() : stillOpen(author, records, noted));
    Baselines baselines =
        Baselines.of(
            author,
            Profile.PROJECT,
            new ProjectPolicies(caches.policies(), invocation),
            invocation);
    for (List<StoredChange> changes : author.stored().values()) {
      for (StoredChange stored : changes) {
        if (stored.away() && stored.root().startsWith(root) && baselines.canComeBack(stored)) {
          stored
              .debts()
              .forEach(
                  debt ->
                      open.add(
                          describe(
                              author,
                              new Noted(stored.root(), debt, Standing.OFF_DISK, false),
                              "")));
        }
      }
    }
    return open;
  }

  private List<Noted> noted(TurnState author, Collection<TrackedFile> records) {
    StopAttempts attempts = author.stopAttempts();
    List<Noted> noted = new ArrayList<>();
    for (TrackedFile tracked : records) {
      boolean left = attempts.wasLetGo() && tracked.phase() == TrackedFile.Phase.PAST_ITS_TURN;
      tracked
          .debts()
          .forEach(debt -> noted.add(new Noted(tracked.root(), debt, standing(debt, left), false)));
    }
    attempts
        .owed()
        .forEach(
            (place, debts) -> {
              if (Path.of(place).startsWith(root)) {
                debts.forEach(
                    debt ->
                        noted.add(
                            new Noted(
                                Path.of(place), debt, standing(debt, attempts.wasLetGo()), true)));
              }
            });
    return noted;
  }

  private static Standing standing(Debt debt, boolean left) {
    return debt.kind() == Debt.Kind.UNCHECKED
        ? Standing.UNCHECKED
        : left ? Standing.GIVEN_UP : Standing.OWED;
  }

  private List<OpenDebt> stillOpen(
      TurnState author, Map<Path, TrackedFile> records, List<Noted> noted) {
    PolicyLookup policies = new ProjectPolicies(caches.policies(), invocation);
    Baselines baselines = Baselines.of(author, Profile.PROJECT, policies, invocation);
    boolean changed = false;
    List<ChangedFile> files = new ArrayList<>();
    for (TrackedFile tracked : baselines.readable(List.copyOf(records.values()))) {
      Bytes content = Disk.read(tracked.file()).orElse(null);
      boolean same = tracked.review().judged().equals(Fingerprint.of(content));
      changed |= !same;
      if (tracked.versions().movedFrom() != null
          ? content != null
          : !tracked.versions().baseline().is(content)) {
        files.add(baselines.changed(tracked, Content.UNKNOWN, Content.of(content), true));
      }
    }
    Set<String> checks = new HashSet<>(Set.of(NO_CHECK));
    if (changed) {
      noted.stream()
          .filter(each -> each.debt().source() instanceof Source.Check)
          .forEach(each -> checks.add(each.debt().check()));
    }
    // Without the records' reviews, no check takes its earlier look for granted.
    records.replaceAll((_, tracked) -> tracked.with(TrackedFile.Review.of("", tracked.debts())));
    List<PolicyVerdict> verdicts =
        new Pipeline(
                policies,
                new CheckPlan(checks, false, null, false),
                caches.linters(),
                CheckRunner.Progress.NONE,
                null,
                invocation)
            .run(Stage.STOP, files, TurnWork.of(baselines, records, true, false));
    List<OpenDebt> open = new ArrayList<>();
    for (Noted each : noted) {
      List<Result> results =
          verdicts.stream()
              .filter(verdict -> verdict.policy().root().equals(each.policyRoot()))
              .flatMap(verdict -> verdict.results().stream())
              .toList();
      boolean judgedAgain =
          each.debt().isGuards()
              || (checks.contains(each.debt().check())
                  && results.stream()
                      .noneMatch(result -> result.source() instanceof Source.Policy));
      if (!judgedAgain) {
        open.add(describe(author, each, ""));
        continue;
      }
      results.stream()
          .filter(result -> result.source().equals(each.debt().source()))
          .filter(result -> each.onSet() || Objects.equals(result.file(), each.file()))
          .filter(
              result ->
                  result.outcome() instanceof Outcome.Blocked
                      || result.outcome() instanceof Outcome.Deferred
                      || result.outcome() instanceof Outcome.Broken)
          .findFirst()
          .ifPresent(result -> open.add(describe(author, each, offer(result, each.policyRoot()))));
    }
    return open;
  }

  private String offer(Result result, Path policyRoot) {
    return result.change() == null
        ? ""
        : new ApprovedExceptions(invocation.environment())
            .offer(result.change(), policyRoot, result.outcome().text());
  }

  private static OpenDebt describe(TurnState author, Noted noted, String allowId) {
    Json owner = author.owner().orElse(Json.object());
    return new OpenDebt(
        noted.standing(),
        owner.string("agent"),
        owner.string("session"),
        noted.debt().check(),
        noted.file(),
        noted.debt().excerpt(),
        allowId);
  }
}
