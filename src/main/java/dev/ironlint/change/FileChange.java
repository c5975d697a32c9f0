package dev.ironlint.change;

import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One file before and after. Null content means that the file does not exist on that side.
 *
 * @param path absolute
 * @param movedFrom the file's earlier name, if the change is the arriving half of a move
 */
public record FileChange(
    Path path, @Nullable Bytes before, @Nullable Bytes after, @Nullable Path movedFrom) {
  public FileChange(Path path, @Nullable Bytes before, @Nullable Bytes after) {
    this(path, before, after, null);
  }

  public static Map<Path, FileChange> byPath(Collection<FileChange> changes) {
    Map<Path, FileChange> byPath = new LinkedHashMap<>();
    changes.forEach(change -> byPath.put(change.path(), change));
    return byPath;
  }

  public Bytes beforeOrEmpty() {
    return before == null ? Bytes.EMPTY : before;
  }

  public Bytes afterOrEmpty() {
    return after == null ? Bytes.EMPTY : after;
  }

  /** The same change, with symlinks in its paths followed. */
  public FileChange underRealName() {
    return new FileChange(
        RealPaths.of(path), before, after, movedFrom == null ? null : RealPaths.of(movedFrom));
  }
}
