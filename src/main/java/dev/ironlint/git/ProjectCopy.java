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
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A scratch copy of a project. What git ignores, such as node_modules, is reached by symlinks. */
public final class ProjectCopy implements AutoCloseable {
  private static final List<String> DEPENDENCIES_OUTSIDE_GIT = List.of("node_modules", ".venv");

  private final Path original;
  private final Path top;
  private final Scratch scratch;

  private ProjectCopy(Path original, Invocation invocation) {
    this.original = original;
    scratch = invocation.processes().scratchDirectory(invocation.environment());
    // Some tools take the project's name from its directory.
    top = Disk.privateDirectory(scratch.path().resolve(RealPaths.name(original)));
  }

  /** The files as git's index holds them. */
  public static ProjectCopy ofIndex(Git git, Invocation invocation) {
    ProjectCopy copy = new ProjectCopy(git.repository().top(), invocation);
    git.output(Bytes.EMPTY, List.of("checkout-index", "--all", "--prefix=" + copy.top + "/"));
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
            Disk.replace(copy.counterpart(file), content);
          }
        });
    git.ifPresentOrElse(copy::joinRepository, () -> DEPENDENCIES_OUTSIDE_GIT.forEach(copy::link));
    return copy;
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
    Path target = counterpart(file);
    try {
      Files.createDirectories(RealPaths.parent(target));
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

  @Override
  public void close() {
    scratch.close();
  }

  private void joinRepository(Git git) {
    Disk.replace(
        top.resolve(".git"), Bytes.of("gitdir: " + git.repository().gitDirectory() + "\n"));
    git.fields("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
        .forEach(this::link);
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
    Path link = top.resolve(name);
    try {
      if (Files.exists(original.resolve(name)) && !Files.exists(link, LinkOption.NOFOLLOW_LINKS)) {
        Files.createDirectories(RealPaths.parent(link));
        Files.createSymbolicLink(link, original.resolve(name));
      }
    } catch (IOException e) {
      throw Problem.cannot("link to", original.resolve(name), e);
    }
  }
}
