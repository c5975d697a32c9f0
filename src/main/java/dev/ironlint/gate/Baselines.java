package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.change.FileChange;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.gate.tree.ReadLimit;
import dev.ironlint.git.Git;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What "new" is measured against: each file as it was before the agent first touched it. */
record Baselines(TurnState ledger, Invocation invocation) {
  /** Null for a new file. If the saved content is lost, HEAD's stands in. */
  @Nullable Bytes of(TrackedFile touch) {
    return touch.start().existed()
        ? ledger
            .kept(TurnState.Version.BASELINE, touch.file())
            .or(() -> atHead(touch.file()))
            .orElse(null)
        : null;
  }

  /** The same for any file, touched or not. */
  @Nullable Bytes of(Path file) {
    Optional<TrackedFile> touch = ledger.touch(file);
    return touch.isPresent() ? of(touch.get()) : atHead(file).orElse(null);
  }

  /** The baseline is read only if a check asks for it. A new file counts as having been empty. */
  ChangedFile subject(TrackedFile touch, Bytes content, boolean onDisk) {
    Content baseline = Content.lazy(() -> Optional.ofNullable(of(touch)));
    return new ChangedFile(
        touch.file(), baseline, baseline, Content.of(content), touch.start().formerPath(), onDisk);
  }

  /**
   * The files that the agent has touched, as they are on disk. Nothing is read until asked for. A
   * moved file that is not there has left its baseline under its former name.
   */
  List<ChangedFile> touched() {
    return readable(ledger.touches()).stream()
        .filter(touch -> touch.start().formerPath() == null || Files.exists(touch.file()))
        .map(
            touch ->
                new ChangedFile(
                    touch.file(),
                    Content.lazy(() -> Optional.ofNullable(of(touch))),
                    Content.UNKNOWN,
                    Content.onDisk(touch.file()),
                    touch.start().formerPath(),
                    true))
        .toList();
  }

  /** Those that can be held in memory together, with their baselines. */
  List<TrackedFile> readable(List<TrackedFile> touches) {
    Map<Path, LongSummaryStatistics> sizes = new HashMap<>();
    for (TrackedFile touch : touches) {
      long size = touch.file().toFile().length();
      if (size <= Disk.MAX_FILE_BYTES) {
        sizes.put(touch.file(), ReadLimit.sizes(size, ledger.baselineSize(touch.file())));
      }
    }
    sizes.keySet().removeAll(ReadLimit.excess(sizes));
    return touches.stream().filter(touch -> sizes.containsKey(touch.file())).toList();
  }

  /**
   * A file's record, started if there is none. A moved file takes its baseline along.
   *
   * @param together all of the call's changes, by path
   * @param seenAt when the file had the change's earlier content
   */
  TrackedFile touch(FileChange change, Map<Path, FileChange> together, Path root, long seenAt) {
    Optional<TrackedFile> known =
        ledger
            .touch(change.path())
            .filter(touch -> !wasTakenOver(touch, change.before()) && !neverMoved(touch, change));
    if (known.isPresent()) {
      return known.get();
    }
    Path source = change.movedFrom();
    if (source == null || change.before() != null) {
      return ledger.firstTouch(change.path(), root, change.before(), null, seenAt);
    }
    Optional<TrackedFile> earlier = ledger.touch(source);
    if (earlier.isPresent()) {
      Path first = Objects.requireNonNullElse(earlier.get().start().formerPath(), source);
      return ledger.firstTouch(change.path(), root, of(earlier.get()), first, 0);
    }
    FileChange departure = together.get(source);
    return ledger.firstTouch(
        change.path(), root, departure == null ? null : departure.before(), source, 0);
  }

  /**
   * A call that overlaps another may take that one's writing for the file's baseline. This puts
   * back what the earlier call found.
   */
  void backdate(TrackedFile touch, @Nullable Bytes found, long seenAt) {
    if (!Objects.equals(of(touch), found)) {
      ledger.drop(TurnState.Version.BASELINE, touch.file());
      ledger.save(
          touch.from(ledger.firstTouch(touch.file(), touch.root(), found, null, seenAt).start()));
    }
  }

  /**
   * Whether a person has brought a file to this content since the agent's turn ended. It is then
   * theirs, unless a guard still objects to what the agent did.
   */
  static boolean wasTakenOver(TrackedFile touch, @Nullable Bytes content) {
    return touch.leftOver()
        && !touch.owes(GuardPanel::isGuard)
        && !touch.judged().equals(Fingerprint.of(content));
  }

  /** A move that was refused or denied lends no baseline to a file that is made there later. */
  private static boolean neverMoved(TrackedFile touch, FileChange change) {
    Path former = touch.start().formerPath();
    return former != null
        && change.before() == null
        && change.movedFrom() == null
        && Files.exists(former);
  }

  private Optional<Bytes> atHead(Path file) {
    return Git.around(RealPaths.parent(file), invocation).flatMap(git -> git.fileAt("HEAD", file));
  }
}
