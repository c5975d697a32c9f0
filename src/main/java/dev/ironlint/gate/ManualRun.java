package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.check.CheckRunner;
import dev.ironlint.check.TimeoutVariable;
import dev.ironlint.gate.message.AgentMessages;
import dev.ironlint.gate.message.LogEntries;
import dev.ironlint.gate.message.Notices;
import dev.ironlint.gate.pipeline.CheckPlan;
import dev.ironlint.gate.pipeline.EarlierWork;
import dev.ironlint.gate.pipeline.Layout;
import dev.ironlint.gate.pipeline.Pipeline;
import dev.ironlint.gate.pipeline.PolicyLookup;
import dev.ironlint.gate.pipeline.PolicyVerdict;
import dev.ironlint.gate.pipeline.ProjectPolicies;
import dev.ironlint.gate.pipeline.ProposedManifest;
import dev.ironlint.gate.pipeline.Stage;
import dev.ironlint.gate.source.Selection;
import dev.ironlint.gate.source.Staged;
import dev.ironlint.gate.state.ApprovedExceptions;
import dev.ironlint.git.Git;
import dev.ironlint.log.Log;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Event;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A person's or CI's run of the checks, on files that they chose. Nothing is deferred. */
public final class ManualRun {
  private final @Nullable Path config;
  private final CheckPlan plan;
  private final Caches caches;
  private final Invocation invocation;
  private final CheckRunner.Progress progress;
  private final ProjectPolicies projects;
  private final long start = System.nanoTime();
  private final Set<String> knownChecks = new TreeSet<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final List<Result> results = new ArrayList<>();

  /**
   * With a {@code config}, that one policy judges every file. Without, each file's nearest does.
   */
  public ManualRun(
      @Nullable Path config,
      CheckPlan plan,
      Caches caches,
      Invocation invocation,
      CheckRunner.Progress progress) {
    this.config = config;
    this.plan = plan;
    this.caches = caches;
    this.invocation = invocation;
    this.progress = progress;
    projects = new ProjectPolicies(caches.policies(), invocation);
    TimeoutVariable.notice(invocation.environment()).ifPresent(warnings::add);
  }

  /** The policy for a directory: the one that was named, or else the nearest. */
  public Optional<PolicyStatus> governing(Path directory) {
    return config == null
        ? projects.governing(directory)
        : Optional.of(caches.policies().statusOf(config, invocation));
  }

  /** One file at one event, with a result for every check, skipped ones too. */
  public void checkFile(TrustedPolicy trusted, ChangedFile file, Event event) {
    // A check may call `ironlint check` for the patch that it is judging.
    Map<String, String> inherited =
        invocation
            .environment()
            .get(ProposedManifest.VARIABLE)
            .map(path -> Map.of(ProposedManifest.VARIABLE, path))
            .orElse(Map.of());
    EarlierWork alone =
        new EarlierWork() {
          @Override
          public Map<String, String> variables() {
            return inherited;
          }
        };
    judge(
        Stage.SWEEP,
        plan.at(event, true),
        _ -> Optional.of(new PolicyStatus.Trusted(trusted)),
        List.of(file),
        alone);
  }

  /** Files at one event, each under its own policy. */
  public void checkFiles(List<ChangedFile> files, Event event) {
    judge(Stage.SWEEP, plan.at(event, false), this::governing, files, new EarlierWork.None());
  }

  /** A sweep, or a branch's changes. */
  public void checkAll(Path top, Selection selection) {
    judge(
        Stage.SWEEP,
        plan,
        below(top, directory -> projects.governingBelow(top, directory)),
        selection.changed(),
        selection);
  }

  /** Judges git's index, and the guards' objections to what it holds. */
  public void checkStaged(Git git) {
    Staged staged = Staged.read(git, invocation);
    // Asking in every directory also finds a nested policy that has vanished.
    judge(Stage.COMMIT, plan, below(git.repository().top(), projects), staged.files(), staged);
  }

  /** Fails if an id that the caller asked for is in none of the policies met. */
  public Verdict verdict() {
    for (String id : plan.ids()) {
      if (!knownChecks.contains(id)) {
        throw new Problem(
            "unknown check "
                + Printable.line(id)
                + ". The policy has: "
                + Printable.line(String.join(", ", knownChecks)));
      }
    }
    return new Verdict(results, Duration.ofNanos(System.nanoTime() - start));
  }

  /** Makes sure that a policy is in force even if no file turns out to be under it. */
  public TrustedPolicy require(PolicyStatus status) {
    TrustedPolicy trusted = NotInForce.unlessTrusted(status);
    trusted.policy().checks().forEach(check -> knownChecks.add(check.id()));
    return trusted;
  }

  public Set<String> warnings() {
    return warnings;
  }

  /** A policy that was named governs only what lies below it. */
  private PolicyLookup below(Path top, PolicyLookup nearest) {
    Optional<PolicyStatus> named = config == null ? Optional.empty() : governing(top);
    return named.isEmpty()
        ? nearest
        : directory ->
            named.filter(status -> directory.startsWith(RealPaths.parent(status.file())));
  }

  private void judge(
      Stage stage,
      CheckPlan checks,
      PolicyLookup policies,
      List<ChangedFile> files,
      EarlierWork work) {
    PolicyLookup inForce =
        directory -> {
          Optional<PolicyStatus> status = policies.governing(directory);
          status.ifPresent(NotInForce::unlessTrusted);
          return status;
        };
    Pipeline pipeline = new Pipeline(inForce, checks, caches.linters(), progress, null, invocation);
    for (PolicyVerdict verdict : pipeline.run(stage, files, work)) {
      verdict.policy().checks().forEach(check -> knownChecks.add(check.id()));
      warnings.addAll(verdict.remarks());
      if (stage == Stage.COMMIT) {
        Notices.repairLayout(
                verdict.policy().root(), new Layout(verdict).commands(caches.linters(), invocation))
            .forEach(notice -> warnings.add(notice.text() + "\nThen stage those files again."));
      }
      verdict.results().forEach(result -> take(result, verdict));
      try {
        Event event = Objects.requireNonNullElse(checks.onlyEvent(), Event.PRE_COMMIT);
        Log.append(
            verdict.policy().root(),
            new LogEntries(verdict, null, invocation.environment())
                .checked(event, verdict.files(), verdict.results()));
      } catch (Problem unwritable) {
        warnings.add(Problem.describe(unwritable));
      }
    }
  }

  private void take(Result result, PolicyVerdict verdict) {
    if (result.change() == null) {
      results.add(result);
    } else if (result.outcome() instanceof Outcome.Blocked blocked) {
      String id =
          new ApprovedExceptions(invocation.environment())
              .offer(result.change(), verdict.policy().root(), blocked.message());
      String message =
          "An agent made this change. " + blocked.message() + "\nTo keep it: ironlint allow " + id;
      results.add(result.with(new Outcome.Blocked(null, message, blocked.findings())));
    }
    refusalFor(result, verdict).ifPresent(results::add);
  }

  /** The block that goes with a failure to run, where the check has `on_error: block`. */
  static Optional<Result> refusalFor(Result result, PolicyVerdict verdict) {
    return result.outcome() instanceof Outcome.Broken broken && verdict.requires(result)
        ? Optional.of(
            new Result(
                result.check(),
                result.file(),
                new Outcome.Blocked(
                    broken.step(), AgentMessages.REQUIRED + broken.reason(), List.of()),
                Duration.ZERO))
        : Optional.empty();
  }
}
