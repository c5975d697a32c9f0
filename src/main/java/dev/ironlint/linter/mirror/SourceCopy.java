package dev.ironlint.linter.mirror;

import dev.ironlint.git.ProjectCopy;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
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
public record SourceCopy(
    LinterRun run, ProjectCopy copy, Pattern names, Set<Path> absent, boolean builds) {
  public static final Pattern SCRIPTS =
      Pattern.compile("(?s).*(\\.([cm]?[jt]sx?|jsonc?|vue|svelte|astro)|ignore)");

  private static final String PACKAGES = "node_modules";

  /** What marks another checkout, a virtual environment or a cache. */
  private static final List<String> FOREIGN = List.of(".git/HEAD", "pyvenv.cfg", "CACHEDIR.TAG");

  public void fill() {
    copyDirectory(run.top());
  }

  private void copyDirectory(Path directory) {
    if (run.timeLeft().isZero()) {
      throw run.timedOut();
    }
    Disk.privateDirectory(copy.counterpart(directory));
    for (Path entry : Scratch.otherEntries(directory)) {
      String name = RealPaths.name(entry);
      if (!Files.isDirectory(entry)) {
        addFile(entry);
      } else if (name.equals(PACKAGES)) {
        linkPackages(entry);
      } else if (!name.equals(".git")) {
        addDirectory(entry);
      }
    }
  }

  private void addFile(Path file) {
    String name = RealPaths.name(file);
    if (names.matcher(name).matches()) {
      if (isWanted(file)) {
        copy.takeContent(file);
      }
    } else if (name.startsWith(".") && !builds) {
      // A config or a plugin may read settings, such as those in .env.
      copy.link(file);
    }
  }

  private void addDirectory(Path directory) {
    boolean linked = Files.isSymbolicLink(directory);
    Path target = linked ? redirected(run.top(), directory) : directory;
    if (!linked && !isForeign(directory)) {
      copyDirectory(directory);
    } else if (!builds || target.startsWith(copy.counterpart(run.top()))) {
      // The program may have seen it in the real tree, and its findings must not look new.
      copy.link(directory, target);
    } else if (linked && isOnlyLinkOnItsPath(directory) && !isForeign(directory)) {
      // A build would write through a link, such as those in a copy of the index.
      copyDirectory(directory);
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

  private boolean isForeign(Path directory) {
    return !copy.holds(directory)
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
  private void linkPackages(Path packages) {
    Path origin = run.top();
    if (builds) {
      // A copy of the index has the working tree's node_modules, whose links lead there.
      origin = RealPaths.of(packages);
      for (int up = run.top().relativize(packages).getNameCount(); up > 0; up--) {
        origin = RealPaths.parent(origin);
      }
    }
    linkEach(origin, packages);
  }

  private void linkEach(Path origin, Path directory) {
    for (Path entry : Scratch.otherEntries(directory)) {
      if (RealPaths.name(entry).startsWith("@")) {
        linkEach(origin, entry);
      } else {
        copy.link(entry, Files.isSymbolicLink(entry) ? redirected(origin, entry) : entry);
      }
    }
  }

  private Path redirected(Path origin, Path link) {
    Path target = RealPaths.of(link);
    return target.startsWith(origin) && !origin.relativize(target).toString().contains(PACKAGES)
        ? copy.counterpart(run.top().resolve(origin.relativize(target)))
        : target;
  }
}
