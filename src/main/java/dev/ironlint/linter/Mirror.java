package dev.ironlint.linter;

import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The project as it would be with other content in some files, in a scratch directory. Files keep
 * their names and their places, so overrides, ignores and nested configs apply as they really do.
 */
final class Mirror {
  /** Older than any real file, so that no cache takes the other content for the one it has seen. */
  private static final FileTime LONG_AGO = FileTime.from(Instant.parse("2000-01-01T00:00:00Z"));

  private static final String PACKAGES = "node_modules";

  /** Puts the rest of the project around the changed files. */
  @FunctionalInterface
  interface Surroundings {
    void addTo(Run mirrored) throws IOException;
  }

  private Mirror() {}

  /** Works in a mirror made of links to the real files. The program must not write. */
  static <T> T linked(Run run, Map<Path, Bytes> contents, Function<Run, T> work) {
    return of(run, contents, mirrored -> link(mirrored, contents.keySet()), work);
  }

  static <T> T of(
      Run run, Map<Path, Bytes> contents, Surroundings surroundings, Function<Run, T> work) {
    Invocation invocation = run.job().invocation();
    try (Scratch scratch = invocation.processes().scratchDirectory(invocation.environment())) {
      // At its full depth, so that a path that leads out of the top stays in the scratch directory.
      Path fileSystemRoot = Objects.requireNonNull(run.top().getRoot());
      Run mirrored = run.mirroredAt(scratch.path().resolve(fileSystemRoot.relativize(run.top())));
      Files.createDirectories(mirrored.shown(run.directory()));
      for (Map.Entry<Path, Bytes> entry : contents.entrySet()) {
        write(entry.getKey(), mirrored.shown(entry.getKey()), entry.getValue());
      }
      surroundings.addTo(mirrored);
      linkWhatLiesAbove(mirrored);
      return work.apply(mirrored);
    } catch (IOException e) {
      throw run.failure("cannot make a scratch copy: " + Problem.describe(e));
    }
  }

  /** The entries of a directory; none if it is new or cannot be listed. */
  static List<Path> entries(Path directory) {
    String[] names = directory.toFile().list();
    return names == null
        ? List.of()
        : Stream.of(names)
            .filter(name -> !Scratch.isScratch(name))
            .map(directory::resolve)
            .toList();
  }

  static boolean isTaken(Path path) {
    return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
  }

  private static void write(Path real, Path copy, Bytes content) throws IOException {
    Files.createDirectories(RealPaths.parent(copy));
    Files.write(copy, content.array());
    Files.setLastModifiedTime(copy, LONG_AGO);
    // Ruff has rules about scripts that are not executable.
    if (real.toFile().canExecute() && !copy.toFile().setExecutable(true)) {
      throw new IOException("cannot make the copy of " + real + " executable");
    }
  }

  private static void link(Run mirrored, Set<Path> files) throws IOException {
    Set<Path> directories = new HashSet<>(mirrored.upwards());
    files.forEach(
        file -> directories.addAll(Locator.upwards(RealPaths.parent(file), mirrored.top())));
    for (Path directory : directories) {
      for (Path entry : entries(directory)) {
        if (directories.contains(entry) || files.contains(entry)) {
          continue;
        }
        if (isSetting(mirrored.tool(), entry)) {
          Files.copy(entry, mirrored.shown(entry));
        } else {
          Files.createSymbolicLink(mirrored.shown(entry), entry);
        }
      }
    }
  }

  /** These are copied: a program that follows a link would match their patterns from its target. */
  private static boolean isSetting(Tool tool, Path entry) {
    String name = RealPaths.name(entry);
    return (name.endsWith("ignore")
            || tool.configs().stream().anyMatch(config -> config.name().equals(name)))
        && Files.isRegularFile(entry);
  }

  /** Linters and their configs look for settings and packages above the project too. */
  private static void linkWhatLiesAbove(Run mirrored) throws IOException {
    Path ownPackages = mirrored.shownTop().resolve(PACKAGES);
    if (mirrored.borrowsPackages() && !isTaken(ownPackages)) {
      Files.createSymbolicLink(ownPackages, RealPaths.parent(RealPaths.parent(mirrored.binary())));
    }
    Set<String> names = new HashSet<>(List.of(PACKAGES, ".editorconfig"));
    mirrored.tool().configs().forEach(config -> names.add(config.name()));
    Path shown = mirrored.shownTop();
    for (Path real = mirrored.top().getParent(); real != null; real = real.getParent()) {
      shown = RealPaths.parent(shown);
      for (String name : names) {
        if (real.resolve(name).toFile().exists() && !isTaken(shown.resolve(name))) {
          Files.createSymbolicLink(shown.resolve(name), real.resolve(name));
        }
      }
    }
  }
}
