package dev.ironlint.gate.pipeline;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.FileChange;
import dev.ironlint.check.CheckJob;
import dev.ironlint.check.CheckRunner;
import dev.ironlint.check.RunContext;
import dev.ironlint.linter.Linters;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The one way in which changes are judged, at every moment: the guards, then the checks, then the
 * deferrals. It stores and prints nothing.
 *
 * @param outage why no check can run, if that is so
 */
public record Pipeline(
    PolicyLookup policies,
    CheckPlan plan,
    Linters linters,
    CheckRunner.Progress progress,
    @Nullable String outage,
    Invocation invocation) {

  /** One verdict for each policy that governs some of the files. */
  public List<PolicyVerdict> run(Stage stage, List<ChangedFile> files, EarlierWork work) {
    List<PolicyVerdict> verdicts = new ArrayList<>();
    for (PolicyGroup group : byPolicy(files)) {
      Policy policy = PolicyLookup.inForce(group.status());
      List<Result> results =
          new ArrayList<>(new GuardRunner(policy, work, invocation).review(stage, group.files()));
      Set<String> remarks = new TreeSet<>();
      results.addAll(
          switch (group.status()) {
            case PolicyStatus.Trusted(TrustedPolicy trusted) ->
                runChecks(stage, trusted, group.files(), results, work, remarks);
            case PolicyStatus.Unusable unusable -> notInForce(stage, unusable, group.files());
          });
      verdicts.add(new PolicyVerdict(policy, group.files(), results, List.copyOf(remarks)));
    }
    return verdicts;
  }

  /** For an edit whose result cannot be worked out. A file that a guard watches is refused. */
  public List<PolicyVerdict> runBlind(List<Path> targets, String reason) {
    List<PolicyVerdict> verdicts = new ArrayList<>();
    Outcome.Broken unknown = new Outcome.Broken(null, PolicyVerdict.UNKNOWN_RESULT, reason);
    for (PolicyGroup group : byPolicy(targets.stream().map(ChangedFile::whole).toList())) {
      Policy policy = PolicyLookup.inForce(group.status());
      List<Result> results = new ArrayList<>();
      List<ChangedFile> unwatched = new ArrayList<>();
      for (ChangedFile file : group.files()) {
        GuardList.of(policy, invocation).stream()
            .filter(
                guard ->
                    guard.watches(file.path())
                        && !CheckPlan.isPolicyFile(RealPaths.relative(policy.root(), file.path())))
            .findFirst()
            .ifPresentOrElse(
                guard ->
                    results.add(
                        new Result(
                            new Source.Guard(guard.id()),
                            file.path(),
                            unknown,
                            Duration.ZERO,
                            null)),
                () -> unwatched.add(file));
      }
      results.addAll(
          switch (group.status()) {
            case PolicyStatus.Trusted(TrustedPolicy trusted) ->
                CheckRunner.notRun(
                    plan.jobs(Stage.BEFORE_WRITE, trusted, unwatched, new EarlierWork.None()),
                    unknown);
            case PolicyStatus.Unusable unusable ->
                notInForce(Stage.BEFORE_WRITE, unusable, unwatched);
          });
      verdicts.add(new PolicyVerdict(policy, group.files(), results, List.of()));
    }
    return verdicts;
  }

  /** Whether some check runs a program that may read $IRONLINT_BASE. */
  public static boolean wantsBaseRevision(TrustedPolicy trusted) {
    return trusted.policy().checks().stream().anyMatch(check -> wantsBaseRevision(check, trusted));
  }

  /** A whole-project tool with no worker has its old run in a copy, where git is at the base. */
  private static boolean wantsBaseRevision(Check check, TrustedPolicy trusted) {
    return check.method() instanceof Method.Uses(String tool)
        ? Specs.named(tool).kind().isWholeProject() && Specs.named(tool).worker().isEmpty()
        : isOpaque(check, trusted);
  }

  private static boolean isOpaque(Check check, TrustedPolicy trusted) {
    return check.method() instanceof Method.Shell shell && trusted.inputsOf(shell).opaque();
  }

  private record PolicyGroup(PolicyStatus status, List<ChangedFile> files) {}

  private Collection<PolicyGroup> byPolicy(List<ChangedFile> files) {
    Map<Path, PolicyGroup> groups = new LinkedHashMap<>();
    for (ChangedFile file : files) {
      policies
          .governingFile(file.path())
          .ifPresent(
              status ->
                  groups
                      .computeIfAbsent(
                          status.file(), _ -> new PolicyGroup(status, new ArrayList<>()))
                      .files()
                      .add(file));
    }
    return groups.values();
  }

  private List<Result> runChecks(
      Stage stage,
      TrustedPolicy trusted,
      List<ChangedFile> files,
      List<Result> guarded,
      EarlierWork work,
      Set<String> remarks) {
    List<CheckJob> jobs = plan.jobs(stage, trusted, files, work);
    List<Result> results = new ArrayList<>(plan.skipped(trusted.policy(), files));
    if (jobs.isEmpty()) {
      return results;
    }
    if (outage != null) {
      return CheckRunner.notRun(jobs, new Outcome.Broken(null, "server_lost", outage));
    }
    BiFunction<RunContext, List<CheckJob>, List<Result>> inPlace =
        (context, these) -> {
          CheckRunner checks = new CheckRunner(context, linters);
          List<Result> found = checks.run(these, progress);
          remarks.addAll(checks.remarks());
          return found;
        };
    List<FileChange> owedConfigs =
        jobs.stream().anyMatch(EarlierConfigs::concern)
            ? new GuardRunner(trusted.policy(), work, invocation).owedConfigs(stage, files, guarded)
            : List.of();
    var runner = owedConfigs.isEmpty() ? inPlace : new EarlierConfigs(owedConfigs, inPlace);
    Set<Path> unapproved = unapproved(files, guarded, work);
    Path root = trusted.policy().root();
    // Only a program that IronLint cannot see into may read the manifest.
    boolean opaque = jobs.stream().anyMatch(job -> isOpaque(job.check(), trusted));
    boolean isPatch = stage == Stage.BEFORE_WRITE && (files.size() > 1 || work.isPatch());
    try (ProposedManifest manifest =
        ProposedManifest.of(opaque && isPatch ? files : List.of(), invocation)) {
      Map<String, String> variables = new HashMap<>(work.variables());
      variables.putAll(manifest.variables());
      if (jobs.stream().anyMatch(job -> wantsBaseRevision(job.check(), trusted))) {
        work.baseRevision(root).ifPresent(base -> variables.put(RunContext.BASE_VARIABLE, base));
      }
      RunContext context =
          new RunContext(
              trusted, root, stage.midWork, variables, unapproved, work::files, invocation);
      Deferrals deferrals = new Deferrals(stage, context, work, runner);
      for (Result result : work.runChecks(context, jobs, runner)) {
        // A command that fails alike at both per-file events is reported once.
        if (results.isEmpty() || !isRepeat(results.getLast(), result)) {
          results.add(stage.midWork ? deferrals.apply(result, jobs) : result);
        }
      }
    }
    if (plan.oneFile()) {
      results.sort(CheckRunner.ORDER);
    }
    return results;
  }

  private static boolean isRepeat(Result last, Result next) {
    return next.file() != null
        && next.file().equals(last.file())
        && last.check().equals(next.check())
        && last.outcome().text().equals(next.outcome().text());
  }

  /** The files in which a new `ironlint-disable:` directive does not count. */
  private static Set<Path> unapproved(
      List<ChangedFile> files, List<Result> guarded, EarlierWork work) {
    Set<Path> unapproved = new HashSet<>();
    for (ChangedFile file : files) {
      if (GuardRunner.owesAGuard(file.path(), work)) {
        unapproved.add(file.path());
      }
    }
    guarded.stream()
        .filter(result -> Outcome.Skipped.ALLOWED.equals(result.outcome()))
        .forEach(result -> unapproved.remove(result.file()));
    guarded.stream()
        .filter(result -> result.outcome() instanceof Outcome.Blocked)
        .map(Result::file)
        .filter(Objects::nonNull)
        .forEach(unapproved::add);
    return unapproved;
  }

  /** The policy's own files stay editable: they take effect only once a person trusts them. */
  private static List<Result> notInForce(
      Stage stage, PolicyStatus.Unusable status, List<ChangedFile> files) {
    Path root = RealPaths.parent(status.file());
    List<Result> results = new ArrayList<>();
    for (ChangedFile file : files) {
      boolean own =
          status.sources().contains(file.path())
              || CheckPlan.isPolicyFile(RealPaths.relative(root, file.path()));
      if (stage != Stage.BEFORE_WRITE) {
        Outcome unchecked = new Outcome.Broken(null, "not_in_force", status.reason());
        results.add(
            new Result(
                new Source.Policy(), own ? null : file.path(), unchecked, Duration.ZERO, null));
      } else if (!own) {
        Outcome refused = new Outcome.Blocked(null, status.reason(), List.of());
        results.add(new Result(new Source.Policy(), file.path(), refused, Duration.ZERO, null));
      }
    }
    return results;
  }
}
