package dev.ironlint.trust;

import dev.ironlint.git.Git;
import dev.ironlint.git.Repository;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.Processes;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Pin;
import dev.ironlint.policy.Policy;
import dev.ironlint.policy.PolicyLoader;
import dev.ironlint.policy.ToolDefaults;
import dev.ironlint.text.Once;
import dev.ironlint.text.Problem;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds, loads and vets policies. Thread-safe; what it caches never changes an answer. */
public final class Policies {
  private static final int MAX_CACHED = 512;
  private static final Duration FETCH_AGAIN = Duration.ofMinutes(5);

  /**
   * What `untrust` did.
   *
   * @param backup where a corrupt approval file was put
   * @param followed what the repository followed until now
   */
  public record Withdrawal(
      boolean wasApproved, Optional<Path> backup, Optional<FollowedRef> followed) {}

  private final Map<String, ToolDefaults> presets;

  /** The least recently used comes first. */
  private final LinkedHashMap<List<Path>, Assessment.Result> cache =
      new LinkedHashMap<>(16, 0.75f, true);

  private final Map<Pin, Instant> lastFetches = new HashMap<>();
  private volatile @Nullable Processes background;

  public Policies(Map<String, ToolDefaults> presets) {
    this.presets = presets;
  }

  /** Lets a resident process fetch the commits that a followed policy newly pins. */
  public void fetchInBackground(Processes processes) {
    background = processes;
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
        RealPaths.ofEntry(file), presets, disk(PinnedCopies.offline(invocation), invocation));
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
        : Optional.of(PolicyContents.whole(project, presets, tree).trusted());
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
    Project project = approvable(file, invocation);
    PolicyTree disk = disk(PinnedCopies.fetching(invocation), invocation);
    return Approval.record(project, PolicyContents.whole(project, presets, disk), invocation);
  }

  /**
   * Approves the policy that a remote-tracking ref holds, and whatever that ref holds from now on,
   * for every policy in the repository.
   */
  public Approval follow(Path file, String ref, Invocation invocation) {
    Project project = approvable(file, invocation);
    Git git =
        Git.in(
            project
                .repository()
                .orElseThrow(
                    () ->
                        new Problem(
                            project.root()
                                + " is not in a git repository, so there is no ref to follow.")),
            invocation);
    FollowedRef followed = FollowedRef.named(ref, git);
    PolicyTree tree =
        new CommitFiles(
            git, followed.ref(), disk(PinnedCopies.fetching(invocation), invocation), invocation);
    if (tree.kind(project.file()) != PolicyTree.Kind.FILE) {
      throw new Problem(
          followed.shortName()
              + " has no "
              + RealPaths.relative(project.top(), project.file())
              + ". Merge the policy and fetch, or approve this one with `ironlint trust`.");
    }
    Approval approval =
        Approval.record(project, PolicyContents.whole(project, presets, tree), invocation);
    followed.save(git.repository(), invocation);
    return approval;
  }

  /**
   * Withdraws every approval of a policy, which need not exist any more, and ends any following.
   */
  public Withdrawal withdraw(Path file, Invocation invocation) {
    Project project = Project.of(file, invocation);
    Optional<FollowedRef> followed =
        project.repository().flatMap(repository -> FollowedRef.of(repository, invocation));
    project
        .repository()
        .ifPresent(repository -> Disk.deleteTree(FollowedRef.fileFor(repository, invocation)));
    if (!everApproved(file, invocation)) {
      return new Withdrawal(followed.isPresent(), Optional.empty(), followed);
    }
    // The emptied file stays, so that `init` does not take the project for a new one.
    ApprovalFile.Replaced old = ApprovalFile.update(project, _ -> Approvals.NONE);
    return new Withdrawal(
        !old.approvals().versions().isEmpty() || old.backup().isPresent(), old.backup(), followed);
  }

  /**
   * Tells the files that make up a repository's policies: what has the name of a policy or lies in
   * a scripts directory, and what the last approvals cover.
   */
  public static Predicate<Path> partsIn(Repository repository, Invocation invocation) {
    Set<Path> covered = new HashSet<>();
    for (Path root : rootsBelow(repository.top(), invocation)) {
      Project project = Project.of(root.resolve(Policy.FILE_NAME), invocation);
      Approvals.parse(project, Disk.read(project.approvalFile()))
          .lastFor(project)
          .ifPresent(
              last -> last.hashes().keySet().forEach(name -> covered.add(project.pathOf(name))));
    }
    return path ->
        path.endsWith(Policy.FILE_NAME)
            || ("/" + RealPaths.relative(repository.top(), path))
                .contains("/" + Policy.SCRIPTS + "/")
            || covered.stream()
                .anyMatch(file -> file.startsWith(path) || RealPaths.of(file).startsWith(path));
  }

  /** Whether a tree holds the home directory or IronLint's own files, and so must not be copied. */
  public static boolean holdsPrivateFiles(Path top, Environment environment) {
    return Project.privatePlaceIn(top, environment).isPresent();
  }

  /** Whether the last change to a project's approvals was IronLint's own note of a followed ref. */
  public boolean wasLastApprovedByFollowing(Path file, Invocation invocation) {
    Project project = Project.of(file, invocation);
    try {
      return Approvals.parse(project, Disk.read(project.approvalFile())).versions().stream()
          .limit(1)
          .anyMatch(Version::followed);
    } catch (Problem unreadable) {
      return false;
    }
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
    return rootsBelow(directory, invocation);
  }

  private static List<Path> rootsBelow(Path directory, Invocation invocation) {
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

  private static Project approvable(Path file, Invocation invocation) {
    Project project = Project.of(file, invocation);
    project
        .misplacement(invocation.environment())
        .ifPresent(
            reason -> {
              throw new Problem(reason);
            });
    return project;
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
    Optional<PolicyStatus> status =
        known != null && known.inputs().hold()
            ? known.status()
            : remember(project, Assessment.of(project, presets, invocation));
    if (status.orElse(null) instanceof PolicyStatus.Trusted(TrustedPolicy trusted)
        && trusted.awaited().isPresent()) {
      fetchSoon(trusted.awaited().get(), invocation);
    }
    return status;
  }

  private void fetchSoon(Pin pin, Invocation invocation) {
    Processes processes = background;
    Instant now = Instant.now();
    synchronized (lastFetches) {
      if (processes != null
          && lastFetches.getOrDefault(pin, Instant.EPOCH).plus(FETCH_AGAIN).isBefore(now)) {
        lastFetches.put(pin, now);
        PinnedCopies.fetchInBackground(pin, invocation, processes);
      }
    }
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
