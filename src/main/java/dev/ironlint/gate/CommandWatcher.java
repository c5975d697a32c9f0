package dev.ironlint.gate;

import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.tree.CommandHints;
import dev.ironlint.gate.tree.Snapshot;
import dev.ironlint.gate.tree.TreeChange;
import dev.ironlint.gate.tree.TreeChanges;
import dev.ironlint.text.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The second moment, for a call that may write anywhere: compares the trees before and after it.
 */
record CommandWatcher(HookContext hearing) {
  private static final String BACKGROUND = "background-";

  /**
   * @param places where the call says that it works, apart from the agent's own directory
   */
  void before(ToolCall call, List<Path> places, CommandHints clues, boolean background) {
    List<Snapshot> trees =
        withNested(
            new WatchedTrees(hearing).around(places),
            top -> Snapshot.take(top, hearing.ledger, hearing.invocation));
    if (!trees.isEmpty()) {
      Set<String> names =
          clues.fileNames().stream().map(Fingerprint::key).collect(Collectors.toSet());
      calls().open(call, new OpenCalls.Call(trees, background, hearing.event.subagent(), names));
    }
  }

  void after(ToolCall call, List<Path> places, CommandHints clues) {
    checkBackground(clues);
    Optional<OpenCalls.Call> started = calls().close(call, hearing.event.subagent());
    if (started.isPresent()) {
      compare(started.get(), places, clues);
    } else if (!calls().hasEnded(call, hearing.event.subagent())) {
      judgeMentioned(places, clues);
    }
  }

  /** At the stop: what commands still running wrote, and those whose end was never reported. */
  void catchUp() {
    checkBackground(CommandHints.NONE);
    calls()
        .closeAll(hearing.event.subagent())
        .forEach(call -> compare(call, List.of(), CommandHints.NONE));
  }

  private void checkBackground(CommandHints clues) {
    for (String name : hearing.ledger.folder().names(BACKGROUND)) {
      Optional<Snapshot> last = hearing.ledger.folder().read(name).map(Snapshot::fromJson);
      hearing.ledger.folder().remove(name);
      last.ifPresent(tree -> compare(tree, true, clues));
    }
  }

  /** A call may also make trees: a worktree, a clone, a submodule. */
  private void compare(OpenCalls.Call call, List<Path> places, CommandHints clues) {
    WatchedTrees watched = new WatchedTrees(hearing);
    Set<Path> made =
        watched.of(
            places.stream().filter(place -> !place.equals(hearing.event.directory())).toList());
    for (Snapshot tree : call.trees()) {
      compare(tree, call.background(), clues).ifPresent(now -> made.addAll(watched.nestedIn(now)));
    }
    call.trees().forEach(tree -> made.remove(tree.top()));
    made.forEach(
        top -> compare(Snapshot.ofNothing(top, call.startedAt()), call.background(), clues));
  }

  /** Returns the tree as it is now, unless it is gone or git fails. */
  private Optional<Snapshot> compare(Snapshot before, boolean keepWatching, CommandHints clues) {
    if (!Files.isDirectory(before.top())) {
      return Optional.empty();
    }
    Snapshot now;
    try {
      now =
          keepWatching
              ? Snapshot.take(before.top(), hearing.ledger, hearing.invocation)
              : Snapshot.glance(before.top(), hearing.invocation);
    } catch (Problem failed) {
      hearing.answer.tellPerson(
          "IronLint could not check what the agent's command changed: " + Problem.describe(failed));
      watch(before);
      return Optional.empty();
    }
    if (keepWatching) {
      watch(now);
    }
    judge(before, now, clues);
    return Optional.of(now);
  }

  /** Has the tree compared after each later call, and at the stop. */
  private void watch(Snapshot tree) {
    String name = BACKGROUND + Fingerprint.key(tree.top());
    if (hearing.ledger.folder().writtenAt(name) == 0) {
      hearing.ledger.folder().write(name, tree.toJson());
    }
  }

  /** With nothing to compare with, only the files that a call names can be laid at its door. */
  private void judgeMentioned(List<Path> places, CommandHints clues) {
    for (Snapshot now :
        withNested(
            new WatchedTrees(hearing).around(places),
            top -> Snapshot.glance(top, hearing.invocation))) {
      judge(now.without(clues.fileNames()), now, clues);
      hearing.answer.tellPerson(
          "IronLint could not check all that this tool call changed, since it did not see the call start. Run `ironlint check`.");
    }
  }

  private void judge(Snapshot before, Snapshot now, CommandHints clues) {
    List<TreeChange> changes =
        new TreeChanges(before, now, clues, hearing.ledger, hearing.invocation).find();
    if (!changes.isEmpty()) {
      new Attribution(hearing, clues, before.takenAt(), now.gitMovedSince(before)).judge(changes);
    }
  }

  private List<Snapshot> withNested(Set<Path> tops, Function<Path, Snapshot> look) {
    Map<Path, Snapshot> trees = new LinkedHashMap<>();
    for (Deque<Path> waiting = new ArrayDeque<>(tops); !waiting.isEmpty(); ) {
      Path top = waiting.remove();
      if (!trees.containsKey(top)) {
        Snapshot tree = look.apply(top);
        trees.put(top, tree);
        waiting.addAll(new WatchedTrees(hearing).nestedIn(tree));
      }
    }
    return List.copyOf(trees.values());
  }

  private OpenCalls calls() {
    return new OpenCalls(hearing.ledger);
  }
}
