package dev.ironlint.trust;

import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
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
      return Optional.of(ofPresent(approvals));
    }
    return !approvals.versions().isEmpty()
            && Disappearance.isSuspect(project, approvals, inputs, invocation)
        ? Optional.of(vanished())
        : Optional.empty();
  }

  private PolicyStatus ofPresent(Approvals approvals) {
    Optional<Version> last = approvals.lastFor(project);
    Set<String> approvedNames = last.map(version -> version.hashes().keySet()).orElse(Set.of());
    PolicyContents snapshot;
    try {
      snapshot =
          PolicyContents.take(
              project,
              presets,
              approvedNames,
              sources,
              new DiskFiles(inputs, PinnedCopies.offline(invocation), invocation));
    } catch (Problem invalid) {
      return new PolicyStatus.Invalid(
          project.file(), Problem.describe(invalid), Set.copyOf(sources));
    }
    sources.addAll(snapshot.sources());
    if (last.isEmpty()) {
      return untrusted(
          project.file()
              + " is not trusted. A person must review it and run "
              + project.command("trust")
              + ".");
    }
    Map<String, String> hashes = snapshot.hashes(project);
    Supplier<Map<String, String>> meanings = Once.of(() -> snapshot.meanings(project));
    Predicate<Version> isThis = version -> version.differingFrom(hashes, meanings).isEmpty();
    List<String> changed = last.get().differingFrom(hashes, meanings);
    if (changed.stream().allMatch(name -> isOnlyUncovered(name, last.get(), hashes))
        || isThis.test(approvals.versions().getFirst())
        || (approvals.versions().stream().anyMatch(isThis) && isAtHead(snapshot, changed))) {
      trustedFiles = snapshot.files();
      return new PolicyStatus.Trusted(snapshot.trusted());
    }
    changed.forEach(name -> sources.add(RealPaths.of(project.pathOf(name))));
    if (Collections.disjoint(changed, approvedNames)) {
      return untrusted(
          project.file()
              + " is not trusted: its approval does not cover "
              + named(changed)
              + ". A person must review that and run "
              + project.command("trust")
              + ". If you have only just added it, you can remove it instead.");
    }
    return untrusted(
        project.file()
            + " is not trusted: "
            + named(changed)
            + " changed since it was approved. Undo the change, or have a person review it and run "
            + project.command("trust")
            + ".");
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
    String some =
        names.stream()
            .limit(MAX_NAMED)
            .map(project::shownName)
            .map(Printable::line)
            .collect(Collectors.joining(", "));
    return names.size() > MAX_NAMED ? some + " and " + (names.size() - MAX_NAMED) + " more" : some;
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
