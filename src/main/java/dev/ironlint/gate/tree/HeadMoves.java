package dev.ironlint.gate.tree;

import dev.ironlint.git.Difference;
import dev.ironlint.git.Git;
import dev.ironlint.git.Reflog;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the moves of HEAD during a call did to each file.
 *
 * @param committed the files of the call's own commits, each with its blob before the first of them
 * @param replaced the files that a checkout, pull, merge, rebase or reset changed
 */
record HeadMoves(Map<String, String> committed, Set<String> replaced) {
  static final HeadMoves NONE = new HeadMoves(Map.of(), Set.of());

  static HeadMoves between(Snapshot before, Snapshot now, Git git) {
    if (before.head().equals(now.head()) && before.reflogMark() == now.reflogMark()) {
      return NONE;
    }
    List<Reflog.Move> moves =
        Reflog.since(git.repository(), before.reflogMark()).moves().reversed();
    if (moves.isEmpty() && !now.head().isEmpty()) {
      moves =
          List.of(
              new Reflog.Move(before.head(), now.head(), wasJustCommitted(before, now, git), 0));
    }
    Map<String, String> committed = new HashMap<>();
    Set<String> replaced = new HashSet<>();
    for (int from = 0, to = 1; from < moves.size(); from = to++) {
      boolean own = moves.get(from).isOwnWork();
      while (to < moves.size() && moves.get(to).isOwnWork() == own) {
        to++;
      }
      Map<String, String> files =
          Difference.between(git, moves.get(from).from(), moves.get(to - 1).to()).stream()
              .collect(Collectors.toMap(Difference::path, Difference::oldBlob));
      if (own) {
        files.forEach(committed::putIfAbsent);
      } else {
        replaced.addAll(files.keySet());
        // What the call committed to these is no longer what lies on disk.
        committed.keySet().removeAll(files.keySet());
      }
    }
    return new HeadMoves(committed, replaced);
  }

  /** Where git keeps no log, a commit on top of the old HEAD that is dated within the call. */
  private static boolean wasJustCommitted(Snapshot before, Snapshot now, Git git) {
    String[] timeAndParents =
        git.query("log", "-1", "--format=%ct %P", now.head()).orElse("0").split(" ");
    return Long.parseLong(timeAndParents[0]) >= before.takenAt() / 1000
        && timeAndParents.length <= 2;
  }
}
