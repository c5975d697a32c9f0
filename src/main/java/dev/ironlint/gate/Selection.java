package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.check.CheckJob;
import dev.ironlint.git.Blobs;
import dev.ironlint.git.Difference;
import dev.ironlint.git.Git;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Method;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The files that `check` has picked from a project.
 *
 * @param deleted those among them that are gone, for the checks that judge the whole tree
 */
public record Selection(List<ChangedFile> subjects, Set<Path> deleted) {
  /** Every regular file below a directory that git does not ignore. All findings count. */
  public static Selection everything(Path root, Invocation invocation) {
    return new Selection(
        ProjectFiles.below(root, invocation).parallelStream()
            .flatMap(name -> plainFile(root.resolve(name)).stream())
            .toList(),
        Set.of());
  }

  private static Optional<ChangedFile> plainFile(Path file) {
    try {
      BasicFileAttributes seen =
          Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      long size = seen.size();
      return seen.isRegularFile()
          ? Optional.of(
              ChangedFile.whole(file, Content.uncached(() -> Disk.readRegular(file, size)), true))
          : Optional.empty();
    } catch (IOException deleted) {
      return Optional.empty();
    }
  }

  /**
   * What the working tree has changed since it parted from a revision, measured against that point.
   */
  public static Selection since(String revision, Git git) {
    List<Difference> differences = new ArrayList<>(Difference.since(git, mergeBase(revision, git)));
    git.fields("ls-files", "-z", "--others", "--exclude-standard")
        .forEach(name -> differences.add(new Difference(name, "", "", "")));
    Supplier<Map<String, Bytes>> atBase =
        Once.of(() -> Blobs.read(git, differences.stream().map(Difference::oldBlob).toList()));
    Path top = git.repository().top();
    Map<Path, ChangedFile> subjects = new TreeMap<>();
    Set<Path> deleted = new HashSet<>();
    for (Difference difference : differences) {
      Path file = top.resolve(difference.path());
      if (!difference.oldBlob().isEmpty() && !Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        deleted.add(file);
      }
      if (deleted.contains(file)
          || (isPlainFile(file) && !ProjectFiles.isOurs(difference.path()))) {
        subjects.putIfAbsent(
            file,
            new ChangedFile(
                file,
                Content.lazy(() -> Optional.ofNullable(atBase.get().get(difference.oldBlob()))),
                Content.UNKNOWN,
                Content.onDisk(file),
                difference.formerPath().isEmpty() ? null : top.resolve(difference.formerPath()),
                true));
      }
    }
    return new Selection(List.copyOf(subjects.values()), deleted);
  }

  /** Only a check that takes a set hears of deletions. */
  List<CheckJob> withoutDeletions(List<CheckJob> assignments) {
    return assignments.stream()
        .map(
            each ->
                deleted.isEmpty()
                        || (each.event().takesSet()
                            && !(each.check().method() instanceof Method.Forbid))
                    ? each
                    : each.with(
                        each.subjects().stream()
                            .filter(subject -> !deleted.contains(subject.path()))
                            .toList()))
        .toList();
  }

  List<ChangedFile> deletions() {
    return deleted.isEmpty()
        ? List.of()
        : subjects.stream().filter(subject -> deleted.contains(subject.path())).toList();
  }

  /** Null for a deletion. */
  @Nullable Bytes contentOf(ChangedFile subject) {
    return deleted.contains(subject.path()) ? null : subject.current().bytes();
  }

  private static String mergeBase(String revision, Git git) {
    return git.query("merge-base", "--end-of-options", revision, "HEAD")
        .orElseThrow(
            () ->
                new Problem(
                    "git finds no commit that `"
                        + Printable.line(revision)
                        + "` and HEAD share. Check the name, and in a shallow clone fetch more history."));
  }

  private static boolean isPlainFile(Path file) {
    return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS);
  }
}
