package dev.ironlint.os;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/** A temporary file or directory, removed on closing. */
public final class Scratch implements AutoCloseable {
  /** Starts the name of every scratch path, so that sweeps and snapshots can pass them over. */
  public static final String PREFIX = "ironlint-tmp-";

  private final Path path;
  private final Runnable removal;

  Scratch(Path path, Runnable removal) {
    this.path = path;
    this.removal = removal;
  }

  public static String newName() {
    return PREFIX + Disk.randomName();
  }

  /** Whether a path has a part named by {@link #newName}. */
  public static boolean isScratch(String path) {
    int random = path.lastIndexOf(PREFIX) + PREFIX.length();
    return random >= PREFIX.length()
        && path.length() >= random + 16
        && path.substring(random, random + 16).chars().allMatch(HexFormat::isHexDigit);
  }

  /** What a directory holds besides scratch paths, sorted; nothing if it cannot be listed. */
  public static List<Path> otherEntries(Path directory) {
    return Disk.names(directory).stream()
        .filter(name -> !isScratch(name))
        .sorted()
        .map(directory::resolve)
        .toList();
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() {
    removal.run();
  }
}
