package dev.ironlint.gate.source;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.gate.pipeline.EarlierWork;
import dev.ironlint.git.CheckedOutBlobs;
import dev.ironlint.git.Difference;
import dev.ironlint.git.Git;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The files that `check` has picked from a project, deleted ones included.
 *
 * @param base the revision that their baselines come from, if they have any
 */
public record Selection(List<ChangedFile> changed, Optional<String> base) implements EarlierWork {
  /** Every regular file below a directory that git does not ignore. All findings count. */
  public static Selection everything(Path root, Invocation invocation) {
    return new Selection(
        ProjectFiles.below(root, invocation).parallelStream()
            .flatMap(name -> plainFile(root.resolve(name)).stream())
            .toList(),
        Optional.empty());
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
    String base = mergeBase(revision, git);
    List<Difference> differences = new ArrayList<>(Difference.since(git, base));
    git.fields("ls-files", "-z", "--others", "--exclude-standard")
        .forEach(name -> differences.add(new Difference(name, "", "", "")));
    CheckedOutBlobs atBase =
        new CheckedOutBlobs(
            git,
            differences.stream()
                .map(each -> new CheckedOutBlobs.Blob(each.oldBlob(), each.path()))
                .toList());
    Path top = git.repository().top();
    Map<Path, ChangedFile> files = new TreeMap<>();
    for (Difference difference : differences) {
      Path file = top.resolve(difference.path());
      boolean deleted =
          !difference.oldBlob().isEmpty() && !Files.exists(file, LinkOption.NOFOLLOW_LINKS);
      if (deleted || (isPlainFile(file) && !ProjectFiles.isOurs(difference.path()))) {
        Content baseline = Content.lazy(() -> atBase.read(difference.oldBlob(), difference.path()));
        Path source =
            difference.formerPath().isEmpty() ? null : top.resolve(difference.formerPath());
        files.putIfAbsent(
            file,
            new ChangedFile(
                file,
                baseline,
                baseline,
                deleted ? Content.ABSENT : Content.onDisk(file),
                source,
                true));
      }
    }
    return new Selection(ChangedFile.withDepartures(files.values()), Optional.of(base));
  }

  /** A sweep's files are no work: they have no earlier versions. */
  @Override
  public List<ChangedFile> files() {
    return base.isPresent() ? changed : List.of();
  }

  @Override
  public Optional<String> baseRevision(Path root) {
    return base;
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
