package dev.ironlint.change;

import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One file for the checks to judge. Content is read on demand, so a sweep holds few files at once.
 *
 * @param path absolute, under the file's real name
 * @param onDisk whether the file at the path holds this very content
 * @param baseline the content that "new" is measured against; empty if every finding counts
 * @param formerPath where the baseline was, if the file has moved since
 */
public record ChangedFile(
    Path path,
    Supplier<Bytes> content,
    boolean onDisk,
    Supplier<Optional<Bytes>> baseline,
    @Nullable Path formerPath) {
  public ChangedFile(
      Path path, Supplier<Bytes> content, boolean onDisk, Supplier<Optional<Bytes>> baseline) {
    this(path, content, onDisk, baseline, null);
  }

  /** A file on disk, every finding of which counts. */
  public static ChangedFile whole(Path path) {
    return new ChangedFile(path, () -> Disk.read(path).orElse(Bytes.EMPTY), true, Optional::empty);
  }

  /** Content that is not on disk, every finding of which counts. */
  public static ChangedFile proposed(Path path, Bytes content) {
    return new ChangedFile(path, () -> content, false, Optional::empty);
  }

  public ChangedFile measuredAgainst(Supplier<Optional<Bytes>> earlier) {
    return new ChangedFile(path, content, onDisk, earlier);
  }
}
