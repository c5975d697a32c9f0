package dev.ironlint.gate;

import dev.ironlint.change.Subject;
import dev.ironlint.git.Blobs;
import dev.ironlint.git.Difference;
import dev.ironlint.git.Git;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.os.Invocation;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The ways in which `check` picks files from a project. */
public final class Selections {
  private Selections() {}

  /** Every regular file below a directory that git does not ignore. All findings count. */
  public static List<Subject> everything(Path root, Invocation invocation) {
    return ProjectFiles.below(root, invocation).parallelStream()
        .map(root::resolve)
        .filter(Selections::isPlainFile)
        .map(Subject::whole)
        .toList();
  }

  /**
   * What the working tree has changed since it parted from a revision, measured against that point.
   */
  public static List<Subject> since(String revision, Git git) {
    String base =
        git.query("merge-base", "--end-of-options", revision, "HEAD")
            .orElseThrow(
                () ->
                    new Problem(
                        "git finds no commit that "
                            + Printable.line(revision)
                            + " and HEAD share. Check the name, and in a shallow clone fetch more history."));
    List<Difference> differences = new ArrayList<>(Difference.since(git, base));
    git.fields("ls-files", "-z", "--others", "--exclude-standard")
        .forEach(name -> differences.add(new Difference(name, "", "", "")));
    Supplier<Map<String, Bytes>> atBase =
        Once.of(() -> Blobs.read(git, differences.stream().map(Difference::oldBlob).toList()));
    Path top = git.repository().top();
    Map<Path, Subject> subjects = new TreeMap<>();
    for (Difference difference : differences) {
      Path file = top.resolve(difference.path());
      if (isPlainFile(file) && !ProjectFiles.isOurs(difference.path())) {
        subjects.putIfAbsent(
            file,
            new Subject(
                file,
                Subject.whole(file).content(),
                true,
                () -> Optional.of(atBase.get().getOrDefault(difference.oldBlob(), Bytes.EMPTY)),
                difference.formerPath().isEmpty() ? null : top.resolve(difference.formerPath())));
      }
    }
    return List.copyOf(subjects.values());
  }

  private static boolean isPlainFile(Path file) {
    return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS);
  }
}
