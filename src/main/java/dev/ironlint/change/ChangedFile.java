package dev.ironlint.change;

import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One file for the guards and checks to judge.
 *
 * @param path absolute, under the file's real name
 * @param baseline what "new" is measured against: the turn's start, HEAD or the merge base. Where
 *     it is {@link Content#UNKNOWN}, every finding counts.
 * @param previous the file before the call that is being judged
 * @param movedFrom where the baseline was, if the file has moved since
 * @param onDisk whether the file at the path holds the current content
 */
public record ChangedFile(
    Path path,
    Content baseline,
    Content previous,
    Content current,
    @Nullable Path movedFrom,
    boolean onDisk) {

  /** A file on disk, every finding of which counts. */
  public static ChangedFile whole(Path path) {
    return whole(path, Content.onDisk(path), true);
  }

  /** Content that is not on disk, every finding of which counts. */
  public static ChangedFile proposed(Path path, Bytes content) {
    return whole(path, Content.of(content), false);
  }

  public static ChangedFile whole(Path path, Content content, boolean onDisk) {
    return new ChangedFile(path, Content.UNKNOWN, Content.UNKNOWN, content, null, onDisk);
  }

  /** One change by itself, measured against the content that it started from. */
  public static ChangedFile of(FileChange change, boolean onDisk) {
    Content before = Content.of(change.before());
    return new ChangedFile(change.path(), before, before, Content.of(change.after()), null, onDisk);
  }

  /** Changes that are not on disk, each by itself. Of two with one path, the later counts. */
  public static List<ChangedFile> allOffDisk(Collection<FileChange> changes) {
    return FileChange.byPath(changes).values().stream().map(change -> of(change, false)).toList();
  }

  /** Git lists a move under its new name only. This adds the deletion at each old name. */
  public static List<ChangedFile> withDepartures(Collection<ChangedFile> files) {
    Map<Path, ChangedFile> all = new TreeMap<>();
    files.forEach(file -> all.put(file.path, file));
    for (ChangedFile moved : files) {
      Path source = moved.movedFrom;
      if (source != null) {
        all.putIfAbsent(
            source,
            new ChangedFile(
                source,
                moved.baseline,
                moved.baseline,
                Content.ABSENT,
                null,
                !Files.exists(source)));
      }
    }
    return List.copyOf(all.values());
  }

  public boolean hasBaseline() {
    return baseline != Content.UNKNOWN;
  }

  /** Whether the change is known to delete the file, without a look at its content. */
  public boolean isDeletion() {
    return current == Content.ABSENT;
  }

  /** The same content against another baseline, which is not a moved file's. */
  public ChangedFile measuredAgainst(Content earlier) {
    return new ChangedFile(path, earlier, earlier, current, null, onDisk);
  }

  /** The same change, for a tool that must be handed the content. */
  public ChangedFile offDisk() {
    return new ChangedFile(path, baseline, previous, current, movedFrom, false);
  }
}
