package dev.ironlint.gate.tree;

import dev.ironlint.change.Content;
import dev.ironlint.gate.state.Baselines;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.ReadLimit;
import dev.ironlint.gate.state.SavedVersion;
import dev.ironlint.gate.state.Stamp;
import dev.ironlint.git.Blobs;
import dev.ironlint.git.CheckedOutBlobs;
import dev.ironlint.git.Conflicts;
import dev.ironlint.git.Git;
import dev.ironlint.git.LineEnds;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import dev.ironlint.text.Problem;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files that changed between two snapshots, and fetches the history of each. */
final class TreeChanges {
  private static final Set<String> IGNORE_FILES = Set.of(".gitignore", ".ignore");

  /** Stands for bytes of a file's name that are not UTF-8. */
  private static final char UNDECODED = '\uFFFD';

  /** Up to this much is fetched without asking git for the sizes first. */
  private static final int UNASKED_BYTES = 32 << 20;

  /** More blobs than this are likely to exceed that, and would then be unpacked twice. */
  private static final int UNASKED_BLOBS = 2000;

  /**
   * What a comparison found.
   *
   * @param unread files that are too large, cannot be opened, or whose names are not UTF-8
   * @param leftOut files that are past the {@link ReadLimit}
   */
  record Found(
      List<TreeChange> changes, List<Path> unread, List<Path> leftOut, boolean broughtCommits) {}

  private final Snapshot before;
  private final Snapshot now;
  private final CommandHints hints;
  private final Baselines baselines;
  private final Optional<Git> git;
  private final Optional<GitMoves> moves;
  private final Supplier<Set<String>> mentioned;

  TreeChanges(Snapshot before, Snapshot now, CommandHints hints, Baselines baselines) {
    this.before = before;
    this.now = now;
    this.hints = hints;
    this.baselines = baselines;
    mentioned = Once.of(hints::fileNames);
    git = now.inGit() ? Git.around(now.top(), baselines.invocation()) : Optional.empty();
    moves = git.map(each -> GitMoves.between(before, now, each, hints));
  }

  Found find() {
    Found found =
        new Found(
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            moves.filter(GitMoves::broughtCommits).isPresent());
    Map<String, List<GitMoves.Step>> wanted = new TreeMap<>();
    for (String name : candidates()) {
      File file = now.top().resolve(name).toFile();
      boolean misnamed = name.indexOf(UNDECODED) >= 0 && !file.exists();
      if (misnamed
          || (!now.lacks(name)
              && (file.length() > Disk.MAX_FILE_BYTES || (file.isFile() && !file.canRead())))) {
        passOver(name, found.unread());
      } else {
        wanted.put(name, steps(name));
      }
    }
    Set<String> asked = Set.copyOf(wanted.keySet());
    Map<String, Bytes> blobs = blobsWithinLimit(wanted);
    asked.stream()
        .filter(name -> !wanted.containsKey(name))
        .sorted()
        .forEach(name -> passOver(name, found.leftOut()));
    Map<String, Bytes> contents = new HashMap<>();
    for (String name : List.copyOf(wanted.keySet())) {
      try {
        (now.lacks(name) ? Optional.<Bytes>empty() : Disk.read(now.top().resolve(name)))
            .ifPresent(content -> contents.put(name, content));
      } catch (Problem unreadable) {
        wanted.remove(name);
        passOver(name, found.unread());
      }
    }
    Set<String> crlf =
        git.filter(_ -> !blobs.isEmpty())
            .map(each -> LineEnds.convertedAmong(contents, each))
            .orElse(Set.of());
    Optional<CheckedOutBlobs> checkedOut =
        git.map(each -> new CheckedOutBlobs(each, () -> blobs, asked));
    Supplier<Map<String, Bytes>> byFingerprint =
        Once.of(
            () ->
                contents.values().stream()
                    .collect(Collectors.toMap(Fingerprint::of, each -> each, (one, _) -> one)));
    wanted.forEach(
        (name, steps) -> {
          Function<String, @Nullable Bytes> blob =
              stored ->
                  checkedOut
                      .flatMap(each -> each.read(stored, name))
                      .map(bytes -> crlf.contains(name) ? LineEnds.toCrlf(bytes) : bytes)
                      .orElse(null);
          history(name, steps, blob, contents.get(name), byFingerprint)
              .map(FileHistory::sort)
              .ifPresent(found.changes()::add);
        });
    return found;
  }

