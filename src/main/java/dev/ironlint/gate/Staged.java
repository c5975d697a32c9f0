package dev.ironlint.gate;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.Subject;
import dev.ironlint.check.Assignment;
import dev.ironlint.check.ShellInputs;
import dev.ironlint.gate.state.Allowances;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.HeldChanges;
import dev.ironlint.git.Blobs;
import dev.ironlint.git.Difference;
import dev.ironlint.git.Git;
import dev.ironlint.git.ProjectCopy;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.git.Repository;
import dev.ironlint.git.Status;
import dev.ironlint.guard.Objection;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.CheckResult;
import dev.ironlint.verdict.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What a commit would record. The person's working files are only ever read. */
final class Staged {
  static final String INDEX_VARIABLE = "GIT_INDEX_FILE";

  private final Git git;
  private final Invocation invocation;
  private final boolean treeDiffers;
  private final List<Subject> subjects = new ArrayList<>();
  private final Set<Path> deleted = new HashSet<>();

  private Staged(Git git, Status status, Invocation invocation) {
    this.git = git;
    this.invocation = invocation;
    List<Status.Entry> staged =
        withoutIncoming(
            status.entries().stream().filter(entry -> ".?U".indexOf(entry.staged()) < 0).toList());
    Path top = git.repository().top();
    // Git can be told to overlook a file's changes, so the disk counts only if it hashes right.
    Map<String, Bytes> onDisk = new HashMap<>();
    for (Status.Entry entry : staged) {
      Disk.read(top.resolve(entry.path()))
          .filter(
              content -> !entry.indexBlob().isEmpty() && Blobs.isBlob(entry.indexBlob(), content))
          .ifPresent(content -> onDisk.put(entry.path(), content));
    }
    Map<String, Bytes> inIndex =
        Blobs.read(
            git,
            staged.stream()
                .filter(entry -> !onDisk.containsKey(entry.path()))
                .map(Status.Entry::indexBlob)
                .toList());
    Supplier<Map<String, Bytes>> atHead =
        Once.of(() -> Blobs.read(git, staged.stream().map(Status.Entry::headBlob).toList()));
    for (Status.Entry entry : staged) {
      Path file = top.resolve(entry.path());
      Bytes content =
          onDisk.getOrDefault(entry.path(), inIndex.getOrDefault(entry.indexBlob(), Bytes.EMPTY));
      if (entry.indexBlob().isEmpty() && entry.staged() != 'D') {
        continue;
      }
      if (entry.staged() == 'D') {
        deleted.add(file);
      }
      boolean same =
          onDisk.containsKey(entry.path()) || (entry.staged() == 'D' && !Files.exists(file));
      subjects.add(
          new Subject(
              file,
              () -> content,
              same,
              () -> Optional.of(atHead.get().getOrDefault(entry.headBlob(), Bytes.EMPTY))));
    }
    treeDiffers =
        subjects.stream().anyMatch(subject -> !subject.onDisk())
            || status.entries().stream()
                .anyMatch(entry -> entry.unstaged() != '.' && !ProjectFiles.isOurs(entry.path()));
  }

  static Staged read(Git git, Invocation invocation) {
    Git indexed = namedIndex(invocation).map(git::withIndex).orElse(git);
    return new Staged(
        indexed, Status.of(indexed, "--untracked-files=normal", "--find-renames"), invocation);
  }

  /** `git commit -a` and `git commit FILE` hand their hook an index of their own. */
  static Optional<Path> namedIndex(Invocation invocation) {
    Path top =
        Repository.around(RealPaths.of(invocation.directory()))
            .map(Repository::top)
            .orElse(invocation.directory());
    return invocation.environment().get(INDEX_VARIABLE).map(top::resolve);
  }

  /** A staged deletion is among them, with no content, for the checks that judge the whole tree. */
  List<Subject> subjects() {
    return subjects;
  }

