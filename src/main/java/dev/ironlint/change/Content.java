package dev.ironlint.change;

import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a file holds at one moment, read only when asked for. The file may be absent. */
public final class Content {
  public static final Content ABSENT = new Content(Optional::empty);

  /** Stands where there is no earlier version to compare with. It reads as absent. */
  public static final Content UNKNOWN = new Content(Optional::empty);

  /** Ends a text that stands in for a version of which no content was kept. */
  public static final String STAND_IN = "\0\n";

  private final Supplier<Optional<Bytes>> source;

  private Content(Supplier<Optional<Bytes>> source) {
    this.source = source;
  }

  /** Null stands for a file that does not exist. */
  public static Content of(@Nullable Bytes bytes) {
    return bytes == null ? ABSENT : new Content(() -> Optional.of(bytes));
  }

  /** Reads the source once, and keeps the bytes. */
  public static Content lazy(Supplier<Optional<Bytes>> source) {
    return new Content(Once.of(source));
  }

  /** Reads the source each time, so that a sweep holds few files at once. */
  public static Content uncached(Supplier<Optional<Bytes>> source) {
    return new Content(source);
  }

  public static Content onDisk(Path file) {
    return uncached(() -> Disk.read(file));
  }

  public Optional<Bytes> read() {
    return source.get();
  }

  public boolean exists() {
    return read().isPresent();
  }

  /** An absent file reads as empty. */
  public Bytes bytes() {
    return read().orElse(Bytes.EMPTY);
  }

  public @Nullable Bytes orNull() {
    return read().orElse(null);
  }
}
