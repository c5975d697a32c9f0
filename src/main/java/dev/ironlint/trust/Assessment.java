package dev.ironlint.trust;

import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Pin;
import dev.ironlint.policy.ToolDefaults;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Works out a policy's status from the disk, noting all that it rests on. */
final class Assessment {
  private static final int MAX_NAMED = 5;

  /**
   * A status, good while its inputs hold.
   *
   * @param status empty if no policy is there and none is missed
   * @param files the content that a trusted policy was made from
   */
  record Result(Optional<PolicyStatus> status, Map<Path, Bytes> files, CacheInputs inputs) {
    boolean trustsTheSameAs(Result other) {
      return status.orElse(null) instanceof PolicyStatus.Trusted(TrustedPolicy one)
          && other.status.orElse(null) instanceof PolicyStatus.Trusted(TrustedPolicy another)
          && one.sources().equals(another.sources())
          && one.awaited().equals(another.awaited())
          && files.equals(other.files);
    }
  }

  private final Project project;
  private final Map<String, ToolDefaults> presets;
  private final Invocation invocation;
  private final CacheInputs inputs = new CacheInputs();
  private final Set<Path> sources = new HashSet<>();
  private Map<Path, Bytes> trustedFiles = Map.of();

  private Assessment(Project project, Map<String, ToolDefaults> presets, Invocation invocation) {
    this.project = project;
    this.presets = presets;
    this.invocation = invocation;
    sources.add(RealPaths.of(project.file()));
  }

  static Result of(Project project, Map<String, ToolDefaults> presets, Invocation invocation) {
    Assessment assessment = new Assessment(project, presets, invocation);
    Optional<PolicyStatus> status = assessment.status();
    return new Result(status, assessment.trustedFiles, assessment.inputs);
  }

  /** Whether anything is in a policy file's place; a dangling symlink is a broken policy. */
  static boolean isPresent(Path file) {
    return Files.exists(file, LinkOption.NOFOLLOW_LINKS);
  }

  private Optional<PolicyStatus> status() {
    boolean present = inputs.observe(project.file(), Assessment::isPresent);
    Approvals approvals;
    try {
      approvals = Approvals.parse(project, inputs.read(project.approvalFile()));
    } catch (Problem unreadable) {
      if (!inputs.observe(project.root(), Files::isDirectory)) {
        return Optional.empty();
      }
      String gone =
          present
              ? ""
              : " The policy is gone; to withdraw it, run " + project.command("untrust") + ".";
      return Optional.of(untrusted(Problem.describe(unreadable) + gone));
    }
    if (present) {
      return Optional.of(
          project
              .misplacement(invocation.environment())
              .map(this::untrusted)
              .orElseGet(() -> ofPresent(approvals)));
    }
    return !approvals.versions().isEmpty()
            && Disappearance.isSuspect(project, approvals, inputs, invocation)
        ? Optional.of(vanished())
        : Optional.empty();
  }

  private PolicyStatus ofPresent(Approvals approvals) {
    Optional<Version> last = approvals.lastFor(project);
    Set<String> approvedNames = last.map(version -> version.hashes().keySet()).orElse(Set.of());
    PinnedCopies pins = PinnedCopies.offline(invocation);
    PolicyTree disk = new DiskFiles(inputs, pins, invocation);
    PolicyContents contents;
    try {
      contents = PolicyContents.take(project, presets, approvedNames, sources, disk);
    } catch (Problem invalid) {
      return pins.missing()
          .flatMap(pin -> last.flatMap(version -> untilFetched(pin, version, disk)))
          .orElseGet(
              () ->
                  new PolicyStatus.Invalid(
                      project.file(), Problem.describe(invalid), Set.copyOf(sources)));
    }
    sources.addAll(contents.sources());
    Map<String, String> hashes = contents.hashes(project);
    Supplier<Map<String, String>> meanings = Once.of(() -> contents.meanings(project));
    Predicate<Version> isThis = version -> version.differingFrom(hashes, meanings).isEmpty();
    List<String> changed =
        last.map(version -> version.differingFrom(hashes, meanings))
            .orElse(List.copyOf(hashes.keySet()));
    if (last.isPresent()
        && (changed.stream().allMatch(name -> isOnlyUncovered(name, last.get(), hashes))
            || isThis.test(approvals.versions().getFirst())
            || (approvals.versions().stream().anyMatch(isThis) && isAtHead(contents, changed)))) {
      return trusted(contents);
    }
    Optional<FollowedVersions> followed = FollowedVersions.of(project, presets, inputs, invocation);
    Optional<String> commit = followed.flatMap(versions -> versions.commitOf(contents, changed));
    if (commit.isPresent()) {
      if (last.isEmpty() || followed.get().isNewest(commit.get())) {
        remember(contents);
      }
      return trusted(contents);
    }
    changed.forEach(name -> sources.add(RealPaths.of(project.pathOf(name))));
    return untrusted(
        whyUntrusted(changed, approvedNames)
            + followed.map(FollowedVersions::explanation).orElse(""));
  }

