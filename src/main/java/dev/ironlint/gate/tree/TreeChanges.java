package dev.ironlint.gate.tree;

import dev.ironlint.change.FileChange;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.gate.tree.TreeChange.Origin;
import dev.ironlint.git.Git;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Once;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Finds what changed between two snapshots, and tells the agent's work from what git brought in.
 */
public final class TreeChanges {
  private static final Set<String> IGNORE_FILES = Set.of(".gitignore", ".ignore");

  /** Stands for bytes of a file's name that are not UTF-8. */
  private static final char UNDECODED = '\uFFFD';

  /** A file's times come from a clock that may lag by so much. */
  private static final int CLOCK_TICK_MILLIS = 10;

  private final Snapshot before;
  private final Snapshot now;
  private final CommandHints hints;
  private final TurnState turn;
  private final Optional<Git> git;
  private final GitMoves moves;
  private final Supplier<Set<String>> mentioned;

  public TreeChanges(
      Snapshot before, Snapshot now, CommandHints hints, TurnState turn, Invocation invocation) {
    this.before = before;
    this.now = now;
    this.hints = hints;
    this.turn = turn;
    mentioned = Once.of(hints::fileNames);
    git = now.inGit() ? Git.around(now.top(), invocation) : Optional.empty();
    moves = git.map(each -> GitMoves.between(before, now, each, hints)).orElseGet(GitMoves::none);
  }

  public List<TreeChange> find() {
    List<TreeChange> found = new ArrayList<>();
    Map<String, Long> readable = new TreeMap<>();
    for (String name : candidates()) {
      Path file = now.top().resolve(name);
      boolean misnamed = name.indexOf(UNDECODED) >= 0 && !Files.exists(file);
      long size = now.lacks(name) ? 0 : file.toFile().length();
      if (!misnamed && size <= Disk.MAX_FILE_BYTES) {
        readable.put(name, size);
      } else {
        passOver(name, Origin.UNREAD, found::add);
      }
    }
    Map<String, Versions> read = new VersionReader(before, now, moves, git, turn).read(readable);
    for (String name : readable.keySet()) {
      Versions versions = read.get(name);
      if (versions == null) {
        passOver(name, Origin.LEFT_OUT, found::add);
      } else {
        sort(name, versions, found::add);
      }
    }
    return found;
  }

  /** A file that git put back as HEAD has it is no loss. */
  private void passOver(String name, Origin why, Consumer<TreeChange> found) {
    if (differsFromHead(name)
        || moves.recorded().containsKey(name)
        || moves.elsewhere().containsKey(name)) {
      found.accept(new TreeChange(new FileChange(now.top().resolve(name), null, null), why));
    }
  }

  private Set<String> candidates() {
    Set<String> names = new HashSet<>(moves.recorded().keySet());
    names.addAll(moves.replaced());
    names.addAll(before.entries().keySet());
    names.addAll(now.entries().keySet());
    names.removeIf(this::isUntouched);
    long writtenSince = listedAnewSince(names);
    names.removeIf(
        name -> {
          Path file = now.top().resolve(name);
          if (before.entries().containsKey(name) || moves.displaced().contains(name)) {
            return false;
          }
          // Thousands of files may come with a checkout. Only those that the agent knows matter.
          if (!differsFromHead(name)) {
            return !turn.knows(file) && !moves.elsewhere().containsKey(name);
          }
          Stamp stamp = writtenSince == 0 ? Stamp.ABSENT : Stamp.of(file);
          return stamp.exists() && stamp.changedMillis() < writtenSince;
        });
    return names;
  }

  private boolean isUntouched(String name) {
    Snapshot.Entry was = before.entries().get(name);
    Snapshot.Entry is = now.entries().get(name);
    return was != null
        && was.stamp().equals(is != null ? is.stamp() : Stamp.of(now.top().resolve(name)))
        && !(was.copy() != null && before.isRacy(was))
        && !moves.displaced().contains(name);
  }

