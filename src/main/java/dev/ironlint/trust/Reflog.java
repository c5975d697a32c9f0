package dev.ironlint.trust;

import dev.ironlint.git.Repository;
import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * How HEAD has moved since some point, newest first.
 *
 * @param reachesBack false if the log is switched off, or was trimmed since that point
 */
record Reflog(List<Move> moves, boolean reachesBack) {
  /** Work done here, as opposed to a checkout, reset, merge or rebase that brings in other work. */
  private static final List<String> OWN_WORK =
      List.of("commit:", "commit (initial):", "commit (amend):", "revert:");

  record Move(String from, String to, boolean isOwnWork) {}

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
      String[] fields = line.split(" ", 3);
      if (fields.length == 3 && (offset >= length || !intact)) {
        // Git does not log a switch to an orphan branch.
        if (!previous.isEmpty() && !previous.equals(fields[0])) {
          moves.add(new Move(previous, fields[0], false));
        }
        String action = line.substring(line.indexOf('\t') + 1);
        moves.add(new Move(fields[0], fields[1], OWN_WORK.stream().anyMatch(action::startsWith)));
      }
      previous = fields.length == 3 ? fields[1] : previous;
      offset += line.length() + 1;
    }
    return new Reflog(moves.reversed(), intact && !log.isEmpty());
  }

  List<String> commits() {
    return moves.stream().flatMap(move -> Stream.of(move.from(), move.to())).distinct().toList();
  }

  boolean hasOnlyOwnWork() {
    return moves.stream().allMatch(Move::isOwnWork);
  }
}
