package dev.ironlint.linter;

import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Fills a mirror with real copies of the project's sources, for a program that follows imports or
 * writes output. Ignored files are copied too, since generated code is imported like any other.
 *
 * @param names the file names to copy
 * @param absent files to leave out
 * @param builds whether the program writes output, such as that of the workspace's packages
 */
record SourceCopy(Pattern names, Set<Path> absent, boolean builds) implements Mirror.Surroundings {

  static final Pattern SCRIPTS =
      Pattern.compile("(?s).*(\\.([cm]?[jt]sx?|jsonc?|vue|svelte|astro)|ignore)");

  private static final String PACKAGES = "node_modules";

  /** What marks another checkout, a virtual environment or a cache. */
  private static final List<String> FOREIGN = List.of(".git/HEAD", "pyvenv.cfg", "CACHEDIR.TAG");

  @Override
  public void addTo(Run mirrored) throws IOException {
    copyDirectory(mirrored, mirrored.top());
  }

  private void copyDirectory(Run mirrored, Path directory) throws IOException {
    if (mirrored.timeLeft().isZero()) {
      throw mirrored.timedOut();
    }
    Files.createDirectories(mirrored.shown(directory));
    for (Path entry : Mirror.entries(directory)) {
      String name = RealPaths.name(entry);
      if (!Files.isDirectory(entry)) {
        addFile(entry, mirrored.shown(entry));
      } else if (name.equals(PACKAGES)) {
        linkPackages(mirrored, entry);
      } else if (!name.equals(".git")) {
        addDirectory(mirrored, entry);
      }
    }
  }

  private void addFile(Path file, Path copy) throws IOException {
    String name = RealPaths.name(file);
    if (names.matcher(name).matches()) {
      if (isWanted(file) && !Mirror.isTaken(copy)) {
        Files.copy(file, copy);
      }
    } else if (name.startsWith(".") && !builds && !Mirror.isTaken(copy)) {
      // A config or a plugin may read settings, such as those in .env.
      Files.createSymbolicLink(copy, file);
    }
  }

  private void addDirectory(Run mirrored, Path directory) throws IOException {
    Path copy = mirrored.shown(directory);
    boolean linked = Files.isSymbolicLink(directory);
    Path target = linked ? redirected(mirrored, mirrored.top(), directory) : directory;
    boolean apart = linked || isForeign(mirrored, directory);
    if (!apart) {
      copyDirectory(mirrored, directory);
    } else if (!builds || target.startsWith(mirrored.shownTop())) {
      // The program may have seen it in the real tree, and its findings must not look new.
      Files.createSymbolicLink(copy, target);
    } else if (linked && isOnlyLinkOnItsPath(directory) && !isForeign(mirrored, directory)) {
      // A build would write through a link, such as those in a copy of the index.
      copyDirectory(mirrored, directory);
    }
  }

  /** Following no second link rules out loops. */
  private static boolean isOnlyLinkOnItsPath(Path link) {
    Path parent = RealPaths.parent(link);
    return RealPaths.of(parent).equals(parent) && !parent.startsWith(RealPaths.of(link));
  }

  private boolean isWanted(Path file) {
    return !absent.contains(file) && Files.isRegularFile(file) && Files.isReadable(file);
  }

  private static boolean isForeign(Run mirrored, Path directory) {
    return !Mirror.isTaken(mirrored.shown(directory))
        && (FOREIGN.stream().anyMatch(mark -> directory.resolve(mark).toFile().exists())
            || isLinkedWorktree(directory));
  }

  /** Unlike a submodule, whose code the project may import. */
  private static boolean isLinkedWorktree(Path directory) {
    return Disk.read(directory.resolve(".git"))
        .map(Bytes::text)
        .filter(pointer -> pointer.contains("/worktrees/") && !pointer.contains("/modules/"))
        .isPresent();
  }

  /** A workspace's packages are links back into the project, and must lead into the mirror. */
  private void linkPackages(Run mirrored, Path packages) throws IOException {
    Path origin = mirrored.top();
    if (builds) {
      // A copy of the index has the working tree's node_modules, whose links lead there.
      origin = RealPaths.of(packages);
      for (int up = mirrored.top().relativize(packages).getNameCount(); up > 0; up--) {
        origin = RealPaths.parent(origin);
      }
    }
    linkEach(mirrored, origin, packages);
  }

  private static void linkEach(Run mirrored, Path origin, Path directory) throws IOException {
    Files.createDirectories(mirrored.shown(directory));
    for (Path entry : Mirror.entries(directory)) {
      if (RealPaths.name(entry).startsWith("@")) {
        linkEach(mirrored, origin, entry);
      } else if (!Mirror.isTaken(mirrored.shown(entry))) {
        Path target = Files.isSymbolicLink(entry) ? redirected(mirrored, origin, entry) : entry;
        Files.createSymbolicLink(mirrored.shown(entry), target);
      }
    }
  }

  private static Path redirected(Run mirrored, Path origin, Path link) {
    Path target = RealPaths.of(link);
    return target.startsWith(origin) && !origin.relativize(target).toString().contains(PACKAGES)
        ? mirrored.shownTop().resolve(origin.relativize(target))
        : target;
  }
}