  private Optional<FileHistory> history(
      String name,
      List<GitMoves.Step> steps,
      Function<String, @Nullable Bytes> blob,
      @Nullable Bytes content,
      Supplier<Map<String, Bytes>> byFingerprint) {
    Path file = now.top().resolve(name);
    Snapshot.Entry was = before.entries().get(name);
    Bytes atOldHead = blob.apply(atOldHead(name));
    SavedVersion copy = was == null ? null : was.copy();
    // A file of which only marks were kept may have moved, and is then to be had whole.
    Bytes found =
        copy != null
            ? baselines
                .versions()
                .restore(
                    copy,
                    file,
                    Content.of(
                        content != null ? content : byFingerprint.get().get(copy.fingerprint())))
            : was == null || was.stamp().exists() ? atOldHead : null;
    // A new link to one of the tree's own files adds no content: that file is judged itself.
    if (found == null && Files.isSymbolicLink(file) && RealPaths.of(file).startsWith(now.top())) {
      return Optional.empty();
    }
    List<FileHistory.Step> history = new ArrayList<>();
    for (GitMoves.Step step : steps) {
      Bytes to = blob.apply(step.to());
      boolean gitsOwnMerge = to != null && step.to().startsWith("AUTO_MERGE:");
      // An import that lacks the file, such as a stash's part for untracked files, says nothing of
      // it.
      if (to != null || !step.to().contains("^3:")) {
        history.add(
            new FileHistory.Step(
                step.kind(),
                blob.apply(step.from()),
                gitsOwnMerge ? Conflicts.withoutMarkers(Objects.requireNonNull(to)) : to));
      }
    }
    history.removeIf(step -> !step.isOwn() && Objects.equals(step.from(), step.to()));
    if (wasPutBack(name)) {
      history.add(new FileHistory.Step(GitMoves.Kind.BROUGHT, found, atOldHead));
    }
    boolean resolved = was != null && was.isUnmerged() && !isUnmerged(name);
    return Optional.of(
        new FileHistory(
            file,
            found,
            content,
            history,
            new FileHistory.Step(GitMoves.Kind.BROUGHT, atOldHead, found),
            resolved));
  }

  /** Commits made elsewhere come first, then what was merged in, then what moved HEAD. */
  private List<GitMoves.Step> steps(String name) {
    if (moves.isEmpty()) {
      return List.of();
    }
    List<GitMoves.Step> recorded = moves.get().steps(name);
    List<GitMoves.Step> steps =
        new ArrayList<>(
            recorded.stream()
                .filter(step -> step.kind() == GitMoves.Kind.COMMITTED_ELSEWHERE)
                .toList());
    for (GitMoves.Import each : moves.get().imports()) {
      steps.add(
          new GitMoves.Step(
              GitMoves.Kind.BROUGHT,
              each.from().isEmpty() ? "" : each.from() + ":" + name,
              each.to() + ":" + name));
    }
    if (!moves.get().knowsWhatIsMerging()) {
      steps.add(new GitMoves.Step(GitMoves.Kind.BROUGHT, atOldHead(name), ":0:" + name));
    }
    recorded.stream()
        .filter(step -> step.kind() != GitMoves.Kind.COMMITTED_ELSEWHERE)
        .forEach(steps::add);
    return steps;
  }

  /** Git's name for the file as HEAD had it when the call began. */
  private String atOldHead(String name) {
    Snapshot.Entry listed =
        before
            .entries()
            .getOrDefault(
                name,
                moves.filter(GitMoves::movedHead).isPresent() ? null : now.entries().get(name));
    return listed != null && !listed.isUnmerged()
        ? listed.headBlob()
        : before.head().isEmpty() ? "" : before.head() + ":" + name;
  }

  /**
   * Whether git may have undone the uncommitted changes that the call found. Not so where an
   * untracked file was deleted, or a command without git named a file and made it HEAD's.
   */
  private boolean wasPutBack(String name) {
    if (git.isEmpty() || !before.entries().containsKey(name)) {
      return false;
    }
    if (recorded(name).stream().anyMatch(step -> step.kind() == GitMoves.Kind.STASHED)) {
      return true;
    }
    boolean asAtHead =
        !now.entries().containsKey(name) && recorded(name).stream().noneMatch(GitMoves.Step::isOwn);
    return !isUntracked(before, name)
        && (hints.restoresFiles()
            || (asAtHead && !mentioned.get().contains(CommandHints.lastSegment(name))));
  }

