package dev.ironlint.gate.state;

import dev.ironlint.os.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * What tells cheaply that a file was written. The time of the last status change counts too, since
 * `cp -p` and `touch` set the other.
 */
public record Stamp(long size, long changedNanos, long modifiedNanos) {
  /** Of a path that holds neither a file nor a symlink. */
  public static final Stamp ABSENT = new Stamp(-1, 0, 0);

  private static final String ATTRIBUTES =
      (Platform.CURRENT == Platform.WINDOWS ? "" : "unix:ctime,")
          + "size,lastModifiedTime,isRegularFile,isSymbolicLink";

  public static Stamp of(Path file) {
    try {
      Map<String, Object> read = Files.readAttributes(file, ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
      FileTime modified = (FileTime) Objects.requireNonNull(read.get("lastModifiedTime"));
      FileTime changed = (FileTime) read.getOrDefault("ctime", modified);
      return Objects.equals(read.get("isRegularFile"), true)
              || Objects.equals(read.get("isSymbolicLink"), true)
          ? new Stamp(
              (Long) Objects.requireNonNull(read.get("size")),
              changed.to(TimeUnit.NANOSECONDS),
              modified.to(TimeUnit.NANOSECONDS))
          : ABSENT;
    } catch (IOException missing) {
      return ABSENT;
    }
  }

  public boolean exists() {
    return size >= 0;
  }

  public long changedMillis() {
    return changedNanos / 1_000_000;
  }

  /** Nanoseconds are too many digits for a JSON number. */
  public String encode() {
    return size + " " + changedNanos + " " + modifiedNanos;
  }

  public static Stamp decode(String text) {
    String[] fields = text.split(" ", -1);
    return fields.length == 3
        ? new Stamp(Long.parseLong(fields[0]), Long.parseLong(fields[1]), Long.parseLong(fields[2]))
        : ABSENT;
  }
}
