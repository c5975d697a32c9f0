package dev.ironlint.gate.tree;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.Content;
import dev.ironlint.change.FileChange;
import dev.ironlint.gate.pipeline.PolicyLookup;
import dev.ironlint.gate.state.Baselines;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.OwnChange;
import dev.ironlint.gate.state.SavedVersion;
import dev.ironlint.gate.state.SavedVersions;
import dev.ironlint.gate.state.Stamp;
import dev.ironlint.gate.state.StoredChange;
import dev.ironlint.gate.state.TrackedFile;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells one author's part of what changed during a call from that of the authors who worked
 * meanwhile, and brings the files' records up to date.
 *
 * @param since when the call was announced
 * @param ranFrom before this it only waited for approval; zero if that is not known
 */
record Attribution(
    Baselines baselines, PolicyLookup policies, CommandHints hints, long since, long ranFrom) {
  /** The call is this author's. */
  void take(List<TreeChange> changes, CallChanges taken) {
    TurnState turn = baselines.turn();
    Map<Path, FileChange> own = FileChange.byPath(ownChanges(changes));
    Map<Path, TrackedFile> updated = new LinkedHashMap<>();
    List<TreeChange> governed =
        changes.stream().filter(change -> policies.rootOf(change.file()).isPresent()).toList();
    for (TreeChange change : governed) {
      takeWhatWasBrought(change, Objects.requireNonNull(own.get(change.file())));
    }
    Set<String> mentioned = hints.fileNames();
    for (TreeChange change : governed) {
      Path file = change.file();
      FileChange mine = Objects.requireNonNull(own.get(file));
      Optional<TrackedFile> known = turn.tracked(file);
      if (!Objects.equals(mine.before(), mine.after())) {
        TrackedFile tracked =
            known
                .filter(each -> each.versions().seen().is(mine.after()) && mine.movedFrom() == null)
                .orElseGet(
                    () ->
                        baselines.written(
                            baselines.before(mine, own, policies.rootOf(file).orElseThrow()),
                            mine.after()));
        boolean unnamed = !mentioned.contains(RealPaths.name(file)) && !tracked.isJudged();
        updated.put(
            file,
            tracked.guessed(
                unnamed
                    && known.map(each -> each.guessed() || each.debts().isEmpty()).orElse(true)));
        taken.landed.putIfAbsent(file, mine);
      } else if (known
          .filter(each -> !each.isJudged() && !Objects.equals(change.found(), change.content()))
          .isPresent()) {
        taken.landed.putIfAbsent(file, mine);
      }
      if (change.stored()) {
        taken.stored.add(file);
      }
      change.offDisk().stream().filter(stored -> !isAnothers(stored)).forEach(taken.offDisk::add);
    }
    // If the agent's time limit ends this hook, the stop must find the files, and as the agent's.
    updated.values().forEach(turn::save);
  }

  /** Nobody can say whose the call's changes are. They are returned, and no record changes. */
  List<FileChange> disown(List<TreeChange> changes) {
    List<FileChange> unknown = new ArrayList<>();
    for (FileChange change : ownChanges(changes)) {
      // What the agent wrote by later calls has been judged already.
      Optional<SavedVersion> seen =
          baselines
              .turn()
              .tracked(change.path())
              .map(TrackedFile::versions)
              .filter(versions -> versions.seenAt() > since)
              .map(TrackedFile.Versions::seen);
      Bytes start =
          seen.isPresent()
              ? baselines.versions().restore(seen.get(), change.path(), Content.of(change.after()))
              : change.before();
      if (!Objects.equals(start, change.after())) {
        unknown.add(new FileChange(change.path(), start, change.after(), change.movedFrom()));
      }
    }
    changes.forEach(change -> unknown.addAll(change.offDisk()));
    return unknown;
  }

  /** Brings a file's record to the content that the call's own change started from. */
  private void takeWhatWasBrought(TreeChange change, FileChange mine) {
    TurnState turn = baselines.turn();
    Path file = change.file();
    TrackedFile known = turn.tracked(file).orElse(null);
    if (known == null) {
      if (!turn.stored(file).isEmpty()) {
        turn.save(baselines.first(file, policies.rootOf(file).orElseThrow(), mine.before()));
      }
      return;
    }
    // The record is newer than the call's start where one of the author's calls ran within another.
    boolean overlapped =
        known.versions().seenAt() > since && !known.versions().seen().is(change.found());
    TrackedFile atStart = overlapped ? known : baselines.found(known, change.found());
    if (change.stored() && atStart.isChanged()) {
      turn.keep(StoredChange.of(atStart, false));
    }
    TrackedFile now =
        overlapped && mine.movedFrom() == null
            ? baselines.claim(
                baselines.brought(known, mine.after(), true),
                OwnChange.between(mine.before(), mine.after()),
                mine.after())
            : baselines.brought(atStart, mine.before(), true);
    if (!now.equals(known)) {
      turn.save(now);
    }
  }

  /** Each file from how it would be without this call's writing to how it is. */
  private List<FileChange> ownChanges(List<TreeChange> changes) {
    List<FileChange> own = new ArrayList<>();
    List<TurnState> others =
        changes.isEmpty()
            ? List.of()
            : baselines.others().get().stream()
                .filter(other -> !wasStartedByTheCall(other))
                .toList();
    List<OpenCalls.Call> running =
        others.stream().flatMap(other -> new OpenCalls(other).running().stream()).toList();
    for (TreeChange change : changes) {
      boolean alone = others.isEmpty() || Objects.equals(change.withoutOwn(), change.content());
      Bytes before =
          wasSavedWhileWaiting(change.file())
              ? change.content()
              : alone ? change.withoutOwn() : withoutOwn(change, others, running);
      own.add(new FileChange(change.file(), before, change.content()));
    }
    MovedFiles.pair(own);
    return own;
  }

  /**
   * Another author's is what it has recorded as its own meanwhile, and what one of its running
   * calls names and this call does not. Where both name the file, a line goes to the call that
   * spells it out.
   */
  private @Nullable Bytes withoutOwn(
      TreeChange change, List<TurnState> others, List<OpenCalls.Call> running) {
    Path file = change.file();
    List<OpenCalls.Call> naming = running.stream().filter(call -> call.willFind(file)).toList();
    if (!naming.isEmpty() && !hints.fileNames().contains(RealPaths.name(file))) {
      return change.content();
    }
    Map<String, Integer> theirs = new HashMap<>();
    for (TurnState other : others) {
      for (TrackedFile tracked :
          other.trackedSince(file, since - Baselines.CLOCK_TICK_MILLIS).stream().toList()) {
        if (tracked.phase() == TrackedFile.Phase.EDIT_EXPECTED
            && tracked.review().judged().equals(Fingerprint.of(change.content()))) {
          return change.content();
        }
        if (change.content() == null
            && !tracked.versions().seen().exists()
            && tracked.versions().seenAt() >= since) {
          return null;
        }
        theirs.putAll(
            growth(other, tracked.versions().baseline(), tracked.versions().seen(), change));
      }
    }
    if (!naming.isEmpty()) {
      Set<String> ownWords = hints.spelledOut();
      for (String line : change.own().get().added()) {
        Set<String> words = CommandHints.wordsOf(line);
        if (!ownWords.containsAll(words)
            && naming.stream().anyMatch(call -> call.spellsOut(words))) {
          theirs.merge(line, 1, Integer::sum);
        }
      }
    }
    if (theirs.isEmpty() || change.content() == null) {
      return change.withoutOwn();
    }
    OwnChange mine = change.own().get().without(theirs);
    return mine.isEmpty() ? change.content() : mine.removeFrom(change.content());
  }

  /** Another author's lines, less those that were in the file when this call began. */
  private Map<String, Integer> growth(
      TurnState author, SavedVersion from, SavedVersion to, TreeChange change) {
    SavedVersions saved = new SavedVersions(author.store(), policies, baselines.invocation());
    Content current = Content.of(change.content());
    Bytes seen = saved.restore(to, change.file(), current);
    Map<String, Integer> lines =
        OwnChange.growth(saved.restore(from, change.file(), current), seen);
    Map<String, Integer> meanwhile = OwnChange.growth(change.found(), seen);
    lines.keySet().retainAll(meanwhile.keySet());
    // A line that they took away may have been their own from earlier, which their baseline lacks.
    meanwhile.forEach(
        (line, count) ->
            lines.compute(
                line,
                (_, own) ->
                    count < 0
                        ? Integer.valueOf(count)
                        : own == null ? null : Integer.valueOf(Math.min(own, count))));
    return lines;
  }

  /** A person often works on while the agent's prompt for approval is open. */
  private boolean wasSavedWhileWaiting(Path file) {
    Stamp stamp = ranFrom > since ? Stamp.of(file) : Stamp.ABSENT;
    return stamp.exists()
        && stamp.changedMillis() < ranFrom
        && !hints.fileNames().contains(RealPaths.name(file));
  }

  private boolean isAnothers(FileChange stored) {
    String version = Fingerprint.of(stored.after());
    return baselines.others().get().stream()
        .flatMap(other -> other.stored(stored.path()).stream())
        .anyMatch(theirs -> theirs.after().fingerprint().equals(version));
  }

  /** A session that the agent starts is a tool of its own. */
  private boolean wasStartedByTheCall(TurnState other) {
    return !other.directory().equals(baselines.turn().directory())
        && other.folder().openedAt() >= since - Baselines.CLOCK_TICK_MILLIS
        && other
            .owner()
            .flatMap(owner -> Agent.withId(owner.string("agent")))
            .filter(hints::starts)
            .isPresent();
  }
}
