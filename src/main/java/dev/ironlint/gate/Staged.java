package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.check.CheckJob;
import dev.ironlint.gate.tree.HiddenIndexEntries;
import dev.ironlint.git.Blobs;
import dev.ironlint.git.Git;
import dev.ironlint.git.ProjectCopy;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.git.Repository;
import dev.ironlint.git.Status;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Method;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** What a commit would record. The person's working files are only ever read. */
final class Staged {
  static final String INDEX_VARIABLE = "GIT_INDEX_FILE";

  /** A larger file is read only if a check asks for it. */
  private static final int MAX_EAGER_BYTES = 16 << 20;

  interface Runner {
    List<Result> run(List<CheckJob> assignments, Path root, List<ChangedFile> deleted);
  }

  private final Git git;
  private final Invocation invocation;
  private final boolean treeDiffers;
  private final List<ChangedFile> subjects = new ArrayList<>();
  private final Set<Path> deleted = new HashSet<>();

  private Staged(Git git, Status status, Invocation invocation) {
    this.git = git;
    this.invocation = invocation;
    Path top = git.repository().top();
    CommitBase base = CommitBase.of(git);
    List<Status.Entry> staged =
        base.own(status.entries().stream().filter(Staged::isStagedFile).toList());
    Supplier<Map<String, Bytes>> earlier = Once.of(() -> base.contents(staged));
    List<String> notOnDisk = new ArrayList<>();
    Supplier<Map<String, Bytes>> inIndex = Once.of(() -> Blobs.read(git, notOnDisk));
    for (Status.Entry entry : staged) {
      Path file = top.resolve(entry.path());
      String blob = entry.indexBlob();
      Supplier<Bytes> content;
      boolean onDisk;
      if (entry.staged() == 'D') {
        deleted.add(file);
        content = () -> Bytes.EMPTY;
        onDisk = !Files.exists(file);
      } else if (file.toFile().length() > MAX_EAGER_BYTES) {
        content = () -> Blobs.read(git, List.of(blob)).getOrDefault(blob, Bytes.EMPTY);
        onDisk = entry.unstaged() == '.';
      } else {
        // Git can be told to overlook a file's changes, so the disk counts only if it hashes right.
        Optional<Bytes> same = Disk.read(file).filter(found -> Blobs.isBlob(blob, found));
        content = () -> same.orElseGet(() -> inIndex.get().getOrDefault(blob, Bytes.EMPTY));
        onDisk = same.isPresent();
        if (!onDisk) {
          notOnDisk.add(blob);
        }
      }
      subjects.add(
          new ChangedFile(
              file,
              Content.lazy(() -> Optional.ofNullable(earlier.get().get(entry.path()))),
              Content.UNKNOWN,
              Content.uncached(() -> Optional.of(content.get())),
              entry.formerPath().isEmpty() ? null : top.resolve(entry.formerPath()),
              onDisk));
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

  Selection selection() {
    return new Selection(subjects, deleted);
  }

  /**
   * Runs checks in the project if its files are the index's, and otherwise in a copy of the index.
   */
  List<Result> run(TrustedPolicy trusted, List<CheckJob> all, Runner runner) {
    Path root = trusted.policy().root();
    List<CheckJob> assignments = selection().withoutDeletions(all);
    if (assignments.stream().noneMatch(each -> readsFiles(each, trusted))
        || !(treeDiffers || HiddenIndexEntries.hideAChange(git, invocation.environment()))) {
      return runner.run(assignments, root, selection().deletions());
    }
    try (ProjectCopy copy = ProjectCopy.ofIndex(git, invocation)) {
      // What was approved runs, whatever version of it is staged.
      trusted.scripts().keySet().stream()
          .filter(script -> script.startsWith(git.repository().top()))
          .forEach(copy::take);
      List<CheckJob> moved =
          assignments.stream().map(each -> each.with(movedTo(copy, each.subjects()))).toList();
      return runner
          .run(
              moved,
              Disk.privateDirectory(copy.counterpart(root)),
              movedTo(copy, selection().deletions()))
          .stream()
          .map(result -> result.relocated(copy::originalOf))
          .toList();
    }
  }

  private static List<ChangedFile> movedTo(ProjectCopy copy, List<ChangedFile> subjects) {
    return subjects.stream()
        .map(
            each ->
                new ChangedFile(
                    copy.counterpart(each.path()),
                    each.baseline(),
                    each.previous(),
                    each.current(),
                    each.movedFrom() == null ? null : copy.counterpart(each.movedFrom()),
                    true))
        .toList();
  }

  /** Symlinks and submodules have no content to judge. */
  private static boolean isStagedFile(Status.Entry entry) {
    return entry.staged() == 'D' || (entry.staged() != '.' && !entry.indexBlob().isEmpty());
  }

  private static boolean readsFiles(CheckJob assignment, TrustedPolicy trusted) {
    return switch (assignment.check().method()) {
      case Method.Forbid _ -> false;
      case Method.Uses _ -> true;
      case Method.Shell shell ->
          assignment.event().takesSet() || trusted.inputsOf(shell).mayOpenFiles();
    };
  }
}
