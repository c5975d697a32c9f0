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

    /** Whether it is the commit with which a rebase or a pick goes on after a stop. */
    public boolean endsAConflict() {
      return action.equals("commit (cherry-pick)") || action.endsWith("(continue)");
    }
  }

  public static Path fileOf(Repository repository) {
    return repository.gitDirectory().resolve("logs/HEAD");
  }

  /** The moves after the log had a given length. */
  public static Reflog since(Repository repository, long length) {
    String log = Disk.read(fileOf(repository)).orElse(Bytes.EMPTY).latin1();
    boolean intact = length == 0 || log.startsWith("\n", (int) length - 1);
    List<Move> moves = new ArrayList<>();
    String previous = "";
    int offset = 0;
    for (String line : log.split("\n", -1)) {
      Matcher entry = ENTRY.matcher(line);
      if (entry.lookingAt()) {
        if (offset >= length || !intact) {
          addMoves(previous, entry, moves);
        }
        previous = entry.group("to");
      }
      offset += line.length() + 1;
    }
    return new Reflog(moves.reversed(), intact && !log.isEmpty());
  }

  private static void addMoves(String previous, Matcher entry, List<Move> moves) {
    String from = entry.group("from");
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

  /** Marks this moment, for {@link #since}. */
  public static long length(Repository repository) {
    return fileOf(repository).toFile().length();
  }

  /** The commits of the stash, oldest first. */
  public static List<String> stashes(Repository repository) {
    String log =
        Disk.read(repository.commonDirectory().resolve("logs/refs/stash"))
            .orElse(Bytes.EMPTY)
            .latin1();
    return log.lines()
        .map(line -> line.split(" ", 3))
        .filter(fields -> fields.length == 3)
        .map(fields -> fields[1])
        .toList();
  }
}
