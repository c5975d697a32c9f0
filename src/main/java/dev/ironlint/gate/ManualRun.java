package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.check.CheckJob;
import dev.ironlint.check.CheckRunner;
import dev.ironlint.check.RunContext;
import dev.ironlint.check.TimeoutVariable;
import dev.ironlint.git.Git;
import dev.ironlint.log.Log;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Policy;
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
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A person's or CI's run of the checks, on files that they chose. Nothing is deferred. */
public final class ManualRun {
  private final @Nullable Path config;
  private final Narrowing narrowing;
  private final Caches caches;
  private final Invocation invocation;
  private final CheckRunner.Progress progress;
  private final ProjectRules rules;
  private final long start = System.nanoTime();
  private final Set<String> knownChecks = new TreeSet<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final List<Result> results = new ArrayList<>();

  /**
   * With a {@code config}, that one policy judges every file. Without, each file's nearest does.
   */
  public ManualRun(
      @Nullable Path config,
      Narrowing narrowing,
      Caches caches,
      Invocation invocation,
      CheckRunner.Progress progress) {
    this.config = config;
    this.narrowing = narrowing;
    this.caches = caches;
    this.invocation = invocation;
    this.progress = progress;
    rules = new ProjectRules(caches.policies(), invocation);
    TimeoutVariable.notice(invocation.environment()).ifPresent(warnings::add);
  }

  /** The policy for a directory: the one that was named, or else the nearest. */
  public Optional<PolicyStatus> governing(Path directory) {
    return config == null
        ? rules.governing(directory)
        : Optional.of(caches.policies().statusOf(config, invocation));
  }

  /** One file at one event, with a result for every check, skipped ones too. */
  public void checkFile(TrustedPolicy trusted, ChangedFile subject, Event event) {
    Policy policy = trusted.policy();
    String name = RealPaths.relative(policy.root(), subject.path());
    List<CheckJob> assignments = new ArrayList<>();
    List<Result> all = new ArrayList<>();
    for (Check check : policy.checks()) {
      narrowing
          .skip(check, name, event)
          .ifPresentOrElse(
              skipped -> all.add(new Result(check.id(), subject.path(), skipped, Duration.ZERO)),
              () -> assignments.add(new CheckJob(check, event, List.of(subject), false, true)));
    }
    all.addAll(run(trusted, assignments, policy.root()));
    all.sort(CheckRunner.ORDER);
    record(policy, event, List.of(subject.path()), all);
  }

  /** Files at one event, each under its own policy. */
  public void checkFiles(List<ChangedFile> subjects, Event event) {
    for (PolicyGroup<ChangedFile> docket :
        PolicyGroup.sort(subjects, subject -> governing(RealPaths.parent(subject.path())))) {
      TrustedPolicy trusted = NotInForce.unlessTrusted(docket.standing());
      List<CheckJob> assignments =
          narrowing.assign(trusted.policy(), PolicyGroup.on(event), event, docket.items());
      record(
          trusted.policy(), event, paths(docket.items()), run(trusted, assignments, docket.root()));
    }
  }

  /** A sweep, or a branch's changes. */
  public void checkAll(Path top, Selection selection) {
    for (PolicyGroup<ChangedFile> docket :
        dockets(top, selection.subjects(), directory -> rules.governingBelow(top, directory))) {
      TrustedPolicy trusted = NotInForce.unlessTrusted(docket.standing());
      record(
          trusted.policy(),
          Event.PRE_COMMIT,
          paths(docket.items()),
          run(
              trusted,
              selection.withoutDeletions(narrowing.assignAll(trusted.policy(), docket.items())),
              docket.root(),
              selection.deletions()));
    }
  }

  /** Judges git's index, and the guards' objections to what it holds. */
  public void checkStaged(Git git) {
    Staged staged = Staged.read(git, invocation);
    // Asking in every directory also finds a nested policy that has vanished.
    for (PolicyGroup<ChangedFile> docket :
        dockets(git.repository().top(), staged.selection().subjects(), rules::governing)) {
      TrustedPolicy trusted = NotInForce.unlessTrusted(docket.standing());
      List<CheckJob> assignments = narrowing.assignAll(trusted.policy(), docket.items());
      List<Result> found =
          new ArrayList<>(
              new CommitGuard(staged.selection(), trusted.policy(), invocation)
                  .objections(docket.items()));
      found.addAll(
          staged.run(
              trusted, assignments, (moved, root, deleted) -> run(trusted, moved, root, deleted)));
      record(trusted.policy(), Event.PRE_COMMIT, paths(docket.items()), found);
    }
  }

  /** Fails if an id that the caller asked for is in none of the policies met. */
  public Verdict verdict() {
    for (String id : narrowing.ids()) {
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
  public TrustedPolicy require(PolicyStatus standing) {
    TrustedPolicy trusted = NotInForce.unlessTrusted(standing);
    trusted.policy().checks().forEach(check -> knownChecks.add(check.id()));
    return trusted;
  }

  public Set<String> warnings() {
    return warnings;
  }

  private List<PolicyGroup<ChangedFile>> dockets(
      Path top, List<ChangedFile> subjects, Function<Path, Optional<PolicyStatus>> nearest) {
    Optional<PolicyStatus> named = config == null ? Optional.empty() : governing(top);
    Path root = named.map(standing -> RealPaths.parent(standing.file())).orElse(top);
    List<PolicyGroup<ChangedFile>> dockets =
        PolicyGroup.sort(
            subjects,
            subject ->
                named.isPresent()
                    ? named.filter(_ -> subject.path().startsWith(root))
                    : nearest.apply(RealPaths.parent(subject.path())));
    dockets.forEach(docket -> require(docket.standing()));
    return dockets;
  }

  private List<Result> run(TrustedPolicy trusted, List<CheckJob> assignments, Path root) {
    return run(trusted, assignments, root, List.of());
  }

  /** Code may have been pasted from the deleted files. */
  private List<Result> run(
      TrustedPolicy trusted, List<CheckJob> assignments, Path root, List<ChangedFile> deleted) {
    Map<String, String> variables = new HashMap<>();
    invocation
        .environment()
        .get(ProposedManifest.VARIABLE)
        .ifPresent(path -> variables.put(ProposedManifest.VARIABLE, path));
    Staged.namedIndex(invocation)
        .ifPresent(index -> variables.put(Staged.INDEX_VARIABLE, index.toString()));
    CheckRunner runner =
        new CheckRunner(
            new RunContext(trusted, root, false, variables, Set.of(), () -> deleted, invocation),
            caches.linters());
    List<Result> found = runner.run(assignments, progress);
    warnings.addAll(runner.remarks());
    return found;
  }

  private void record(Policy policy, Event event, List<Path> files, List<Result> found) {
    Set<String> required = new HashSet<>();
    for (Check check : policy.checks()) {
      knownChecks.add(check.id());
      if (check.blocksOnError()) {
        required.add(check.id());
      }
    }
    for (Result result : found) {
      results.add(result);
      if (result.outcome() instanceof Outcome.Broken broken && required.contains(result.check())) {
        Outcome refusal =
            new Outcome.Blocked(broken.step(), Ruling.REQUIRED + broken.reason(), List.of());
        results.add(new Result(result.check(), result.file(), refusal, Duration.ZERO));
      }
    }
    try {
      Log.append(
          policy.root(),
          new LogEntries(policy, null, invocation.environment()).checked(event, files, found));
    } catch (Problem unwritable) {
      warnings.add(Problem.describe(unwritable));
    }
  }

  private static List<Path> paths(List<ChangedFile> subjects) {
    return subjects.stream().map(ChangedFile::path).toList();
  }
}
