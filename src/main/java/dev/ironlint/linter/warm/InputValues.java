package dev.ironlint.linter.warm;

import dev.ironlint.os.Disk;
import dev.ironlint.os.Platform;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Sums up each input in a short text, which is equal whenever a tool would see the same. The
 * project's files count by content, and installed packages by their size, time and inode.
 */
final class InputValues {
  static final String MISSING = "";
  private static final String FILE = "file";
  private static final String DIRECTORY = "directory";

  /** A file system's clock may be this coarse, so a younger file can change under one stamp. */
  private static final Duration SETTLING_TIME = Duration.ofSeconds(2);

  private static final boolean UNIX = Platform.CURRENT != Platform.WINDOWS;
  private static final String ATTRIBUTES =
      UNIX ? "unix:size,ino,ctime,mode" : "size,lastModifiedTime";

  /** Names that come and go beside the sources, and that no tool imports. */
  private static final Pattern NOISE =
      Pattern.compile(
          "\\.\\w*cache|__pycache__|\\.ironlint|\\.git|\\.coverage|\\.DS_Store|"
              + Scratch.PREFIX
              + ".*|.*\\.(log|md|orig|swp|tmp|tsbuildinfo)");

  private record Stamp(String text, Instant changed) {}

  private record Known(String stamp, String value) {}

  private final Map<Input, Known> known = new HashMap<>();
  private Overlays overlays = Overlays.NONE;
  private Map<Path, Set<String>> additions = Map.of();

  /** From now on, inputs are seen through these overlays. */
  void show(Overlays others) {
    overlays = others;
    additions = others.additions();
  }

  String of(Input input) {
    Path path = input.path();
    if (!input.real()) {
      Bytes content = overlays.contents().get(path);
      if (content != null) {
        return input.aspect() == Input.Aspect.CONTENT ? content.sha256() : FILE;
      }
      if (overlays.absent().contains(path)) {
        return MISSING;
      }
      if (additions.containsKey(path) && input.aspect() == Input.Aspect.ENTRY) {
        return DIRECTORY;
      }
      if (input.aspect() == Input.Aspect.LISTING
          && (additions.containsKey(path) || !overlays.absent().isEmpty())) {
        return listing(path, overlays.absent(), additions.getOrDefault(path, Set.of()));
      }
    }
    return switch (input.aspect()) {
      case ENTRY -> entry(path);
      case CONTENT -> input.installed() ? version(path) : stored(input);
      case LISTING -> stored(input);
    };
  }

  /** Whether the input may have changed on disk since a moment at which it did or did not exist. */
  boolean mayHaveChanged(Input input, boolean existed, Instant since) {
    Optional<Stamp> stamp = stamp(input.path());
    return existed != (stamp.isPresent() || Files.isSymbolicLink(input.path()))
        || (input.aspect() != Input.Aspect.ENTRY
            && stamp.filter(it -> it.changed().isAfter(since)).isPresent());
  }

  private String stored(Input input) {
    Stamp stamp = stamp(input.path()).orElse(null);
    if (stamp == null) {
      return MISSING;
    }
    Known earlier = known.get(input);
    if (earlier != null && earlier.stamp().equals(stamp.text())) {
      return earlier.value();
    }
    String value =
        input.aspect() == Input.Aspect.LISTING
            ? listing(input.path(), Set.of(), Set.of())
            : digest(input.path());
    if (stamp.changed().isBefore(Instant.now().minus(SETTLING_TIME))) {
      known.put(input, new Known(stamp.text(), value));
    }
    return value;
  }

  /** There are thousands of installed files, and these attributes are the quickest to read. */
  private static String version(Path file) {
    try {
      BasicFileAttributes it = Files.readAttributes(file, BasicFileAttributes.class);
      return it.size()
          + " "
          + it.lastModifiedTime().to(TimeUnit.NANOSECONDS)
          + " "
          + Objects.hashCode(it.fileKey());
    } catch (IOException missing) {
      return MISSING;
    }
  }

  private static String digest(Path file) {
    try {
      return Disk.read(file).map(Bytes::sha256).orElse(DIRECTORY);
    } catch (Problem unreadable) {
      return "unreadable";
    }
  }

  private static String listing(Path directory, Set<Path> absent, Set<String> added) {
    String[] stored = directory.toFile().list();
    String names =
        Stream.concat(stored == null ? Stream.empty() : Stream.of(stored), added.stream())
            .filter(name -> !NOISE.matcher(name).matches())
            .filter(name -> absent.isEmpty() || !absent.contains(directory.resolve(name)))
            .distinct()
            .sorted()
            .collect(Collectors.joining("/"));
    return stored == null && added.isEmpty() ? MISSING : Bytes.of(names).sha256();
  }

  private static String entry(Path path) {
    // java.io.File reports a missing file without the cost of an exception.
    if (!path.toFile().exists()) {
      return MISSING;
    }
    try {
      BasicFileAttributes entry =
          Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      return entry.isSymbolicLink()
          ? "link " + Files.readSymbolicLink(path)
          : entry.isDirectory() ? DIRECTORY : FILE;
    } catch (IOException gone) {
      return MISSING;
    }
  }

  private static Optional<Stamp> stamp(Path path) {
    try {
      Map<String, Object> attributes = Files.readAttributes(path, ATTRIBUTES);
      Instant changed =
          ((FileTime) Objects.requireNonNull(attributes.get(UNIX ? "ctime" : "lastModifiedTime")))
              .toInstant();
      return Optional.of(
          new Stamp(
              attributes.get("size")
                  + " "
                  + attributes.get("ino")
                  + " "
                  + changed.getEpochSecond()
                  + " "
                  + changed.getNano(),
              changed));
    } catch (IOException missing) {
      return Optional.empty();
    }
  }
}
