package dev.ironlint.gate.source;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.change.FileChange;
import dev.ironlint.check.CheckJob;
import dev.ironlint.check.RunContext;
import dev.ironlint.gate.pipeline.EarlierWork;
import dev.ironlint.gate.pipeline.InCopy;
import dev.ironlint.gate.state.ApprovedExceptions;
import dev.ironlint.gate.state.HeldChanges;
import dev.ironlint.gate.tree.HiddenIndexEntries;
import dev.ironlint.git.Blobs;
import dev.ironlint.git.CheckedOutBlobs;
import dev.ironlint.git.Git;
import dev.ironlint.git.ProjectCopy;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.git.Repository;
import dev.ironlint.git.Status;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Method;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.Result;
import dev.ironlint.verdict.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * What a commit would record. The guards judge only what an agent landed against them, for as long
 * as the index holds it. The person's working files are only ever read.
 */
public final class Staged implements EarlierWork {
  private static final String INDEX_VARIABLE = "GIT_INDEX_FILE";

  /** A larger file is read only if a check asks for it. */
  private static final int MAX_EAGER_BYTES = 16 << 20;

  /** Notes, pictures and the settings of editors and agents, which no warm tool reads unasked. */
  private static final Pattern NO_SOURCE =
      Pattern.compile(
          "(.*/)?(\\.(claude|codex|gemini|idea|vscode|ironlint)/.*|\\.ironlint\\.yml|\\.DS_Store"
              + "|.*\\.(md|log|patch|diff|orig|png|jpe?g|pdf))");

  private final Git git;
  private final Invocation invocation;
  private final String head;
  private final boolean treeDiffers;
  private final boolean sourcesDiffer;
  private final List<ChangedFile> files;

  /** For each file that is held, the content that the guard compared with. */
  private final Map<Path, Content> heldFrom = new HashMap<>();

  private Staged(Git git, Status status, Invocation invocation) {
    this.git = git;
    this.invocation = invocation;
    head = status.head();
    Path top = git.repository().top();
    CommitBase base = CommitBase.of(git);
    List<Status.Entry> staged =
        base.own(status.entries().stream().filter(Staged::isStagedFile).toList());
    Function<Status.Entry, Optional<Bytes>> earlier = base.contents(staged);
    List<CheckedOutBlobs.Blob> notOnDisk = new ArrayList<>();
    Supplier<CheckedOutBlobs> inIndex = Once.of(() -> new CheckedOutBlobs(git, notOnDisk));
    List<ChangedFile> listed = new ArrayList<>();
    for (Status.Entry entry : staged) {
      Path file = top.resolve(entry.path());
      CheckedOutBlobs.Blob blob = new CheckedOutBlobs.Blob(entry.indexBlob(), entry.path());
      Content content;
      boolean onDisk;
      if (entry.staged() == 'D') {
        content = Content.ABSENT;
        onDisk = !Files.exists(file);
      } else if (file.toFile().length() > MAX_EAGER_BYTES) {
        content =
            Content.uncached(
                () -> new CheckedOutBlobs(git, List.of(blob)).read(blob.name(), blob.path()));
        onDisk = entry.unstaged() == '.';
      } else {
        // Git can be told to overlook a file's changes, so the disk counts only if it hashes right.
        Optional<Bytes> same = Disk.read(file).filter(found -> Blobs.isBlob(blob.name(), found));
        content = Content.lazy(() -> same.or(() -> inIndex.get().read(blob.name(), blob.path())));
        onDisk = same.isPresent();
        if (!onDisk) {
          notOnDisk.add(blob);
        }
      }
      Content baseline = Content.lazy(() -> earlier.apply(entry));
      Path source = entry.formerPath().isEmpty() ? null : top.resolve(entry.formerPath());
      listed.add(new ChangedFile(file, baseline, baseline, content, source, onDisk));
    }
    files = ChangedFile.withDepartures(listed);
    List<String> unstaged =
        status.entries().stream()
            .filter(entry -> entry.unstaged() != '.' && !ProjectFiles.isOurs(entry.path()))
            .map(Status.Entry::path)
            .toList();
    boolean partlyStaged = files.stream().anyMatch(file -> !file.onDisk());
    treeDiffers = partlyStaged || !unstaged.isEmpty();
    sourcesDiffer = partlyStaged || !unstaged.stream().allMatch(NO_SOURCE.asMatchPredicate());
    findHeld();
  }

