package dev.ironlint.git;

import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * One file that differs between two states of a repository.
 *
 * @param oldBlob "" if the earlier state has no regular file here, or under the name it came from
 * @param newBlob "" if the later state has none; all zeros if that state is the working tree
 * @param formerPath "" unless it was moved
 */
public record Difference(String path, String oldBlob, String newBlob, String formerPath) {
  /** Between two commits. An id that is empty or all zeros stands for the empty tree. */
  public static List<Difference> between(Git git, String from, String to) {
    return list(
        git, "diff-tree", "-r", "--no-renames", orEmptyTree(git, from), orEmptyTree(git, to));
  }

  /** Between a commit and the working tree, following renames. */
  public static List<Difference> since(Git git, String commit) {
    return list(git, "diff", "--find-renames", "--no-relative", "--no-abbrev", commit, "--");
  }

  /** Between a commit and the index. */
  public static List<Difference> stagedAgainst(Git git, String commit) {
    return list(git, "diff-index", "--cached", "--no-renames", commit, "--");
  }

  private static List<Difference> list(Git git, String command, String... arguments) {
    List<Difference> differences = new ArrayList<>();
    Iterator<String> fields =
        git.fields(
                Stream.concat(Stream.of(command, "--raw", "-z"), Stream.of(arguments))
                    .toArray(String[]::new))
            .iterator();
    while (fields.hasNext()) {
      String[] parts = fields.next().substring(1).split(" ");
      String path = fields.next();
      boolean hasTwoNames = parts[4].startsWith("R") || parts[4].startsWith("C");
      differences.add(
          new Difference(
              hasTwoNames ? fields.next() : path,
              Blobs.ofRegularFile(parts[0], parts[2]),
              Blobs.ofRegularFile(parts[1], parts[3]),
              hasTwoNames ? path : ""));
    }
    return differences;
  }

  private static String orEmptyTree(Git git, String commit) {
    return commit.matches("0*")
        ? git.output(Bytes.EMPTY, List.of("hash-object", "-t", "tree", "--stdin")).text().strip()
        : commit;
  }
}
