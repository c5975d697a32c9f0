package dev.ironlint.gate.tree;

import dev.ironlint.git.Difference;
import dev.ironlint.git.FreshCommits;
import dev.ironlint.git.Git;
import dev.ironlint.git.Reflog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What git was made to do during a call.
 *
 * @param recorded the files of the call's own commits and stashes
 * @param replaced the files that a checkout, pull, merge, rebase or reset changed
 * @param displaced the recorded files that git then took off the disk, or wrote over
 * @param incoming commits of others' work that were merged without HEAD moving to them
 * @param elsewhere by file, the commits that were made meanwhile in another worktree
 * @param stashes those that may have been applied
 */
record GitMoves(
    Map<String, Difference> recorded,
    Set<String> replaced,
    Set<String> displaced,
    List<String> incoming,
    Map<String, List<Difference>> elsewhere,
    List<String> stashes) {
  private static final int MAX_STASHES = 8;

  static GitMoves none() {
    return new GitMoves(
        new HashMap<>(),
        new HashSet<>(),
        new HashSet<>(),
        new ArrayList<>(),
        new HashMap<>(),
        new ArrayList<>());
  }

  static GitMoves between(Snapshot before, Snapshot now, Git git, CommandHints hints) {
    GitMoves found = none();
    List<Reflog.Move> moves = movesOfHead(before, now, git);
    found.follow(moves, !before.merging().isEmpty(), git);
    for (String revision : hints.mergedRevisions()) {
      git.query("rev-parse", "--quiet", "--verify", revision + "^{commit}")
          .filter(id -> moves.stream().noneMatch(move -> move.isOwnWork() && move.to().equals(id)))
          .ifPresent(found.incoming::add);
    }
    boolean broughtIn =
        !found.replaced.isEmpty() || !found.incoming.isEmpty() || now.beganMergingSince(before);
    if (broughtIn && before.inGit()) {
      found.takeFreshCommits(moves, before.takenAt(), git);
    }
    now.stashes().stream()
        .filter(stash -> !before.stashes().contains(stash))
        .forEach(stash -> found.takeStash(stash, git));
    if (hints.restoresFiles() || !now.stashes().containsAll(before.stashes())) {
      before.stashes().reversed().stream().limit(MAX_STASHES).forEach(found.stashes::add);
    }
    return found;
  }

  /** Whether the call committed the file, and left it so. */
  boolean leftCommitted(String name) {
    return recorded.containsKey(name) && !displaced.contains(name);
  }

  private void follow(List<Reflog.Move> moves, boolean wasMerging, Git git) {
    // What git merged before the call lay on disk then, so the rest of such a commit is the call's.
    IntPredicate isOwn =
        index -> {
          Reflog.Move move = moves.get(index);
          return move.isOwnWork()
              || move.commitsAMerge()
              || (index == 0 && wasMerging && move.endsAConflict());
        };
    moves.stream()
        .filter(Reflog.Move::commitsAMerge)
        .forEach(move -> incoming.add(move.to() + "^2"));
    for (int from = 0, to = 1; from < moves.size(); from = to++) {
      boolean own = isOwn.test(from);
      while (to < moves.size() && isOwn.test(to) == own) {
        to++;
      }
      for (Difference file :
          Difference.between(git, moves.get(from).from(), moves.get(to - 1).to())) {
        if (own) {
          note(file);
          displaced.remove(file.path());
        } else {
          replaced.add(file.path());
          if (recorded.containsKey(file.path())) {
            displaced.add(file.path());
          }
        }
      }
    }
  }

  private void takeFreshCommits(List<Reflog.Move> moves, long since, Git git) {
    Set<String> followed =
        moves.stream()
            .filter(Reflog.Move::isOwnWork)
            .map(Reflog.Move::to)
            .collect(Collectors.toSet());
    FreshCommits.since(git, since).stream()
        .filter(commit -> !followed.contains(commit.id()))
        .flatMap(commit -> Difference.between(git, commit.parent(), commit.id()).stream())
        .forEach(file -> elsewhere.computeIfAbsent(file.path(), _ -> new ArrayList<>()).add(file));
  }

  private void takeStash(String stash, Git git) {
    List<Difference> files = new ArrayList<>(Difference.between(git, stash + "^", stash));
    git.query("rev-parse", "--quiet", "--verify", stash + "^3")
        .ifPresent(untracked -> files.addAll(Difference.between(git, "", untracked)));
    for (Difference file : files) {
      note(file);
      displaced.add(file.path());
    }
  }

  private void note(Difference file) {
    recorded.merge(
        file.path(),
        file,
        (first, last) -> new Difference(first.path(), first.oldBlob(), last.newBlob(), ""));
  }

  /** Oldest first. */
  private static List<Reflog.Move> movesOfHead(Snapshot before, Snapshot now, Git git) {
    if (before.head().equals(now.head()) && before.reflogMark() == now.reflogMark()) {
      return List.of();
    }
    Reflog log = Reflog.since(git.repository(), before.reflogMark());
    List<Reflog.Move> logged =
        (log.reachesBack() ? log.moves() : since(before, log.moves())).reversed();
    if (now.head().isEmpty()) {
      // Git does not log a switch to an orphan branch.
      String left = logged.isEmpty() ? before.head() : logged.getLast().to();
      return git.query("cat-file", "-e", left).isEmpty()
          ? logged
          : Stream.concat(logged.stream(), Stream.of(new Reflog.Move(left, "", "", 0))).toList();
    }
    if (!logged.isEmpty() || now.head().equals(before.head())) {
      return logged;
    }
    // Where git keeps no log, a commit that is dated within the call is taken for the call's.
    String[] timeAndParents =
        git.query("log", "-1", "--format=%ct %P", now.head()).orElse("0").split(" ");
    boolean committed =
        Long.parseLong(timeAndParents[0]) >= before.takenAt() / 1000 && timeAndParents.length <= 2;
    return List.of(new Reflog.Move(before.head(), now.head(), committed ? "commit" : "", 0));
  }

  /** `git gc` may trim the log during the call, and then its length marks nothing. */
  private static List<Reflog.Move> since(Snapshot before, List<Reflog.Move> newestFirst) {
    return newestFirst.stream()
        .takeWhile(
            move ->
                !move.to().equals(before.head()) && move.epochSecond() >= before.takenAt() / 1000)
        .toList();
  }
}