  /**
   * Runs checks in the project if its files are the index's, and otherwise in a copy of the index.
   */
  List<CheckResult> run(
      TrustedPolicy trusted,
      List<Assignment> all,
      BiFunction<List<Assignment>, Path, List<CheckResult>> runner) {
    Path root = trusted.policy().root();
    List<Assignment> assignments =
        all.stream()
            .map(
                each ->
                    each.event().takesSet() && !(each.check().method() instanceof Method.Forbid)
                        ? each
                        : each.with(
                            each.subjects().stream()
                                .filter(subject -> !deleted.contains(subject.path()))
                                .toList()))
            .toList();
    if (!treeDiffers || assignments.stream().noneMatch(each -> readsFiles(each, trusted))) {
      return runner.apply(assignments, root);
    }
    try (ProjectCopy copy = ProjectCopy.ofIndex(git, invocation)) {
      // What was approved runs, whatever version of it is staged.
      trusted.scripts().keySet().stream()
          .filter(script -> script.startsWith(git.repository().top()))
          .forEach(copy::take);
      List<Assignment> moved =
          assignments.stream()
              .map(
                  each ->
                      each.with(
                          each.subjects().stream()
                              .map(
                                  subject ->
                                      new Subject(
                                          copy.counterpart(subject.path()),
                                          subject.content(),
                                          true,
                                          subject.baseline()))
                              .toList()))
              .toList();
      return runner.apply(moved, Disk.privateDirectory(copy.counterpart(root))).stream()
          .map(result -> result.relocated(copy::originalOf))
          .toList();
    }
  }

  /** Refuses what an agent landed against a guard, for as long as the index holds it. */
  List<CheckResult> objections(Policy policy, List<Subject> staged) {
    HeldChanges held = new HeldChanges(invocation.environment());
    if (held.isEmpty()) {
      return List.of();
    }
    Allowances allowances = new Allowances(invocation.environment());
    Map<Path, FileChange> suspects = new LinkedHashMap<>();
    for (Subject subject : staged) {
      Bytes content = deleted.contains(subject.path()) ? null : subject.content().get();
      held.find(subject.path())
          .filter(each -> each.open() || each.objected().contains(Fingerprint.of(content)))
          .map(each -> new FileChange(subject.path(), each.before(), content))
          .filter(change -> !allowances.permit(change))
          .ifPresent(change -> suspects.put(change.path(), change));
    }
    GuardPanel panel =
        new GuardPanel(
            policy.root(), policy.guards(), false, List::of, _ -> Optional.empty(), invocation);
    List<CheckResult> results = new ArrayList<>();
    for (Objection objection : panel.review(List.copyOf(suspects.values())).objections()) {
      String id =
          allowances.offer(
              Objects.requireNonNull(suspects.get(objection.file())),
              policy.root(),
              objection.message());
      String message =
          "An agent made this change. "
              + objection.message()
              + "\nTo keep it: ironlint allow "
              + id;
      results.add(
          new CheckResult(
              objection.guard(),
              objection.file(),
              new Outcome.Blocked(null, message, List.of()),
              Duration.ZERO));
    }
    return results;
  }

  /** A merge stages the other side's work, which is not this commit's to answer for. */
  private List<Status.Entry> withoutIncoming(List<Status.Entry> staged) {
    if (!Files.exists(git.repository().gitDirectory().resolve("MERGE_HEAD"))) {
      return staged;
    }
    Set<String> differing =
        Difference.stagedAgainst(git, "MERGE_HEAD").stream()
            .map(Difference::path)
            .collect(Collectors.toSet());
    return staged.stream().filter(entry -> differing.contains(entry.path())).toList();
  }

  private static boolean readsFiles(Assignment assignment, TrustedPolicy trusted) {
    return switch (assignment.check().method()) {
      case Method.Forbid _ -> false;
      case Method.Uses _ -> true;
      case Method.Shell shell ->
          assignment.event().takesSet() || ShellInputs.of(shell, trusted).mayOpenFiles();
    };
  }
}
