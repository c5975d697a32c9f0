package dev.ironlint.trust;

import dev.ironlint.os.Disk;
import dev.ironlint.os.Platform;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that a verdict on a policy read from the disk. While each look would show the same again, the
 * verdict stands. One thread gathers them; any number may then ask whether they hold.
 */
final class CacheInputs {
  /** Longer than the tick of any file system's clock. */
  private static final long TICK_MILLIS = 2_100;

  private final List<Input> all = new ArrayList<>();
  private boolean complete = true;

  Optional<Bytes> read(Path file) {
    return observe(file, Disk::read);
  }

  /** Notes a file that is too large to compare, and that git replaces whole when it changes. */
  void watch(Path file) {
    observe(file, CacheInputs::stamp);
  }

  /** Looks at a path. The look must show the same for as long as the path's attributes do. */
  <T> T observe(Path path, Function<Path, T> look) {
    boolean wasComplete = complete;
    complete = false;
    T seen = look.apply(path);
    all.add(new Input(path, look, seen));
    complete = wasComplete;
    return seen;
  }

  /** For a verdict that rests on a failure, which may not happen again. */
  void spoil() {
    complete = false;
  }

  boolean hold() {
    try {
      for (Input input : all) {
        if (!input.holds()) {
          return false;
        }
      }
      return complete;
    } catch (Problem unreadable) {
      return false;
    }
  }

  /** The attributes that any change to a file alters; none for a missing file. */
  private static Map<String, Object> stamp(Path path) {
    String wanted =
        Platform.CURRENT == Platform.WINDOWS ? "size,lastModifiedTime" : "unix:size,ino,ctime";
    try {
      // java.io.File reports a missing file without the cost of an exception.
      return path.toFile().exists() ? Files.readAttributes(path, wanted) : Map.of();
    } catch (IOException gone) {
      return Map.of();
    }
  }

  private static final class Input {
    private final Path path;
    private final Function<Path, ?> look;
    private final Object seen;

    /** Attributes so old that any later change must alter them. Until then, content is compared. */
    private volatile @Nullable Map<String, Object> settled;

    Input(Path path, Function<Path, ?> look, Object seen) {
      this.path = path;
      this.look = look;
      this.seen = seen;
    }

    boolean holds() {
      long now = System.currentTimeMillis();
      Map<String, Object> stamp = stamp(path);
      if (stamp.equals(settled)) {
        return true;
      }
      if (!seen.equals(look.apply(path))) {
        return false;
      }
      if (stamp.get("ctime") instanceof FileTime changed
          && changed.toMillis() < now - TICK_MILLIS) {
        settled = stamp;
      }
      return true;
    }
  }
}
