package dev.ironlint.change;

import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Files by absolute path, as they are at some moment: on disk, in a commit, or after an edit. */
@FunctionalInterface
public interface FileView {
  /** Not a constant: the start-up cache cannot hold the lambdas of an interface that has one. */
  static FileView disk() {
    return Disk::read;
  }

  /** A file's content, or empty if there is no regular file at the path. */
  Optional<Bytes> read(Path path);

  /** This view with the changes made. */
  default FileView after(Collection<FileChange> changes) {
    return with(changes, change -> Optional.ofNullable(change.after()));
  }

  /** This view with the changes undone. */
  default FileView before(Collection<FileChange> changes) {
    return with(changes, change -> Optional.ofNullable(change.before()));
  }

  private FileView with(
      Collection<FileChange> changes, Function<FileChange, Optional<Bytes>> side) {
    if (changes.isEmpty()) {
      return this;
    }
    Map<Path, FileChange> byPath = FileChange.byPath(changes);
    // A change's directory has its real name, but the file itself may have become a link.
    changes.stream()
        .filter(change -> change.after() != null && Files.isSymbolicLink(change.path()))
        .forEach(change -> byPath.putIfAbsent(RealPaths.of(change.path()), change));
    return path -> {
      FileChange change =
          byPath.containsKey(path) ? byPath.get(path) : byPath.get(RealPaths.of(path));
      return change == null ? read(path) : side.apply(change);
    };
  }
}
