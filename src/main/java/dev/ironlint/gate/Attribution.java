package dev.ironlint.gate;

import dev.ironlint.change.FileChange;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.gate.tree.CommandHints;
import dev.ironlint.gate.tree.LineSet;
import dev.ironlint.gate.tree.MovedFiles;
import dev.ironlint.gate.tree.TreeChange;
import dev.ironlint.gate.tree.TreeChange.Origin;
import dev.ironlint.git.Conflicts;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Picks, from what changed during a call, what this agent answers for, and has that judged.
 *
 * @param since when the call started
 * @param gitMoved whether HEAD, the stash or a merge has moved since
 */
record Attribution(HookContext hearing, CommandHints clues, long since, boolean gitMoved) {
  void judge(List<TreeChange> changes) {
    OffDiskChanges shelf = new OffDiskChanges(hearing);
    List<FileChange> written = new ArrayList<>();
    List<FileChange> broughtBack = new ArrayList<>();
    List<FileChange> shelved = new ArrayList<>();
    List<Path> leftOut = new ArrayList<>();
    for (TreeChange each : changes) {
      FileChange change = each.change();
      switch (each.origin()) {
        case WRITTEN -> written.add(change);
        case WRITTEN_ON_CHECKOUT -> {
          // The old baseline would make the checked-out version's findings new.
          if (hearing.ledger.touch(change.path()).filter(TrackedFile::owesNothing).isPresent()) {
            hearing.ledger.forget(change.path());
          }
          written.add(change);
        }
        case SHELVED -> shelved.add(change);
        case LEFT_OUT -> leftOut.add(change.path());
        case UNREAD -> hearing.tellOfUnread(change.path());
        case CHECKED_OUT, UNSTASHED, CONFLICTED, RESTORED -> {
          if (shelf.isBack(change) || stillAnswersFor(change, each.origin(), shelf)) {
            broughtBack.add(change);
          }
        }
      }
    }
    hearing.tellOfLeftOut(leftOut);
    if (!written.isEmpty()) {
      written.removeIf(isAnotherSessions());
    }
    MovedFiles.pair(written);
    if (!gitMoved) {
      written.forEach(this::backdate);
    }
    written.addAll(broughtBack);
    new LandedChanges(hearing, since).judge(written);
    warnOfThePerson(written);
    shelf.judge(shelved);
  }

  /** What a later call found in a file is old only if git, a move or another session brought it. */
  private void backdate(FileChange change) {
    hearing
        .ledger
        .touch(change.path())
        .filter(touch -> touch.start().seenAt() > since && change.movedFrom() == null)
        .filter(
            touch -> hearing.otherLedgers().stream().noneMatch(other -> other.knows(touch.file())))
        .ifPresent(touch -> hearing.baselines.backdate(touch, change.before(), since));
  }

  /** A person's save looks like the call's write, and the agent must not undo it to get on. */
  private void warnOfThePerson(List<FileChange> written) {
    if (hearing.answer.complaints().isEmpty()) {
      return;
    }
    Set<String> mentioned = clues.fileNames();
    if (written.stream().anyMatch(each -> !mentioned.contains(RealPaths.name(each.path())))) {
      hearing.answer.note(
          "If your call cannot have written one of these files, the user saved it meanwhile. Leave their work as it is, and tell them.");
    }
  }

  /**
   * Brings the record of a file that git rewrote up to date, unless it must be judged again. One
   * that owes something must, unless a checkout took all of the agent's lines away.
   */
  private boolean stillAnswersFor(FileChange change, Origin origin, OffDiskChanges shelf) {
    TrackedFile touch = hearing.ledger.touch(change.path()).orElse(null);
    if (touch != null && Baselines.wasTakenOver(touch, change.before())) {
      hearing.ledger.forget(touch.file());
      touch = null;
    }
    if (touch != null && !touch.owesNothing()) {
      LineSet own =
          shelf.put(new FileChange(touch.file(), hearing.baselines.of(touch), change.before()));
      boolean wentAway =
          origin == Origin.CHECKED_OUT && !own.isEmpty() && own.without(change.after()).equals(own);
      if (!wentAway) {
        return true;
      }
    }
    if (origin == Origin.CONFLICTED) {
      startFromBothSides(change);
    } else if (touch != null && origin == Origin.CHECKED_OUT) {
      hearing.ledger.forget(change.path());
    } else if (touch != null && origin == Origin.RESTORED) {
      hearing.ledger.save(touch.landed(Fingerprint.of(change.after()), List.of()));
    }
    return touch != null && origin == Origin.UNSTASHED;
  }

  /** What either side of a conflict already had is not new in its resolution. */
  private void startFromBothSides(FileChange conflicted) {
    Bytes bothSides = Conflicts.withoutMarkers(conflicted.afterOrEmpty());
    hearing
        .governingFile(conflicted.path())
        .map(
            standing ->
                hearing.ledger.firstTouch(
                    conflicted.path(), RealPaths.parent(standing.file()), bothSides, null, 0))
        .ifPresent(
            touch ->
                hearing.ledger.save(touch.landed(Fingerprint.of(conflicted.after()), List.of())));
  }

  /**
   * Another session's is what it has recorded as its own meanwhile, and what one of its running
   * calls names and this call does not.
   */
  private Predicate<FileChange> isAnotherSessions() {
    List<TurnState> others = hearing.otherLedgers();
    if (others.isEmpty()) {
      return _ -> false;
    }
    Set<String> mentioned = clues.fileNames();
    List<OpenCalls.Call> running =
        others.stream().flatMap(other -> new OpenCalls(other).running().stream()).toList();
    return change -> {
      Path file = change.path();
      String content = Fingerprint.of(change.after());
      if (others.stream().anyMatch(other -> other.wrote(file, content, since))) {
        return true;
      }
      return !mentioned.contains(RealPaths.name(file))
          && running.stream().anyMatch(call -> call.willFind(file));
    };
  }
}
