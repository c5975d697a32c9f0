package dev.ironlint.gate.tree;

import dev.ironlint.change.FileChange;
import dev.ironlint.gate.state.Ledger;
import dev.ironlint.git.Blobs;
import dev.ironlint.git.Git;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds what changed between two snapshots, and tells the agent's work from what git brought in.
 */
public final class TreeChanges {
  /**
   * The changes, by absolute path.
   *
   * @param stored those that only put content from git's store on disk
   * @param checkedOut of these, the files that a move of HEAD replaced
   * @param unstashed of these, the files that came out of the stash
   * @param conflicted of these, the files left with a conflict
   */
  public record Found(
      List<FileChange> own,
      List<FileChange> stored,
      Set<Path> checkedOut,
      Set<Path> unstashed,
      Set<Path> conflicted) {}

  private final Snapshot before;
  private final Snapshot now;
  private final Ledger ledger;
  private final Optional<Git> git;
  private final Found found =
      new Found(
          new ArrayList<>(), new ArrayList<>(), new HashSet<>(), new HashSet<>(), new HashSet<>());

  public TreeChanges(Snapshot before, Snapshot now, Ledger ledger, Invocation invocation) {
    this.before = before;
    this.now = now;
    this.ledger = ledger;
    git =
        Git.around(now.top(), invocation).filter(each -> each.repository().top().equals(now.top()));
  }

  public Found find() {
    HeadMoves moves = git.map(each -> HeadMoves.between(before, now, each)).orElse(HeadMoves.NONE);
    Set<String> names = new TreeSet<>(moves.committed().keySet());
    names.addAll(moves.replaced());
    Stream.concat(before.entries().keySet().stream(), now.entries().keySet().stream())
        .filter(this::mayDiffer)
        .forEach(names::add);
    // Thousands of files may come with a checkout. Only those that the agent had touched matter.
    boolean anyTouched = !moves.replaced().isEmpty() && !ledger.names("file-").isEmpty();
    names.removeIf(
        name ->
            !isOwnOrDirty(name, moves)
                && !before.entries().containsKey(name)
                && !(anyTouched && ledger.touch(now.top().resolve(name)).isPresent()));

    List<String> wanted = new ArrayList<>();
    names.forEach(name -> wanted.addAll(storedVersions(name, moves)));
    Map<String, Bytes> blobs = git.map(each -> Blobs.read(each, wanted)).orElse(Map.of());
    names.forEach(name -> sort(name, moves, blobs));
    Moves.pair(found.own());
    return found;
  }

  private boolean mayDiffer(String name) {
    Snapshot.Entry was = before.entries().get(name);
    Snapshot.Entry is = now.entries().get(name);
    return was == null
        || is == null
        || !was.stamp().equals(is.stamp())
        || (was.copy() != null && before.isRacy(was));
  }

  private boolean isOwnOrDirty(String name, HeadMoves moves) {
    return git.isEmpty() || now.entries().containsKey(name) || moves.committed().containsKey(name);
  }

  /**
   * First the blob that the agent started from, then those in the stash that may have come back.
   */
  private List<String> storedVersions(String name, HeadMoves moves) {
    Snapshot.Entry was = before.entries().get(name);
    Snapshot.Entry is = now.entries().get(name);
    boolean saved =
        was != null
            && (was.copy() != null || was.stamp().isEmpty())
            && !moves.replaced().contains(name);
    String start =
        moves
            .committed()
            .getOrDefault(name, is != null ? is.headBlob() : was != null ? was.headBlob() : "");
    List<String> versions = new ArrayList<>(List.of(saved ? "" : start));
    if (is != null) {
      before.stashes().reversed().stream()
          .limit(8)
          .forEach(stash -> versions.addAll(List.of(stash + ":" + name, stash + "^3:" + name)));
    }
    return versions;
  }

  private void sort(String name, HeadMoves moves, Map<String, Bytes> blobs) {
    Path file = now.top().resolve(name);
    Snapshot.Entry was = before.entries().get(name);
    Snapshot.Entry is = now.entries().get(name);
    if (Files.isSymbolicLink(file) || file.toFile().length() > Disk.MAX_FILE_BYTES) {
      return;
    }
    List<String> versions = storedVersions(name, moves);
    Bytes stored = blobs.get(versions.getFirst());
    Bytes old =
        was == null
            ? stored
            : was.stamp().isEmpty()
                ? null
                : was.copy() == null ? stored : Pack.read(was.copy(), ledger).orElse(stored);
    Bytes content = Disk.read(file).orElse(null);
    if (Objects.equals(old, content) && isOwnOrDirty(name, moves)) {
      return;
    }
    FileChange change = new FileChange(file, old, content);
    boolean merged =
        is != null
            && !now.merging().isEmpty()
            && !now.merging().equals(before.merging())
            && is.staging().endsWith(".");
    boolean conflicted =
        is != null && is.staging().equals("UU") && (was == null || !was.staging().equals("UU"));
    boolean unstashed =
        content != null && versions.stream().skip(1).map(blobs::get).anyMatch(content::equals);
    // A pull or a rebase carries uncommitted work along, and mixes it with what comes in.
    boolean carried = was != null && is != null && moves.replaced().contains(name);
    if (isOwnOrDirty(name, moves) && !merged && !conflicted && !unstashed && !carried) {
      found.own().add(change);
      return;
    }
    found.stored().add(change);
    if (conflicted) {
      found.conflicted().add(file);
    } else if (unstashed) {
      found.unstashed().add(file);
    } else if (merged || moves.replaced().contains(name)) {
      found.checkedOut().add(file);
    }
  }
}
