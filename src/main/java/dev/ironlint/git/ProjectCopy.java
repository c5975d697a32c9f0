package dev.ironlint.git;

import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A project in a scratch directory, with other content in some files. Files keep their names and
 * their places, and what is not copied, such as node_modules, is reached by symlinks.
 */
public final class ProjectCopy implements AutoCloseable {
  private static final List<String> DEPENDENCIES_OUTSIDE_GIT = List.of("node_modules", ".venv");

  /** Older than any real file, so that no cache takes the other content for the one it has seen. */
  private static final FileTime LONG_AGO = FileTime.from(Instant.parse("2000-01-01T00:00:00Z"));

  private final Path original;
  private final Path top;
  private final Scratch scratch;

  private ProjectCopy(Path original, Invocation invocation) {
    this(original, invocation.scratchDirectory());
  }

  private ProjectCopy(Path original, Scratch scratch) {
    this.original = original;
    this.scratch = scratch;
    // At its full depth, so that a path that leads out of the top stays in the scratch directory.
    Path fileSystemRoot = Objects.requireNonNull(original.getRoot());
    top = Disk.privateDirectory(scratch.path().resolve(fileSystemRoot.relativize(original)));
  }

  /** For the caller to fill. */
  public static ProjectCopy empty(Path top, Invocation invocation) {
    return new ProjectCopy(
        top, invocation.processes().lingeringDirectory(invocation.environment()));
  }

  /** The files as git's index holds them. */
  public static ProjectCopy ofIndex(Git git, Invocation invocation) {
    ProjectCopy copy = new ProjectCopy(git.repository().top(), invocation);
    String prefix = "--prefix=" + copy.top + "/";
    // Since 2.36, git leaves out files marked skip-worktree. Before that, it lacks the option.
    if (git.isSparse()
        || git.query("checkout-index", "--all", "--ignore-skip-worktree-bits", prefix).isEmpty()) {
      git.output(Bytes.EMPTY, List.of("checkout-index", "--all", "--force", prefix));
    }
    copy.joinRepository(git);
    return copy;
  }

  /** The files on disk, with some replaced. An empty replacement leaves its file out. */
  public static ProjectCopy ofWorkingTree(
      Path root, Map<Path, Bytes> replacements, Invocation invocation) {
    Optional<Git> git = Git.around(root, invocation);
    Path top = git.map(found -> found.repository().top()).orElse(root);
    ProjectCopy copy = new ProjectCopy(top, invocation);
    for (String name : ProjectFiles.below(top, invocation)) {
      if (!replacements.containsKey(top.resolve(name))) {
        copy.take(top.resolve(name));
      }
    }
    replacements.forEach(
        (file, content) -> {
          if (!content.isEmpty()) {
            copy.put(file, content);
          }
        });
    git.ifPresentOrElse(copy::joinRepository, () -> DEPENDENCIES_OUTSIDE_GIT.forEach(copy::link));
    return copy;
  }

  /** The real directory that a copy's directory stands for; any other directory is its own. */
  public static Path behind(Path directory) {
    for (int part = directory.getNameCount() - 2; part >= 0; part--) {
      if (Scratch.isScratch(directory.getName(part).toString())) {
        return Objects.requireNonNull(directory.getRoot())
            .resolve(directory.subpath(part + 1, directory.getNameCount()));
      }
    }
    return directory;
  }

  /** Where the copy has a path of the project. */
  public Path counterpart(Path path) {
    return top.resolve(original.relativize(path)).normalize();
  }

  /** The project's own name for a path in the copy. */
  public Path originalOf(Path path) {
    return path.startsWith(top) ? original.resolve(top.relativize(path)) : path;
  }

  /** Brings in a file as it is on disk, with its permissions. */
  public void take(Path file) {
    try {
      Path target = placeFor(file);
      // Behind a link lies the project's own file.
      if (RealPaths.of(RealPaths.parent(target)).startsWith(top)) {
        Files.copy(file, target, StandardCopyOption.REPLACE_EXISTING, LinkOption.NOFOLLOW_LINKS);
      }
    } catch (NoSuchFileException deleted) {
      // Git still lists a tracked file that is gone from the disk.
    } catch (IOException e) {
      throw Problem.cannot("copy", file, e);
    }
  }

  /** Brings in what a file holds, also if it is a link, unless the copy has something there. */
  public void takeContent(Path file) {
    try {
      if (!holds(file)) {
        Files.copy(file, placeFor(file));
      }
    } catch (IOException e) {
      throw Problem.cannot("copy", file, e);
    }
  }

  /** Gives a file other content. It stays executable, since linters have rules about that. */
  public void put(Path file, Bytes content) {
    try {
      Path target = placeFor(file);
      Files.write(target, content.array());
      Files.setLastModifiedTime(target, LONG_AGO);
      Disk.keepExecutable(file, target);
    } catch (IOException e) {
      throw Problem.cannot("copy", file, e);
    }
  }

  /** Puts an executable file in the copy itself, in place of any link that is in its way. */
  public void putScript(Path file, Bytes content) {
    try {
      Path place = top;
      for (Path part : top.relativize(counterpart(file))) {
        place = place.resolve(part);
        if (Files.isSymbolicLink(place)) {
          Files.delete(place);
        }
      }
      if (!Files.write(placeFor(file), content.array()).toFile().setExecutable(true)) {
        throw new IOException("the copy cannot be made executable");
      }
    } catch (IOException e) {
      throw Problem.cannot("copy", file, e);
    }
  }

  /** Makes a path of the project a link to a target, unless the copy has something there. */
  public void link(Path path, Path target) {
    try {
      if (!holds(path)) {
        Files.createSymbolicLink(placeFor(path), target);
      }
    } catch (IOException e) {
      throw Problem.cannot("link to", target, e);
    }
  }

  /** Makes a path of the project, or of a directory above it, lead to the real one if it exists. */
  public void link(Path path) {
    if (Files.exists(path)) {
      link(path, path);
    }
  }

  public boolean holds(Path path) {
    return Files.exists(counterpart(path), LinkOption.NOFOLLOW_LINKS);
  }

  @Override
  public void close() {
    scratch.close();
  }

  private void joinRepository(Git git) {
    Disk.replace(
        top.resolve(".git"), Bytes.of("gitdir: " + git.repository().gitDirectory() + "\n"));
    List<String> ignored =
        git.fields("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory");
    ignored.forEach(this::link);
    Stream.concat(Stream.of(PlugAndPlay.MAP), ignored.stream())
        .map(original::resolve)
        .filter(file -> file.endsWith(PlugAndPlay.MAP))
        .map(RealPaths::parent)
        .distinct()
        .forEach(directory -> PlugAndPlay.carryOver(directory, counterpart(directory)));
    // A submodule's files are not in the index; its directory is there, empty.
    if (Files.exists(original.resolve(".gitmodules"))) {
      for (String entry : git.fields("ls-files", "-z", "--stage")) {
        String name = entry.substring(entry.indexOf('\t') + 1);
        if (entry.startsWith("160000 ") && top.resolve(name).toFile().delete()) {
          link(name);
        }
      }
    }
  }

  private void link(String name) {
    link(original.resolve(name));
  }

  /** The counterpart, in a directory that exists. */
  private Path placeFor(Path path) throws IOException {
    return Disk.withParents(counterpart(path));
  }
}
