package dev.ironlint.edit;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.change.Rebuilt;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files while a patch is applied to them, one section after another. */
final class PatchedFiles {
  private final FileView files;
  private final Map<Path, Optional<Bytes>> originals = new HashMap<>();
  private final Map<Path, FileChange> changes = new LinkedHashMap<>();

  PatchedFiles(FileView files) {
    this.files = files;
  }

  /** The file before the patch, which has to exist. */
  Bytes original(Path path) throws NoResult {
    return before(path).orElseThrow(() -> NoResult.rejected(path + " does not exist"));
  }

  Optional<Bytes> current(Path path) {
    FileChange change = changes.get(path);
    return change == null ? before(path) : Optional.ofNullable(change.after());
  }

  /** False if the file is gone already. */
  boolean delete(Section.Delete delete) throws NoResult {
    original(delete.path());
    boolean exists = current(delete.path()).isPresent();
    set(delete.path(), null, null);
    return exists;
  }

  /** False if the write would fail, because a directory or a file is in the way. */
  boolean write(Path path, Bytes content) {
    FileChange earlier = changes.get(path);
    return write(path, content, earlier == null ? null : earlier.movedFrom());
  }

  /** The source goes last, so a move onto itself deletes the file. */
  boolean update(Section.Update update, Bytes content) {
    if (update.moveTo() == null) {
      return write(update.path(), content);
    }
    boolean written = write(update.moveTo(), content, update.path());
    if (written) {
      set(update.path(), null, null);
    }
    return written;
  }

  Rebuilt result() {
    return new Rebuilt.Exact(List.copyOf(changes.values()));
  }

  private boolean write(Path path, Bytes content, @Nullable Path movedFrom) {
    Path above = path;
    while (above.getParent() != null && !Files.isDirectory(above)) {
      above = above.getParent();
      if (current(above).isPresent()) {
        return false;
      }
    }
    if (above.equals(path)) {
      return false;
    }
    set(path, content, movedFrom);
    return true;
  }

  private void set(Path path, @Nullable Bytes content, @Nullable Path movedFrom) {
    changes.put(path, new FileChange(path, before(path).orElse(null), content, movedFrom));
  }

  private Optional<Bytes> before(Path path) {
    return originals.computeIfAbsent(path, files::read);
  }
}