  /**
   * Zero, unless old files may have come into view: then the time after which they count as
   * written. What the agent wrote into an ignored file in this turn counts once it is not ignored.
   */
  private long listedAnewSince(Set<String> changed) {
    if (before.inGit() != now.inGit()) {
      return before.takenAt() - CLOCK_TICK_MILLIS;
    }
    if (changed.isEmpty()) {
      return 0;
    }
    boolean ignoresChanged =
        changed.stream()
                .filter(name -> IGNORE_FILES.contains(CommandHints.lastSegment(name)))
                .anyMatch(name -> before.entries().containsKey(name) || !isUntracked(now, name))
            || git.map(each -> each.repository().commonDirectory().resolve("info/exclude"))
                .filter(file -> file.toFile().lastModified() > turn.folder().openedAt())
                .isPresent();
    return ignoresChanged ? turn.folder().openedAt() : 0;
  }

  private void sort(String name, Versions versions, Consumer<TreeChange> found) {
    Path file = now.top().resolve(name);
    if (versions.old() == null && Files.isSymbolicLink(file) && staysInside(file)) {
      return;
    }
    FileChange change = new FileChange(file, versions.old(), versions.content());
    LineSet recorded = versions.recordedLines();
    if (!recorded.isEmpty() && recorded.areAllIn(versions.content())) {
      found.accept(new TreeChange(change, Origin.WRITTEN));
      return;
    }
    if (!recorded.isEmpty()) {
      found.accept(
          new TreeChange(
              new FileChange(file, versions.old(), versions.recorded()), Origin.SHELVED));
    }
    if (!Objects.equals(versions.old(), versions.content())
        || (!differsFromHead(name) && moves.replaced().contains(name))) {
      found.accept(new TreeChange(change, origin(name, versions)));
    }
  }

  private Origin origin(String name, Versions versions) {
    if (versions.followsACommitElsewhere()) {
      return Origin.WRITTEN;
    }
    Snapshot.Entry was = before.entries().get(name);
    Snapshot.Entry is = now.entries().get(name);
    boolean replaced = moves.replaced().contains(name);
    boolean wasUnmerged = was != null && was.isUnmerged();
    if (!differsFromHead(name)) {
      return replaced
          ? Origin.CHECKED_OUT
          : leftTheListByHand(name, versions) ? Origin.WRITTEN : Origin.RESTORED;
    }
    if (is != null && is.isUnmerged() && (!wasUnmerged || now.beganMergingSince(before))) {
      return Origin.CONFLICTED;
    }
    if (versions.cameFrom(versions.stashed())) {
      return Origin.UNSTASHED;
    }
    boolean merged =
        (is != null && now.beganMergingSince(before) && is.staging().endsWith("."))
            || versions.cameFrom(versions.incoming())
            || (versions.content() == null
                && !moves.incoming().isEmpty()
                && versions.incoming().isEmpty());
    // A pull or a rebase carries uncommitted work along, and mixes it with what comes in.
    if (merged || (replaced && was != null && is != null && versions.addsNothing())) {
      return Origin.CHECKED_OUT;
    }
    if (wasUnmerged && hints.restoresFiles() && versions.addsNothing()) {
      return Origin.RESTORED;
    }
    return replaced && was == null ? Origin.WRITTEN_ON_CHECKOUT : Origin.WRITTEN;
  }

  /** An untracked file was deleted, or a command without git named a file and made it HEAD's. */
  private boolean leftTheListByHand(String name, Versions versions) {
    if (moves.displaced().contains(name)) {
      return false;
    }
    return isUntracked(before, name)
        ? versions.content() == null
        : !hints.restoresFiles() && mentioned.get().contains(CommandHints.lastSegment(name));
  }

  /** Against the last HEAD that the call did not make itself. Outside git, every file does. */
  private boolean differsFromHead(String name) {
    return git.isEmpty() || now.entries().containsKey(name) || moves.leftCommitted(name);
  }

  /** A new link to one of the tree's own files adds no content: that file is judged itself. */
  private boolean staysInside(Path link) {
    return RealPaths.of(link).startsWith(now.top());
  }

  private static boolean isUntracked(Snapshot snapshot, String name) {
    Snapshot.Entry entry = snapshot.entries().get(name);
    return entry != null && entry.staging().equals(Snapshot.UNTRACKED);
  }
}
