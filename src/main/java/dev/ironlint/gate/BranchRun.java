package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.check.CheckRunner;
import dev.ironlint.gate.pipeline.CheckPlan;
import dev.ironlint.gate.pipeline.Pipeline;
import dev.ironlint.gate.pipeline.PolicyVerdict;
import dev.ironlint.gate.pipeline.Stage;
import dev.ironlint.gate.source.BranchWork;
import dev.ironlint.gate.source.Selection;
import dev.ironlint.git.Git;
import dev.ironlint.guard.protect.ProtectGuard;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import dev.ironlint.trust.Policies;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Source;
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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Judges a branch by the policies of the revision that it is to join. It stores nothing. */
public final class BranchRun {
  private final Git git;
  private final String target;
  private final Caches caches;
  private final Invocation invocation;
  private final Set<Path> policyFiles;
  private final Map<Path, TrustedPolicy> loaded = new HashMap<>();
  private final Set<String> notices = new LinkedHashSet<>();
  private final String name;

  public BranchRun(Git git, String revision, Caches caches, Invocation invocation) {
    this.git = git;
    this.caches = caches;
    this.invocation = invocation;
    name = "`" + Printable.line(revision) + "`";
    target =
        git.query("rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}")
            .orElseThrow(
                () ->
                    new Problem(
                        "git knows no commit "
                            + name
                            + ". Check the name, and fetch that branch with its history."));
    policyFiles = Set.copyOf(Policies.filesAtRevision(git, target));
  }

  /** With {@code advisory}, the guards' objections are only listed. */
  public Verdict judge(boolean advisory) {
    long start = System.nanoTime();
    List<Result> results = new ArrayList<>();
    if (policyFiles.isEmpty()) {
      notices.add(
          name
              + " has no "
              + Policy.FILE_NAME
              + ", so nothing was checked. A policy takes effect once it is merged.");
      return new Verdict(results, Duration.ZERO);
    }
    // Git compares the working tree while the policies load.
    CompletableFuture<Selection> changes =
        CompletableFuture.supplyAsync(
            () -> Selection.since(target, git), Thread.ofPlatform().daemon()::start);
    Set<Path> sources = policySources();
    BranchWork branch = new BranchWork(await(changes), git);
    Pipeline pipeline =
        new Pipeline(
            this::governing,
            CheckPlan.USUAL,
            caches.linters(),
            CheckRunner.Progress.NONE,
            null,
            invocation);
    for (PolicyVerdict verdict : pipeline.run(Stage.BRANCH, branch.files(), branch)) {
      notices.addAll(verdict.remarks());
      for (Result result : verdict.results()) {
        boolean onlyReported =
            result.isGuards() && (advisory || result.check().equals(ProtectGuard.NAME));
        results.add(onlyReported ? listed(result) : result);
        ManualRun.refusalFor(result, verdict).ifPresent(results::add);
      }
    }
    results.addAll(policyChanges(branch.files(), sources));
    return new Verdict(results, Duration.ofNanos(System.nanoTime() - start));
  }

  /** What the reader should know beside the verdict. */
  public Set<String> notices() {
    return notices;
  }

  private Optional<PolicyStatus> governing(Path directory) {
    for (Path at = directory; at != null; at = at.getParent()) {
      Path file = at.resolve(Policy.FILE_NAME);
      if (policyFiles.contains(file)) {
        return Optional.of(new PolicyStatus.Trusted(load(file)));
      }
    }
    return Optional.empty();
  }

  private TrustedPolicy load(Path file) {
    return loaded.computeIfAbsent(
        file,
        _ -> {
          try {
            return caches
                .policies()
                .atRevision(file, git, target, invocation)
                .orElseThrow(() -> new Problem(file + " is not a file."));
          } catch (Problem invalid) {
            throw new Problem(
                "the policy of " + name + " does not load: " + Problem.describe(invalid));
          }
        });
  }

  private static Result listed(Result result) {
    if (!(result.outcome() instanceof Outcome.Blocked blocked)) {
      return result;
    }
    int line = blocked.findings().isEmpty() ? 0 : blocked.findings().getFirst().line();
    return result.with(new Outcome.Listed(line, blocked.message()));
  }

  /** A policy may extend a file outside the directory that it governs, so all of them are read. */
  private Set<Path> policySources() {
    Set<Path> sources = new HashSet<>();
    for (Path file : policyFiles) {
      try {
        sources.addAll(load(file).sources());
      } catch (Problem governsNothingHere) {
        notices.add(Problem.describe(governsNothingHere));
      }
    }
    return sources;
  }

  private static Selection await(CompletableFuture<Selection> changes) {
    try {
      return changes.join();
    } catch (CompletionException e) {
      // The failure's own type decides what the user is told.
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  private List<Result> policyChanges(List<ChangedFile> files, Set<Path> sources) {
    Predicate<Path> isPolicy =
        file ->
            sources.contains(file)
                || file.endsWith(Policy.FILE_NAME)
                || ("/" + RealPaths.relative(git.repository().top(), file))
                    .contains("/" + Policy.SCRIPTS + "/");
    Set<Path> departures = files.stream().map(ChangedFile::movedFrom).collect(Collectors.toSet());
    List<Result> results = new ArrayList<>();
    for (ChangedFile file : files) {
      if (!departures.contains(file.path())
          && (isPolicy.test(file.path())
              || (file.movedFrom() != null && isPolicy.test(file.movedFrom())))) {
        String what =
            file.movedFrom() != null
                ? "moved"
                : file.isDeletion() ? "deleted" : file.baseline().exists() ? "changed" : "added";
        Outcome listed =
            new Outcome.Listed(
                0,
                "This part of the policy is " + what + ", which takes effect once it is merged.");
        results.add(new Result(new Source.Policy(), file.path(), listed, Duration.ZERO, null));
      }
    }
    return results;
  }
}
