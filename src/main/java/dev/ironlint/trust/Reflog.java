package dev.ironlint.trust;

import dev.ironlint.git.Repository;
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
record Reflog(List<Move> moves, boolean reachesBack) {
  /** Work done here, as opposed to a checkout, reset, merge or rebase that brings in other work. */
  private static final List<String> OWN_WORK =
      List.of("commit", "commit (initial)", "commit (amend)", "revert");

  private static final Pattern ENTRY =
      Pattern.compile(
          "(?<from>\\w+) (?<to>\\w+) [^>]*> (?<time>\\d{1,18}) \\S+\\t?(?<action>[^:]*)");

  record Move(String from, String to, boolean isOwnWork, long epochSecond) {}

  static Path fileOf(Repository repository) {
    return repository.gitDirectory().resolve("logs/HEAD");
  }

  /** The moves after the log had a given length. */
  static Reflog since(Repository repository, long length) {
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
      moves.add(new Move(previous, from, false, time));
    }
    moves.add(new Move(from, entry.group("to"), OWN_WORK.contains(entry.group("action")), time));
  }

  List<String> commits() {
    return moves.stream().flatMap(move -> Stream.of(move.from(), move.to())).distinct().toList();
  }

  boolean hasOnlyOwnWork() {
    return moves.stream().allMatch(Move::isOwnWork);
  }
}