  public static Staged read(Git git, Invocation invocation) {
    Git indexed = namedIndex(invocation).map(git::withIndex).orElse(git);
    return new Staged(
        indexed, Status.of(indexed, "--untracked-files=normal", "--find-renames"), invocation);
  }

  @Override
  public List<ChangedFile> files() {
    return files;
  }

  @Override
  public Optional<Content> accepted(Path file) {
    return Optional.ofNullable(heldFrom.get(file));
  }

  @Override
  public Set<Source> creditors(Path file) {
    // A held change does not say which guard objected, and all of them look again.
    return heldFrom.containsKey(file) ? Set.of(new Source.Guard("")) : Set.of();
  }

  @Override
  public boolean isAllowed(FileChange change) {
    return new ApprovedExceptions(invocation.environment()).permit(change);
  }

  @Override
  public Optional<String> baseRevision(Path root) {
    return Optional.of(head).filter(commit -> !commit.isEmpty());
  }

  @Override
  public Map<String, String> variables() {
    return namedIndex(invocation)
        .map(index -> Map.of(INDEX_VARIABLE, index.toString()))
        .orElse(Map.of());
  }

  /** In the project if its files are the index's, and otherwise in a copy of the index. */
  @Override
  public List<Result> runChecks(
      RunContext context,
      List<CheckJob> jobs,
      BiFunction<RunContext, List<CheckJob>, List<Result>> runner) {
    TrustedPolicy trusted = context.trusted();
    if (jobs.stream().noneMatch(job -> readsFiles(job, trusted))) {
      return runner.apply(context, jobs);
    }
    // A worker and what it remembers serve only the project itself, so a stray note must not
    // matter.
    boolean differs =
        jobs.stream().allMatch(job -> hasWorker(job) || !readsFiles(job, trusted))
            ? sourcesDiffer
            : treeDiffers;
    if (!differs && !HiddenIndexEntries.hideAChange(git, invocation.environment())) {
      return runner.apply(context, jobs);
    }
    try (ProjectCopy copy = ProjectCopy.ofIndex(git, invocation)) {
      // What was approved runs, whatever version of it is staged.
      trusted.scripts().keySet().stream()
          .filter(script -> script.startsWith(git.repository().top()))
          .forEach(copy::take);
      return new InCopy(copy).run(context, jobs, runner);
    }
  }

  private void findHeld() {
    HeldChanges all = new HeldChanges(invocation.environment());
    if (all.isEmpty()) {
      return;
    }
    for (ChangedFile file : files) {
      HeldChanges.Held held = all.find(file.path()).orElse(null);
      if (held == null) {
        continue;
      }
      // Once the change is committed, later commits to the file do not answer for it.
      if (file.movedFrom() == null
          && file.baseline().exists()
          && held.objectedTo(file.baseline().orNull())) {
        all.mend(file.path());
      } else if (held.open() || held.objectedTo(file.current().orNull())) {
        heldFrom.put(file.path(), Content.of(held.before()));
      }
    }
  }

  /** `git commit -a` and `git commit FILE` hand their hook an index of their own. */
  private static Optional<Path> namedIndex(Invocation invocation) {
    Path top =
        Repository.around(RealPaths.of(invocation.directory()))
            .map(Repository::top)
            .orElse(invocation.directory());
    return invocation.environment().get(INDEX_VARIABLE).map(top::resolve);
  }

  /** Symlinks and submodules have no content to judge. */
  private static boolean isStagedFile(Status.Entry entry) {
    return entry.staged() == 'D' || (entry.staged() != '.' && !entry.indexBlob().isEmpty());
  }

  private static boolean hasWorker(CheckJob job) {
    return job.check().method() instanceof Method.Uses uses
        && !Specs.named(uses.linter()).worker().isEmpty();
  }

  private static boolean readsFiles(CheckJob job, TrustedPolicy trusted) {
    return switch (job.check().method()) {
      case Method.Forbid _ -> false;
      case Method.Uses _ -> true;
      case Method.Shell shell -> job.event().takesSet() || trusted.inputsOf(shell).mayOpenFiles();
    };
  }
}
