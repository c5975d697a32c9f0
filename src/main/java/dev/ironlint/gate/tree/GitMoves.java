package dev.ironlint.gate.tree;

import dev.ironlint.git.Difference;
import dev.ironlint.git.FreshCommits;
import dev.ironlint.git.Git;
import dev.ironlint.git.Reflog;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What git was made to do during a call, file by file. */
final class GitMoves {
  private static final int MAX_STASHES = 8;

  enum Kind {
    /** A commit that the call made in another worktree, or on a branch that git keeps no log of. */
    COMMITTED_ELSEWHERE,
    /** A checkout, pull, merge, rebase or reset. */
    BROUGHT,
    COMMITTED,
    /** The commit that ends a conflict. It may hold a picked commit's lines too. */
    RESOLVED,
    STASHED
  }

  /** One thing that happened to a file, between two blobs. "" stands for no file. */
  record Step(Kind kind, String from, String to) {
    boolean isOwn() {
      return kind != Kind.BROUGHT;
    }
  }

  /** Other people's work that was merged into the files without HEAD moving to it. */
  record Import(String from, String to) {}

  private final Git git;
  private final Map<String, List<Step>> steps = new HashMap<>();
  private final List<Import> imports = new ArrayList<>();
  private boolean movedHead;
  private boolean knowsWhatIsMerging = true;

  private GitMoves(Git git) {
    this.git = git;
  }

  static GitMoves between(Snapshot before, Snapshot now, Git git, CommandHints hints) {
    GitMoves found = new GitMoves(git);
    List<Reflog.Move> moves = movesOfHead(before, now, git);
    found.movedHead = !moves.isEmpty();
    found.follow(moves);
    for (String revision : hints.mergedRevisions()) {
      git.query("rev-parse", "--quiet", "--verify", revision + "^{commit}")
          .filter(id -> moves.stream().noneMatch(move -> move.isOwnWork() && move.to().equals(id)))
          .ifPresent(id -> found.imports.add(new Import(before.head(), id)));
    }
    if (now.beganMergingSince(before)) {
      found.takeMergeInProgress(now.head());
    }
    boolean broughtIn =
        found.broughtCommits() || !found.imports.isEmpty() || now.beganMergingSince(before);
    if (before.inGit() && (broughtIn || (now.reflogMark() == 0 && hints.restoresFiles()))) {
      found.takeFreshCommits(moves, before.takenAt(), now.reflogMark() == 0);
    }
    // A worktree that the call has made shares the stashes that were there before.
    now.stashes().stream()
        .filter(stash -> before.inGit() && !before.stashes().contains(stash))
        .forEach(found::takeStash);
    if (hints.restoresFiles() || !now.stashes().containsAll(before.stashes())) {
      for (String stash : before.stashes().reversed().stream().limit(MAX_STASHES).toList()) {
        found.imports.addAll(List.of(new Import(stash + "^", stash), new Import("", stash + "^3")));
      }
    }
    return found;
  }

  Set<String> files() {
    return steps.keySet();
  }

  /** In the order in which they happened, after the commits that were made elsewhere. */
  List<Step> steps(String file) {
    return steps.getOrDefault(file, List.of());
  }

  List<Import> imports() {
    return imports;
  }

  boolean movedHead() {
    return movedHead;
  }

  boolean broughtCommits() {
    return steps.values().stream().flatMap(List::stream).anyMatch(step -> !step.isOwn());
  }

  /**
   * False for a squashed merge whose source nothing names. What it staged is then taken as git's.
   */
  boolean knowsWhatIsMerging() {
    return knowsWhatIsMerging;
  }

  private void follow(List<Reflog.Move> moves) {
    moves.stream()
        .filter(Reflog.Move::commitsAMerge)
        .forEach(move -> imports.add(new Import(move.from(), move.to() + "^2")));
    for (int from = 0, to = 1; from < moves.size(); from = to++) {
      Kind kind = kindOf(moves.get(from));
      while (to < moves.size() && kindOf(moves.get(to)) == kind) {
        to++;
      }
      note(kind, Difference.between(git, moves.get(from).from(), moves.get(to - 1).to()));
    }
  }

  private static Kind kindOf(Reflog.Move move) {
    return move.isOwnWork()
        ? Kind.COMMITTED
        : move.commitsAMerge() || move.endsAConflict() ? Kind.RESOLVED : Kind.BROUGHT;
  }

  /** A revert is the agent's own work. AUTO_MERGE is git's own result, and follows renames. */
  private void takeMergeInProgress(String head) {
    if (isRef("REVERT_HEAD")) {
      return;
    }
    Stream.of("AUTO_MERGE", "MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD")
        .filter(this::isRef)
        .forEach(ref -> imports.add(new Import(head, ref)));
    knowsWhatIsMerging = !imports.isEmpty();
  }

  private boolean isRef(String name) {
    return (git.repository().hasReftable()
            || Files.exists(git.repository().gitDirectory().resolve(name)))
        && git.query("rev-parse", "--quiet", "--verify", name).isPresent();
  }

  private void takeFreshCommits(List<Reflog.Move> moves, long since, boolean unlogged) {
    Set<String> followed =
        moves.stream()
            .filter(Reflog.Move::isOwnWork)
            .map(Reflog.Move::to)
            .collect(Collectors.toSet());
    for (FreshCommits.Commit commit : FreshCommits.since(git, since)) {
      if (!followed.contains(commit.id())) {
        for (Difference file : Difference.between(git, commit.parent(), commit.id())) {
          Step step =
              new Step(
                  unlogged ? Kind.COMMITTED : Kind.COMMITTED_ELSEWHERE,
                  file.oldBlob(),
                  file.newBlob());
          steps.computeIfAbsent(file.path(), _ -> new ArrayList<>()).addFirst(step);
        }
      }
    }
  }

  private void takeStash(String stash) {
    note(Kind.STASHED, Difference.between(git, stash + "^", stash));
    git.query("rev-parse", "--quiet", "--verify", stash + "^3")
        .ifPresent(untracked -> note(Kind.STASHED, Difference.between(git, "", untracked)));
  }

  private void note(Kind kind, List<Difference> files) {
    files.forEach(
        file ->
            steps
                .computeIfAbsent(file.path(), _ -> new ArrayList<>())
                .add(new Step(kind, file.oldBlob(), file.newBlob())));
  }

  /** Oldest first. */
  private static List<Reflog.Move> movesOfHead(Snapshot before, Snapshot now, Git git) {
    if (before.head().equals(now.head()) && before.reflogMark() == now.reflogMark()) {
      return List.of();
    }
    Reflog log = Reflog.since(git, before.reflogMark());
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
    // Where git keeps no log, a commit that amends the old HEAD within the call is the call's.
    // Any other that the call made is found among the fresh commits.
    String amended = git.query("log", "-1", "--format=%P %at", before.head(), "--").orElse("");
    boolean amends =
        git.query("log", "-1", "--format=%P %at", now.head(), "--")
                .filter(amended::equals)
                .isPresent()
            && Long.parseLong(git.query("log", "-1", "--format=%ct", now.head(), "--").orElse("0"))
                >= before.takenAt() / 1000;
    return List.of(
        new Reflog.Move(
            before.head(),
            now.head(),
            amends || (before.head().isEmpty() && before.inGit()) ? "commit" : "",
            0));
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
