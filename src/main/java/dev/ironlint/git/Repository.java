package dev.ironlint.git;

import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A git working tree, found without starting git.
 *
 * @param top the working tree's top directory
 * @param gitDirectory this working tree's own state: HEAD and the index
 * @param commonDirectory what all linked worktrees of the repository share
 */
public record Repository(Path top, Path gitDirectory, Path commonDirectory) {
  /** The nearest working tree at or above a directory. */
  public static Optional<Repository> around(Path directory) {
    for (Path top = directory; top != null; top = top.getParent()) {
      Optional<Repository> found = at(top);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  /** The top of the working tree around a directory; outside any, the directory itself. */
  public static Path topAround(Path directory) {
    return around(directory).map(Repository::top).orElse(directory);
  }

  /** The working tree whose top this is. */
  public static Optional<Repository> at(Path top) {
    Path dotGit = top.resolve(".git");
    Path own = pointer(dotGit, "gitdir:").orElse(dotGit);
    if (!Files.exists(own.resolve("HEAD"))) {
      return Optional.empty();
    }
    return Optional.of(new Repository(top, own, pointer(own.resolve("commondir"), "").orElse(own)));
  }

  /** Whether refs and their logs are in binary tables, which only git can read. */
  public boolean hasReftable() {
    return commonDirectory.resolve("reftable").toFile().isDirectory();
  }

  public boolean isLinked() {
    return !gitDirectory.equals(commonDirectory);
  }

  /** Where the submodules belong, checked out or not. */
  public List<Path> submodules() {
    return Disk.read(top.resolve(".gitmodules")).stream()
        .flatMap(content -> content.text().lines())
        .map(line -> line.split("=", 2))
        .filter(setting -> setting.length == 2 && setting[0].strip().equals("path"))
        .map(setting -> top.resolve(setting[1].strip().replace("\"", "")).normalize())
        .filter(directory -> directory.startsWith(top))
        .toList();
  }

  /** Whether the repository lists this directory as its own; anyone can write a .git file. */
  public boolean isAcknowledged() {
    Path dotGit = top.resolve(".git");
    return Files.isDirectory(dotGit, LinkOption.NOFOLLOW_LINKS)
        ? commonDirectory.equals(dotGit)
        : gitDirectory.startsWith(commonDirectory)
            && pointer(gitDirectory.resolve("gitdir"), "").filter(dotGit::equals).isPresent();
  }

  private static Optional<Path> pointer(Path file, String label) {
    return Disk.read(file)
        .map(Bytes::text)
        .filter(text -> text.startsWith(label))
        .map(
            text ->
                RealPaths.resolve(RealPaths.parent(file), text.substring(label.length()).strip()));
  }
}
