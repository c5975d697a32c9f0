package dev.ironlint.trust;

import dev.ironlint.git.Git;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.policy.PolicyLoader;
import dev.ironlint.policy.ToolDefaults;
import dev.ironlint.text.Once;
import dev.ironlint.text.Problem;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Finds, loads and vets policies. Thread-safe; what it caches never changes an answer. */
public final class Policies {
  private static final int MAX_CACHED = 512;

  /**
   * What `untrust` did.
   *
   * @param backup where a corrupt approval file was put
   */
  public record Withdrawal(boolean wasApproved, Optional<Path> backup) {}

  private final Map<String, ToolDefaults> presets;

  /** The least recently used comes first. */
  private final LinkedHashMap<List<Path>, Assessment.Result> cache =
      new LinkedHashMap<>(16, 0.75f, true);

  public Policies(Map<String, ToolDefaults> presets) {
    this.presets = presets;
  }

  /** The policy that governs the files directly in a directory, which need not exist yet. */
  public Optional<PolicyStatus> governing(Path directory, Invocation invocation) {
    Optional<Path> store = existingStore(invocation);
    Path start = RealPaths.of(directory);
    Optional<Repository> repository = Repository.around(start);
    for (Path each = start; each != null; each = each.getParent()) {
      if (repository.isPresent() && !each.startsWith(repository.get().top())) {
        repository = Repository.around(each);
      }
      Path file = each.resolve(Policy.FILE_NAME);
      boolean present = Assessment.isPresent(file);
      if (store.isEmpty()) {
        if (present) {
          return Optional.of(statusOf(file, invocation));
        }
        continue;
      }
      Project project = new Project(file, repository, store.get());
      Optional<PolicyStatus> status =
          present || Files.exists(project.approvalFile())
              ? assess(project, invocation)
              : Optional.empty();
      if (status.isPresent()) {
        return status;
      }
    }
    return Optional.empty();
  }

  /** The status of one policy file. */
  public PolicyStatus statusOf(Path file, Invocation invocation) {
    Project project;
    try {
      project = Project.of(file, invocation);
    } catch (Problem homeless) {
      String reason = "cannot tell whether " + file + " is trusted: " + Problem.describe(homeless);
      return new PolicyStatus.Untrusted(file, reason, Set.of(file));
    }
    return assess(project, invocation)
        .orElseGet(
            () ->
                new PolicyStatus.Invalid(
                    file, Problem.describe(PolicyLoader.missing(file)), Set.of(file)));
  }

  /**
   * Loads a policy without asking whether it is trusted.
   *
   * @throws Problem with file, line and column, if it is invalid
   */
  public Policy load(Path file, Invocation invocation) {
    return PolicyLoader.load(
        Project.located(file), presets, disk(PinnedCopies.offline(invocation), invocation));
  }

  /**
   * The policy and scripts of a commit that the caller trusts, with no stored approval. What it
   * pins is fetched. Checks start scripts by their paths, so the caller must put them in place.
   *
   * @return empty if the commit has no such file
   * @throws Problem if the policy is invalid, or a pinned repository cannot be fetched
   */
  public Optional<TrustedPolicy> atRevision(
      Path file, Git git, String commit, Invocation invocation) {
    PolicyTree tree =
        new CommitFiles(
            git, commit, disk(PinnedCopies.fetching(invocation), invocation), invocation);
    Project project = new Project(file, Optional.of(git.repository()), Project.storeOf(invocation));
    return tree.list(project.root(), RealPaths.name(file)::equals).isEmpty()
        ? Optional.empty()
        : Optional.of(whole(project, tree).trusted());
  }

  /** The policy files that a commit holds, nested ones included. */
  public static List<Path> filesAtRevision(Git git, String commit) {
    return git.fields("ls-tree", "-r", "-z", "--name-only", commit).stream()
        .filter(name -> name.equals(Policy.FILE_NAME) || name.endsWith("/" + Policy.FILE_NAME))
        .map(git.repository().top()::resolve)
        .toList();
  }

  /** Records a person's approval of the policy as it is now. */
  public Approval approve(Path file, Invocation invocation) {
    Project project = Project.of(file, invocation);
    return Approval.record(
        project, whole(project, disk(PinnedCopies.fetching(invocation), invocation)));
  }

  /** Withdraws every approval of a policy, which need not exist any more. */
  public Withdrawal withdraw(Path file, Invocation invocation) {
    if (!everApproved(file, invocation)) {
      return new Withdrawal(false, Optional.empty());
    }
    // The emptied file stays, so that `init` does not take the project for a new one.
    ApprovalFile.Replaced old =
        ApprovalFile.update(Project.of(file, invocation), _ -> Approvals.NONE);
    return new Withdrawal(
        !old.approvals().versions().isEmpty() || old.backup().isPresent(), old.backup());
  }

  /** Whether any version of this project's policy was ever approved. */
  public boolean everApproved(Path file, Invocation invocation) {
    return Files.exists(approvalFile(file, invocation));
  }

  /** The file that holds, or would hold, this project's approvals. */
  public Path approvalFile(Path file, Invocation invocation) {
    return Project.of(file, invocation).approvalFile();
  }

  /** The roots at or below a directory whose policy is there and has been approved. */
  public List<Path> approvedRootsBelow(Path directory, Invocation invocation) {
    List<Path> roots = new ArrayList<>();
    Supplier<Project> here =
        Once.of(() -> Project.of(directory.resolve(Policy.FILE_NAME), invocation));
    for (File stored :
        existingStore(invocation).map(store -> store.toFile().listFiles()).orElse(new File[0])) {
      Approvals.policyNamedIn(stored.toPath())
          .map(file -> here.get().pathOf(file.toString()))
          .filter(file -> file.startsWith(directory) && Files.exists(file))
          .ifPresent(file -> roots.add(RealPaths.parent(file)));
    }
    return roots;
  }

  private PolicyContents whole(Project project, PolicyTree tree) {
    return PolicyContents.take(project, presets, Set.of(), new HashSet<>(), tree);
  }

  private static PolicyTree disk(PinnedCopies pins, Invocation invocation) {
    return new DiskFiles(new CacheInputs(), pins, invocation);
  }

  private static Optional<Path> existingStore(Invocation invocation) {
    try {
      return Optional.of(Project.storeOf(invocation)).filter(Files::isDirectory);
    } catch (Problem homeless) {
      return Optional.empty();
    }
  }

  private Optional<PolicyStatus> assess(Project project, Invocation invocation) {
    Assessment.Result known;
    synchronized (cache) {
      known = cache.get(project.key());
    }
    return known != null && known.inputs().hold()
        ? known.status()
        : remember(project, Assessment.of(project, presets, invocation));
  }

  /** Keeps the earlier instance of a trusted policy while its files are the same. */
  private Optional<PolicyStatus> remember(Project project, Assessment.Result fresh) {
    synchronized (cache) {
      Assessment.Result known = cache.get(project.key());
      Optional<PolicyStatus> status =
          known != null && known.trustsTheSameAs(fresh) ? known.status() : fresh.status();
      cache.put(project.key(), new Assessment.Result(status, fresh.files(), fresh.inputs()));
      if (cache.size() > MAX_CACHED) {
        cache.pollFirstEntry();
      }
      return status;
    }
  }
}