  private String whyUntrusted(List<String> changed, Set<String> approvedNames) {
    String trust = project.command("trust");
    if (approvedNames.isEmpty()) {
      return project.file() + " is not trusted. A person must review it and run " + trust + ".";
    }
    return Collections.disjoint(changed, approvedNames)
        ? "%s is not trusted: its approval does not cover %s. A person must review that and run %s. If you have only just added it, you can remove it instead."
            .formatted(project.file(), named(changed), trust)
        : "%s is not trusted: %s changed since it was approved. Undo the change, or have a person review it and run %s."
            .formatted(project.file(), named(changed), trust);
  }

  private Optional<PolicyStatus> untilFetched(Pin pin, Version last, PolicyTree disk) {
    return FollowedVersions.of(project, presets, inputs, invocation)
        .flatMap(followed -> followed.untilFetched(pin, sources, last, disk))
        .map(
            earlier -> {
              trustedFiles = earlier.files();
              return new PolicyStatus.Trusted(earlier.trusted().awaiting(pin, sources));
            });
  }

  /**
   * Makes the followed ref's version the last approved one. The version before it then counts only
   * while HEAD holds it, and later calls need not ask git.
   */
  private void remember(PolicyContents contents) {
    try {
      ApprovalFile.update(
          project,
          approvals -> approvals.with(contents.approved(project, invocation).asFollowed()));
    } catch (Problem readOnly) {
      // The ref vouches for it again next time.
    }
  }

  private PolicyStatus trusted(PolicyContents contents) {
    trustedFiles = contents.files();
    return new PolicyStatus.Trusted(contents.trusted());
  }

  /** Whether a file is as it was approved, and merely no longer taken for a script. */
  private boolean isOnlyUncovered(String name, Version approved, Map<String, String> hashes) {
    Path file = project.pathOf(name);
    return !hashes.containsKey(name)
        && inputs.observe(file, Files::isRegularFile)
        && inputs
            .read(file)
            .filter(content -> content.sha256().equals(approved.hashes().get(name)))
            .isPresent();
  }

  /**
   * Whether HEAD holds this very state, and accounts for each difference from the last approval.
   */
  private boolean isAtHead(PolicyContents snapshot, List<String> changed) {
    if (project.repository().isEmpty()) {
      return false;
    }
    Set<Path> differing = changed.stream().map(project::pathOf).collect(Collectors.toSet());
    Set<Path> covered = snapshot.files().keySet();
    Set<Path> all = new HashSet<>(covered);
    all.addAll(differing);
    Map<Path, Boolean> sameAtHead =
        new CommittedPolicies(project.repository().get(), inputs, invocation).compareWithHead(all);
    differing.retainAll(covered);
    return sameAtHead.containsKey(project.file())
        && sameAtHead.keySet().containsAll(differing)
        && !sameAtHead.containsValue(false);
  }

  private String named(List<String> names) {
    return Printable.names(names.stream().map(project::shownName).toList(), MAX_NAMED);
  }

  private PolicyStatus untrusted(String reason) {
    return new PolicyStatus.Untrusted(project.file(), reason, Set.copyOf(sources));
  }

  private PolicyStatus vanished() {
    return new PolicyStatus.Vanished(
        project.file(),
        "the trusted policy "
            + project.file()
            + " has vanished. Restore it, from git or from the copy in "
            + project.approvalFile()
            + ". If it is meant to be gone, a person must run "
            + project.command("untrust")
            + ".",
        Set.copyOf(sources));
  }
}
