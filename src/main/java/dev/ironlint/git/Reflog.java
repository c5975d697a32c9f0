package dev.ironlint.git;

import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How HEAD has moved since some point, newest first.
 *
 * @param reachesBack false if the log is switched off, or was trimmed since that point
 */
public record Reflog(List<Move> moves, boolean reachesBack) {
  /** Work done here, as opposed to a checkout, reset, merge or rebase that brings in other work. */
  private static final List<String> OWN_WORK =
      List.of("commit", "commit (initial)", "commit (amend)", "revert", "am");

  private static final Pattern ENTRY =
      Pattern.compile(
          "(?<from>\\w+) (?<to>\\w+) [^>]*> (?<time>\\d{1,18}) \\S+\\t?(?<action>[^:]*)");

  private static final Pattern PRINTED_ENTRY =
      Pattern.compile("(?<to>\\w+) \\S*@\\{(?<time>\\d{1,18})} ?(?<action>[^:]*)");

  /**
   * One move.
   *
   * @param action git's word for it, such as "checkout" or "commit (amend)"
   */
  public record Move(String from, String to, String action, long epochSecond) {
    public boolean isOwnWork() {
      return OWN_WORK.contains(action);
    }

    public boolean commitsAMerge() {
      return action.equals("commit (merge)");
    }

    /** Whether this move is the commit with which a rebase or a pick goes on after a stop. */
    public boolean endsAConflict() {
      return action.equals("commit (cherry-pick)") || action.endsWith("(continue)");
    }
  }

  /** The file that changes whenever HEAD's log does. */
  public static Path fileOf(Repository repository) {
    return repository
        .gitDirectory()
        .resolve(repository.hasReftable() ? "reftable/tables.list" : "logs/HEAD");
  }

  /**
   * Marks this moment, for {@link #since}: the log's length in bytes, or in a reftable in entries.
   */
  public static long mark(Git git) {
    return git.repository().hasReftable()
        ? Long.parseLong(
            git.query("rev-list", "--count", "--walk-reflogs", "HEAD", "--").orElse("0"))
        : fileOf(git.repository()).toFile().length();
  }

  /** The moves after a {@link #mark}. */
  public static Reflog since(Git git, long mark) {
    return git.repository().hasReftable() ? asked(git, mark) : read(git.repository(), mark);
  }

  /** Git prints only where each move ended. A first commit starts from nothing. */
  private static Reflog asked(Git git, long mark) {
    List<String> entries =
        git.query(
                "log",
                "--walk-reflogs",
                "--no-show-signature",
                "--date=unix",
                "--format=%H %gd %gs",
                "HEAD",
                "--")
            .orElse("")
            .lines()
            .toList()
            .reversed();
    boolean intact = mark <= entries.size();
    List<Move> moves = new ArrayList<>();
    String previous = "";
    for (int i = 0; i < entries.size(); i++) {
      Matcher entry = PRINTED_ENTRY.matcher(entries.get(i));
      if (entry.lookingAt()) {
        if (i >= mark || !intact) {
          addMoves(
              previous,
              entry.group("action").equals("commit (initial)") ? "" : previous,
              entry,
              moves);
        }
        previous = entry.group("to");
      }
    }
    return new Reflog(moves.reversed(), intact && !entries.isEmpty());
  }

  private static Reflog read(Repository repository, long length) {
    String log = Disk.read(fileOf(repository)).orElse(Bytes.EMPTY).latin1();
    boolean intact = length == 0 || log.startsWith("\n", (int) length - 1);
    List<Move> moves = new ArrayList<>();
    String previous = "";
    int offset = 0;
    for (String line : log.split("\n", -1)) {
      Matcher entry = ENTRY.matcher(line);
      if (entry.lookingAt()) {
        if (offset >= length || !intact) {
          addMoves(previous, entry.group("from"), entry, moves);
        }
        previous = entry.group("to");
      }
      offset += line.length() + 1;
    }
    return new Reflog(moves.reversed(), intact && !log.isEmpty());
  }

  private static void addMoves(String previous, String from, Matcher entry, List<Move> moves) {
    long time = Long.parseLong(entry.group("time"));
    // Git does not log a switch to an orphan branch.
    if (!previous.isEmpty() && !previous.equals(from)) {
      moves.add(new Move(previous, from, "", time));
    }
    moves.add(new Move(from, entry.group("to"), entry.group("action"), time));
  }

  public List<String> commits() {
    return moves.stream().flatMap(move -> Stream.of(move.from(), move.to())).distinct().toList();
  }

  public boolean hasOnlyOwnWork() {
    return moves.stream().allMatch(Move::isOwnWork);
  }
}