  /** Takes what is too much out of the wanted files. */
  private Map<String, Bytes> blobsWithinLimit(Map<String, List<GitMoves.Step>> wanted) {
    Function<String, List<String>> namesOf =
        name ->
            Stream.concat(
                    Stream.of(atOldHead(name)),
                    wanted.getOrDefault(name, List.of()).stream()
                        .flatMap(step -> Stream.of(step.from(), step.to())))
                .filter(each -> !each.isEmpty())
                .distinct()
                .toList();
    Supplier<List<String>> all =
        () -> wanted.keySet().stream().flatMap(name -> namesOf.apply(name).stream()).toList();
    List<String> names = all.get();
    Optional<Map<String, Bytes>> few =
        git.isEmpty()
            ? Optional.of(Map.of())
            : git.filter(_ -> names.size() <= UNASKED_BLOBS)
                .flatMap(each -> Blobs.readUpTo(UNASKED_BYTES, each, names));
    Map<String, Long> inGit = new HashMap<>();
    few.ifPresentOrElse(
        blobs -> blobs.forEach((name, blob) -> inGit.put(name, (long) blob.size())),
        () -> inGit.putAll(Blobs.sizes(git.orElseThrow(), names)));
    Map<String, LongSummaryStatistics> sizes = new HashMap<>();
    for (String name : wanted.keySet()) {
      Snapshot.Entry was = before.entries().get(name);
      LongSummaryStatistics versions =
          ReadLimit.sizes(
              now.lacks(name) ? 0 : now.top().resolve(name).toFile().length(),
              was == null || was.copy() == null ? 0 : was.copy().size());
      namesOf.apply(name).forEach(stored -> versions.accept(inGit.getOrDefault(stored, 0L)));
      sizes.put(name, versions);
    }
    wanted.keySet().removeAll(ReadLimit.excess(sizes));
    return few.orElseGet(() -> Blobs.read(git.orElseThrow(), all.get()));
  }

  /** A file that git put back as HEAD has it is no loss. */
  private void passOver(String name, List<Path> list) {
    if (mayHoldOwnWork(name)) {
      list.add(now.top().resolve(name));
    }
  }

  private Set<String> candidates() {
    Set<String> names = new HashSet<>(moves.map(GitMoves::files).orElse(Set.of()));
    names.addAll(before.entries().keySet());
    names.addAll(now.entries().keySet());
    names.removeIf(this::isUntouched);
    long writtenSince = listedAnewSince(names);
    names.removeIf(
        name -> {
          Path file = now.top().resolve(name);
          if (before.entries().containsKey(name)) {
            return false;
          }
          // Thousands of files may come with a checkout. Only those that the agent knows matter.
          if (!mayHoldOwnWork(name)) {
            return !baselines.turn().knows(file);
          }
          Stamp stamp = writtenSince == 0 ? Stamp.ABSENT : Stamp.of(file);
          return stamp.exists() && stamp.changedMillis() < writtenSince;
        });
    return names;
  }

  /** A file that the call committed counts if it is the agent's work, which git then holds. */
  private boolean isUntouched(String name) {
    Snapshot.Entry was = before.entries().get(name);
    Snapshot.Entry is = now.entries().get(name);
    Path file = now.top().resolve(name);
    return was != null
        && was.stamp().equals(is != null ? is.stamp() : Stamp.of(file))
        && !(was.copy() != null && before.isRacy(was))
        && !(was.isUnmerged() && !isUnmerged(name))
        && (recorded(name).isEmpty() || !baselines.turn().knows(file));
  }

  /**
   * Zero, unless old files may have come into view: then the time after which they count as
   * written. What the agent wrote into an ignored file in this turn counts once it is not ignored.
   */
  private long listedAnewSince(Set<String> changed) {
    if (before.inGit() != now.inGit()) {
      return before.takenAt() - Baselines.CLOCK_TICK_MILLIS;
    }
    if (changed.isEmpty()) {
      return 0;
    }
    long turnStart = baselines.turn().folder().openedAt();
    boolean ignoresChanged =
        changed.stream()
                .filter(name -> IGNORE_FILES.contains(CommandHints.lastSegment(name)))
                .anyMatch(name -> before.entries().containsKey(name) || !isUntracked(now, name))
            || git.map(each -> each.repository().commonDirectory().resolve("info/exclude"))
                .filter(file -> file.toFile().lastModified() > turnStart)
                .isPresent();
    return ignoresChanged ? turnStart : 0;
  }

  /** Outside git, every file may. */
  private boolean mayHoldOwnWork(String name) {
    return git.isEmpty()
        || now.entries().containsKey(name)
        || recorded(name).stream().anyMatch(GitMoves.Step::isOwn);
  }

  private List<GitMoves.Step> recorded(String name) {
    return moves.map(each -> each.steps(name)).orElse(List.of());
  }

  private boolean isUnmerged(String name) {
    Snapshot.Entry entry = now.entries().get(name);
    return entry != null && entry.isUnmerged();
  }

  private static boolean isUntracked(Snapshot snapshot, String name) {
    Snapshot.Entry entry = snapshot.entries().get(name);
    return entry != null && entry.staging().equals(Snapshot.UNTRACKED);
  }
}
