package dev.ironlint.gate.tree;

import dev.ironlint.change.FileChange;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.gate.message.Notices;
import dev.ironlint.gate.state.Baselines;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.gate.state.TurnWork;
import dev.ironlint.text.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** For a call that may write anywhere: compares the trees before and after it. */
public record CommandWatcher(WatchedTrees trees, Baselines baselines, OutlineCache outlines) {
  private static final String BACKGROUND = "background-";

  /** The most that may pass between a command's end and the hook that hears of it. */
  private static final Duration HOOK_DELAY = Duration.ofSeconds(10);

  /**
   * @param places where the call says that it works, apart from the agent's own directory
   */
  public void before(ToolCall call, List<Path> places, CommandHints hints, boolean background) {
    List<Snapshot> snapshots = withNested(trees.around(places, hints), this::take);
    if (!snapshots.isEmpty()) {
      calls().open(call, OpenCalls.Call.of(snapshots, background, turn().subagent(), hints));
    }
  }

  public CallChanges after(ToolCall call, List<Path> places, CommandHints hints) {
    CallChanges changes = new CallChanges();
    long ranFrom =
        call.ranFor()
            .map(time -> System.currentTimeMillis() - time.plus(HOOK_DELAY).toMillis())
            .orElse(0L);
    Optional<OpenCalls.Call> started = calls().close(call);
    checkBackground(hints, changes);
    if (started.isPresent()) {
      compare(started.get(), places, hints, ranFrom, changes);
    } else if (!calls().hasEnded(call)) {
      // With nothing to compare with, the call answers only for the files that it names.
      for (Snapshot now : withNested(trees.around(places, hints), this::glance)) {
        attribute(now.without(hints.fileNames()), now, hints, 0, changes);
        changes.notices.add(Notices.startNotSeen());
      }
    }
    return changes;
  }

  /** At the stop: what commands still running wrote, and those whose end was never reported. */
  public CallChanges catchUp() {
    CallChanges changes = new CallChanges();
    calls().closeAll().forEach(call -> compare(call, List.of(), CommandHints.NONE, 0, changes));
    checkBackground(CommandHints.NONE, changes);
    return changes;
  }

  /** A subagent's background commands outlast it, and are then watched for the agent. */
  public void handOverTo(CommandWatcher agent) {
    watched().forEach(agent::watch);
    turn().folder().names(backgroundName()).forEach(turn().folder()::remove);
  }

  /**
   * When the person speaks before a call has reported its end: what changed meanwhile, which has no
   * known author.
   */
  public List<FileChange> ofUnknownAuthor() {
    List<Snapshot> watched = watched();
    List<Snapshot> earlier = new ArrayList<>(watched);
    calls().running().forEach(call -> earlier.addAll(call.trees()));
    List<FileChange> unknown = new ArrayList<>();
    for (Snapshot before : earlier) {
      look(before, watched.contains(before), new CallChanges())
          .ifPresent(
              now -> {
                if (watched.contains(before)) {
                  turn()
                      .folder()
                      .write(backgroundName() + Fingerprint.key(now.top()), now.toJson());
                }
                List<TreeChange> changes =
                    new TreeChanges(before, now, CommandHints.NONE, baselines).find().changes();
                unknown.addAll(
                    new Attribution(
                            baselines, trees.policies(), CommandHints.NONE, before.takenAt(), 0)
                        .disown(changes));
              });
    }
    return unknown;
  }

  /** A tree that git cannot read now stays as it was noted, and is compared later. */
  private void checkBackground(CommandHints hints, CallChanges changes) {
    for (Snapshot before : watched()) {
      look(before, true, changes)
          .ifPresent(
              now -> {
                turn().folder().write(backgroundName() + Fingerprint.key(now.top()), now.toJson());
                attribute(before, now, hints, 0, changes);
              });
    }
  }

  /** A call may also make trees: a worktree, a clone, a submodule. */
  private void compare(
      OpenCalls.Call call,
      List<Path> places,
      CommandHints hints,
      long ranFrom,
      CallChanges changes) {
    Set<Path> made =
        trees.of(places.stream().filter(place -> !place.equals(trees.directory())).toList());
    Deque<Snapshot> waiting = new ArrayDeque<>(call.trees());
    Set<Path> compared = new HashSet<>();
    while (!waiting.isEmpty()) {
      Snapshot before = waiting.remove();
      compared.add(before.top());
      Optional<Snapshot> now = look(before, call.background(), changes);
      if (now.isEmpty() && Files.isDirectory(before.top())) {
        watch(before);
      }
      now.ifPresent(
          tree -> {
            if (call.background()) {
              watch(tree);
            }
            attribute(before, tree, hints, ranFrom, changes);
            made.addAll(trees.nestedIn(tree));
          });
      if (waiting.isEmpty()) {
        made.stream()
            .filter(top -> !compared.contains(top))
            .forEach(top -> waiting.add(Snapshot.ofNothing(top, call.startedAt())));
      }
    }
  }

  /** The tree as it is now, unless it is gone or git fails. */
  private Optional<Snapshot> look(Snapshot before, boolean saving, CallChanges changes) {
    if (!Files.isDirectory(before.top())) {
      return Optional.empty();
    }
    try {
      return Optional.of(saving ? take(before.top()) : glance(before.top()));
    } catch (Problem failed) {
      changes.notices.add(Notices.couldNotCompare(failed));
      return Optional.empty();
    }
  }

  private void attribute(
      Snapshot before, Snapshot now, CommandHints hints, long ranFrom, CallChanges changes) {
    TreeChanges.Found found = new TreeChanges(before, now, hints, baselines).find();
    changes.notices.addAll(Notices.notRead(found.unread(), found.leftOut(), trees.policies()));
    if (found.broughtCommits()) {
      TurnWork.forgetBaseRevisions(turn().folder());
    }
    new Attribution(baselines, trees.policies(), hints, before.takenAt(), ranFrom)
        .take(found.changes(), changes);
  }

  /** Has the tree compared after each later call, and at the stop. */
  private void watch(Snapshot tree) {
    String name = backgroundName() + Fingerprint.key(tree.top());
    if (turn().folder().writtenAt(name) == 0) {
      turn().folder().write(name, tree.toJson());
    }
  }

  private List<Snapshot> watched() {
    return turn().folder().names(backgroundName()).stream()
        .flatMap(name -> turn().folder().read(name).stream())
        .map(json -> Snapshot.fromJson(json, turn()))
        .toList();
  }

  private String backgroundName() {
    return turn().subagent().isEmpty()
        ? BACKGROUND
        : Fingerprint.key(turn().subagent()) + "-" + BACKGROUND;
  }

  private List<Snapshot> withNested(Set<Path> tops, Function<Path, Snapshot> look) {
    Map<Path, Snapshot> snapshots = new LinkedHashMap<>();
    for (Deque<Path> waiting = new ArrayDeque<>(tops); !waiting.isEmpty(); ) {
      Path top = waiting.remove();
      if (!snapshots.containsKey(top)) {
        Snapshot tree = look.apply(top);
        snapshots.put(top, tree);
        waiting.addAll(trees.nestedIn(tree));
      }
    }
    return List.copyOf(snapshots.values());
  }

  private Snapshot take(Path top) {
    return new SnapshotSaver(turn(), baselines.versions(), outlines).save(glance(top));
  }

  private Snapshot glance(Path top) {
    return Snapshot.glance(top, baselines.invocation());
  }

  private OpenCalls calls() {
    return new OpenCalls(turn());
  }

  private TurnState turn() {
    return baselines.turn();
  }
}
