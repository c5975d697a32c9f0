package dev.ironlint.gate.tree;

import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.Records;
import dev.ironlint.gate.state.Stamp;
import dev.ironlint.git.Git;
import dev.ironlint.git.Status;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/**
 * `git status` skips the files that the index marks assume-unchanged or skip-worktree. A copy of
 * the index without the marks shows them.
 */
public final class HiddenIndexEntries {
  private static final Duration KEPT_FOR = Duration.ofHours(1);

  private HiddenIndexEntries() {}

  /**
   * Git, through such a copy if any file is marked. There is one copy for each state of the index,
   * and an empty one says that nothing is marked, so the ordinary call starts no process.
   */
  static Git revealedBy(Git git, Environment environment) {
    Path index = git.index();
    Stamp stamp = Stamp.of(index);
    if (!stamp.exists()) {
      return git;
    }
    Path copy =
        Records.home(environment)
            .resolve("indexes")
            .resolve(Fingerprint.key(index + stamp.encode()));
    Stamp copied = Stamp.of(copy);
    if (!copied.exists()) {
      try {
        prepare(git, index, copy);
      } catch (Problem unwritable) {
        // The session's records lie beside it, and the person hears of those.
        return git;
      }
      copied = Stamp.of(copy);
    }
    return copied.size() > 0 ? git.withIndex(copy) : git;
  }

  /** Whether a marked file on disk may differ from the index. */
  public static boolean hideAChange(Git git, Environment environment) {
    Git revealed = revealedBy(git, environment);
    return !revealed.index().equals(git.index())
        && Status.of(revealed, "--untracked-files=no").entries().stream()
            .anyMatch(entry -> entry.unstaged() != '.');
  }

  private static void prepare(Git git, Path index, Path copy) {
    Records.prune(Disk.privateDirectory(RealPaths.parent(copy)), KEPT_FOR);
    List<String> entries = git.fields("ls-files", "-v", "-z");
    String assumed = names(entries, "hs");
    // A sparse checkout marks what it leaves out, and git itself notices such a file appearing.
    String marked = names(entries, "Ss");
    String skipped = marked.isEmpty() || git.isSparse() ? "" : marked;
    if (assumed.isEmpty() && skipped.isEmpty()) {
      Records.writeContent(copy, Bytes.EMPTY);
      return;
    }
    // The dot keeps it from being pruned by a call that runs beside this one.
    Path draft = copy.resolveSibling("." + Disk.randomName());
    try {
      // The index's own time tells git which entries it cannot trust.
      Files.copy(index, draft, StandardCopyOption.COPY_ATTRIBUTES);
      unmark(git.withIndex(draft), "--no-assume-unchanged", assumed);
      unmark(git.withIndex(draft), "--no-skip-worktree", skipped);
      Files.move(draft, copy, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw Problem.cannot("write", copy, e);
    } finally {
      Disk.deleteTree(draft);
    }
  }

  /** The entries with one of these tags, as `--stdin` takes them. */
  private static String names(List<String> entries, String tags) {
    return entries.stream()
        .filter(entry -> tags.indexOf(entry.charAt(0)) >= 0 && entry.indexOf('\uFFFD') < 0)
        .map(entry -> entry.substring(2) + "\0")
        .collect(Collectors.joining());
  }

  private static void unmark(Git git, String option, String names) {
    if (!names.isEmpty()) {
      // A split index would put a part of the copy into the repository.
      git.output(
          Bytes.of(names), List.of("update-index", "--no-split-index", option, "-z", "--stdin"));
    }
  }
}
