package dev.ironlint.gate.state;

import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One session's directory of named records.
 *
 * <p>A state file that cannot be read or written never costs a verdict: it is reported, and counts
 * as missing.
 */
public final class Folder {
  /** Of a session's records. {@link Version1} reads those of the first. */
  static final int VERSION = 2;

  private static final String OWNER = "owner";
  private static final Duration ABANDONED_AFTER = Duration.ofDays(30);

  private final Path directory;
  private final Json.@Nullable Obj owner;
  private final Consumer<Problem> trouble;
  private boolean opened;

  /** Without an owner, it is only read. */
  Folder(Path directory, Json.@Nullable Obj owner, Consumer<Problem> trouble) {
    this.directory = directory;
    this.owner = owner;
    this.trouble = trouble;
  }

  public Path path(String name) {
    return directory.resolve(name);
  }

  /** When the turn's first record was written, or else when the last turn ended. */
  public long openedAt() {
    return writtenAt(OWNER);
  }

  public Optional<Json> read(String name) {
    return reading(name, () -> Records.read(path(name), VERSION));
  }

  public void write(String name, Json.Obj record) {
    writing(() -> Records.write(path(name), record, VERSION));
  }

  public void writeContent(String name, Bytes content) {
    writing(() -> Records.writeContent(path(name), content));
  }

  public void remove(String name) {
    File file = path(name).toFile();
    if (owner != null && !file.delete() && file.exists()) {
      reporting(() -> Disk.deleteTree(path(name)));
    }
  }

  public List<String> names(String prefix) {
    return Records.names(directory, prefix);
  }

  /** Zero if there is no such record. */
  public long writtenAt(String name) {
    return path(name).toFile().lastModified();
  }

  /** Marks a file as written just now. False if there is none. */
  boolean renew(String name) {
    return owner != null && path(name).toFile().setLastModified(System.currentTimeMillis());
  }

  /** Makes sure that the folder says whose it is. */
  void open() {
    writing(() -> {});
  }

  Path directory() {
    return directory;
  }

  Optional<Json> owner() {
    return read(OWNER);
  }

  /** Removes the records that the next turn does not need. */
  void retain(Predicate<String> needed) {
    opened = false;
    names("").stream().filter(needed.negate()).forEach(this::remove);
  }

  void discard() {
    opened = false;
    if (owner != null) {
      reporting(() -> Records.discard(directory));
    }
  }

  /** What cannot be read is removed, so that it is reported once. */
  <T> Optional<T> reading(String name, Supplier<Optional<T>> read) {
    try {
      return read.get();
    } catch (Problem unreadable) {
      trouble.accept(unreadable);
      remove(name);
      return Optional.empty();
    }
  }

  void writing(Runnable write) {
    Json.Obj writer = owner;
    if (writer != null) {
      reporting(
          () -> {
            if (!opened && openedAt() == 0) {
              Records.write(path(OWNER), writer, VERSION);
              Records.prune(RealPaths.parent(directory), ABANDONED_AFTER);
            }
            opened = true;
            write.run();
          });
    }
  }

  private void reporting(Runnable change) {
    try {
      change.run();
    } catch (Problem unwritable) {
      trouble.accept(unwritable);
    }
  }
}
