package dev.ironlint.git;

import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * How the index and the working tree differ from HEAD.
 *
 * @param head HEAD's commit, or "" before the first
 */
public record Status(String head, List<Entry> entries) {
  /**
   * One path that differs. The states are git's letters, with '.' for "the same".
   *
   * @param staged index against HEAD; '?' for an untracked file, 'U' for an unmerged one
   * @param unstaged working tree against index
   * @param headBlob "" if HEAD has no regular file here, or under the name it was moved from
   * @param indexBlob "" if the index has none
   * @param formerPath "" unless it was moved
   */
  public record Entry(
      String path,
      char staged,
      char unstaged,
      String headBlob,
      String indexBlob,
      String formerPath) {}

  /** Takes further options of `git status`. */
  public static Status of(Git git, String... options) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "status",
                "--porcelain=v2",
                "-z",
                "--branch",
                "--no-ahead-behind",
                "--ignore-submodules=all"));
    arguments.addAll(List.of(options));
    String head = "";
    List<Entry> entries = new ArrayList<>();
    for (Iterator<String> fields = git.fields(arguments.toArray(String[]::new)).iterator();
        fields.hasNext(); ) {
      String line = fields.next();
      switch (line.charAt(0)) {
        case '#' ->
            head =
                line.startsWith("# branch.oid ") && !line.endsWith(")") ? line.substring(13) : head;
        case '?' -> entries.add(new Entry(line.substring(2), '?', '?', "", "", ""));
        case 'u' -> entries.add(new Entry(line.split(" ", 11)[10], 'U', 'U', "", "", ""));
        case '1' -> entries.add(tracked(line.split(" ", 9), ""));
        case '2' -> entries.add(tracked(line.split(" ", 10), fields.next()));
        default ->
            throw new Problem(
                "git status printed a line that IronLint cannot read: " + Printable.line(line));
      }
    }
    return new Status(head, entries);
  }

  private static Entry tracked(String[] parts, String formerPath) {
    return new Entry(
        parts[parts.length - 1],
        parts[1].charAt(0),
        parts[1].charAt(1),
        Blobs.ofRegularFile(parts[3], parts[6]),
        Blobs.ofRegularFile(parts[4], parts[7]),
        formerPath);
  }
}
