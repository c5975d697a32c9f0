package dev.ironlint.git;

import dev.ironlint.os.Invocation;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Lists the files that belong to a project, in git or outside it. */
public final class ProjectFiles {
  private ProjectFiles() {}

  /** The tracked and the untracked files below a directory, less ignored ones: relative, sorted. */
  public static List<String> below(Path directory, Invocation invocation) {
    Optional<Git> git = Git.around(directory, invocation);
    List<String> names = git.isPresent() ? inGit(git.get(), directory) : FileWalk.below(directory);
    return names.stream().filter(name -> !isOurs(name)).sorted().distinct().toList();
  }

  /** The files below a directory that git tracks; where it tracks none, all that it might. */
  public static List<String> tracked(Path directory, Invocation invocation) {
    List<String> names =
        Git.around(directory, invocation)
            .map(git -> git.fields("-C", directory.toString(), "ls-files", "-z"))
            .orElse(List.of());
    return names.isEmpty() ? below(directory, invocation) : names;
  }

  /** The files, among these, that git ignores. */
  public static Set<Path> ignoredAmong(Collection<Path> files, Path root, Invocation invocation) {
    return Repository.around(root)
        .map(repository -> Ignored.among(files, repository, invocation).paths())
        .orElse(Set.of());
  }

  /** Whether IronLint itself wrote a file: its log, or a check's scratch copy. */
  public static boolean isOurs(String name) {
    return Scratch.isScratch(name)
        || name.startsWith(".ironlint/log.")
        || name.contains("/.ironlint/log.")
        || name.endsWith(".ironlint/.gitignore");
  }

  private static List<String> inGit(Git git, Path directory) {
    List<String> names =
        git.fields("-C", directory.toString(), "ls-files", "-z", "-co", "--exclude-standard");
    // A project in an ignored directory, as under a home directory kept in git, has files too.
    return names.isEmpty() ? FileWalk.below(directory) : names;
  }

  /**
   * The files below a directory that may hold one of some lines, relative to it. Outside git, that
   * is all of them.
   */
  public static List<String> holding(
      Bytes lines, String pathspec, Path directory, Invocation invocation) {
    List<String> search =
        List.of(
            "-C",
            directory.toString(),
            "grep",
            "-lzF",
            "--untracked",
            "--no-full-name",
            "--no-color",
            "-f",
            "-",
            "--",
            pathspec);
    return Git.around(directory, invocation)
        .map(
            git ->
                Stream.of(git.attempt(lines, search).stdout().text().split("\0"))
                    .filter(name -> !name.isEmpty())
                    .toList())
        .orElseGet(() -> below(directory, invocation));
  }
}
