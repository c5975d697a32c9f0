package dev.ironlint.git;

import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Where a repository's logs stand. It is read around every command, so no process is started where
 * the logs are plain files. A reftable has none, and git is asked.
 *
 * @param headMark for {@link Reflog#since}
 * @param merging stands for the merge, pick or rebase in progress, or is ""
 * @param stashes their commits, oldest first
 */
public record RefLogs(long headMark, String merging, List<String> stashes) {
  /** Git keeps the first three as files in any repository. The others are refs. */
  private static final List<String> MERGE_MARKS =
      List.of(
          "MERGE_HEAD",
          "SQUASH_MSG",
          "MERGE_MSG",
          "CHERRY_PICK_HEAD",
          "REVERT_HEAD",
          "REBASE_HEAD");

  public static RefLogs of(Git git) {
    Repository repository = git.repository();
    String merging =
        MERGE_MARKS.stream()
            .flatMap(mark -> Disk.read(repository.gitDirectory().resolve(mark)).stream())
            .map(content -> Integer.toHexString(content.hashCode()))
            .collect(Collectors.joining());
    if (repository.hasReftable()) {
      return new RefLogs(
          Reflog.mark(git),
          merging,
          git.query("rev-list", "--walk-reflogs", "refs/stash", "--")
              .orElse("")
              .lines()
              .toList()
              .reversed());
    }
    String log =
        Disk.read(repository.commonDirectory().resolve("logs/refs/stash"))
            .orElse(Bytes.EMPTY)
            .latin1();
    List<String> stashes =
        log.lines()
            .map(line -> line.split(" ", 3))
            .filter(fields -> fields.length == 3)
            .map(fields -> fields[1])
            .toList();
    return new RefLogs(Reflog.mark(git), merging, stashes);
  }
}
