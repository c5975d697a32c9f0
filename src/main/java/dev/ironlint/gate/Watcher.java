package dev.ironlint.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.FileChange;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.Ledger;
import dev.ironlint.gate.state.Touch;
import dev.ironlint.gate.tree.Snapshot;
import dev.ironlint.gate.tree.TreeChanges;
import dev.ironlint.git.Repository;
import dev.ironlint.json.Json;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.trust.Standing;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The second moment, for a call that may write anywhere: compares the trees before and after it.
 */
record Watcher(Hearing hearing) {
  private static final String CALL = "call-";
  private static final String BACKGROUND = "background-";
  private static final String LAST_START = "last-start";
  private static final int MAX_TREES = 8;

  /** A call that never reported back for this long was not run. */
  private static final Duration LONGEST_CALL = Duration.ofHours(1);

  /** Only these tell us of every call's end, so only for these does silence mean "denied". */
  private static final Set<Agent> REPORTS_EVERY_END =
      Set.of(Agent.CLAUDE_CODE, Agent.GEMINI, Agent.PI);

  void before(ToolCall call, List<Path> places, boolean background) {
    List<Json.Obj> snapshots = new ArrayList<>();
    for (Path top : trees(places)) {
      snapshots.add(Snapshot.take(top, hearing.ledger, hearing.invocation).toJson());
    }
    if (!snapshots.isEmpty()) {
      hearing.ledger.write(
          name(call),
          Json.object(
              "trees", snapshots, "background", background, "subagent", hearing.event.subagent()));
    }
  }

  /** For a shell call that comes again as an edit, and will end as one: Codex's patches do. */
  void forget(ToolCall call) {
    hearing.ledger.remove(name(call));
  }

  /** Notes that the agent has gone on to another call. */
  void noteStart() {
    if (REPORTS_EVERY_END.contains(hearing.event.agent()) && hearing.event.subagent().isEmpty()) {
      hearing.ledger.write(LAST_START, Json.object());
    }
  }

  void after(ToolCall call, List<Path> places) {
    Optional<Json> record = hearing.ledger.read(name(call));
    if (record.isEmpty()) {
      if (hearing.ledger.writtenAt(LAST_START + name(call)) == 0 && !trees(places).isEmpty()) {
        hearing.answer.tellPerson(
            "IronLint could not check what this tool call changed, since it did not see the call start. Run `ironlint check`.");
      }
      return;
    }
    compare(record.get(), record.get().get("background").isTrue());
    hearing.ledger.remove(name(call));
    // The same call may be reported twice, where two hooks are registered or it has no id.
    hearing.ledger.write(LAST_START + name(call), Json.object());
  }

  /** Looks at what commands that still run have written since the last look. */
  void checkBackground() {
    for (String name : hearing.ledger.names(BACKGROUND)) {
      hearing
          .ledger
          .read(name)
          .ifPresent(
              record -> {
                hearing.ledger.remove(name);
                compare(record, true);
              });
    }
  }

  /** At the stop: also the calls whose end was never reported. */
  void catchUp() {
    checkBackground();
    for (String name : hearing.ledger.names(CALL)) {
      long started = hearing.ledger.writtenAt(name);
      boolean mayHaveRun =
          started >= hearing.ledger.writtenAt(LAST_START)
              && System.currentTimeMillis() - started < LONGEST_CALL.toMillis();
      Optional<Json> record =
          hearing
              .ledger
              .read(name)
              .filter(
                  each ->
                      hearing.event.subagent().isEmpty()
                          || each.string("subagent").equals(hearing.event.subagent()));
      if (record.isPresent()) {
        hearing.ledger.remove(name);
        if (mayHaveRun) {
          compare(record.get(), false);
        }
      }
    }
  }

  /** What changes between turns is the person's. */
  void stopWatching() {
    hearing.ledger.names(BACKGROUND).forEach(hearing.ledger::remove);
  }

  private void compare(Json record, boolean keepWatching) {
    for (Json tree : record.get("trees").items()) {
      Snapshot before = Snapshot.fromJson(tree);
      String watch = BACKGROUND + Fingerprint.key(before.top());
      if (!Files.isDirectory(before.top())) {
        continue;
      }
      Snapshot now =
          keepWatching
              ? Snapshot.take(before.top(), hearing.ledger, hearing.invocation)
              : Snapshot.glance(before.top(), hearing.invocation);
      judge(
          new TreeChanges(before, now, hearing.ledger, hearing.invocation).find(),
          before.takenAt());
      if (keepWatching && hearing.ledger.writtenAt(watch) == 0) {
        hearing.ledger.write(watch, Json.object("trees", List.of(now.toJson())));
      }
    }
  }

  private void judge(TreeChanges.Found found, long since) {
    List<FileChange> own = new ArrayList<>(found.own());
    if (!own.isEmpty()) {
      List<Ledger> others =
          Ledger.all(hearing.rulebook.name(), hearing.invocation.environment()).stream()
              .filter(other -> !other.directory().equals(hearing.ledger.directory()))
              .toList();
      own.removeIf(
          change ->
              !others.isEmpty()
                  && others.stream()
                      .anyMatch(
                          other ->
                              other.wrote(change.path(), Fingerprint.of(change.after()), since)));
    }
    for (FileChange change : found.stored()) {
      // A file that owes something is judged whatever brought it back: stashing settles no debt.
      Optional<Touch> touch = hearing.ledger.touch(change.path());
      if (touch.isPresent()
          && (!touch.get().debts().isEmpty() || found.unstashed().contains(change.path()))) {
        own.add(change);
      } else if (found.conflicted().contains(change.path())) {
        startFromBothSides(change);
      } else if (touch.isPresent() && found.checkedOut().contains(change.path())) {
        hearing.ledger.forget(change.path());
      } else if (touch.isPresent()) {
        hearing.ledger.save(touch.get().landed(Fingerprint.of(change.after()), List.of()));
      }
    }
    new LandedChanges(hearing).judge(own);
  }

  /** What either side of a conflict already had is not new in its resolution. */
  private void startFromBothSides(FileChange conflicted) {
    String bothSides =
        conflicted.afterOrEmpty().latin1().replaceAll("(?m)^([<>|]{7}( .*)?|={7})\r?\n", "");
    hearing
        .governingFile(conflicted.path())
        .ifPresent(
            standing -> {
              Touch touch =
                  hearing.ledger.firstTouch(
                      conflicted.path(),
                      RealPaths.parent(standing.file()),
                      Bytes.wrap(bothSides.getBytes(ISO_8859_1)));
              hearing.ledger.save(touch.landed(Fingerprint.of(conflicted.after()), List.of()));
            });
  }

  /**
   * The working trees, or projects outside git, in which a policy applies at or below these places.
   */
  private Set<Path> trees(List<Path> places) {
    Set<Path> tops = new LinkedHashSet<>();
    List<Path> roots = new ArrayList<>();
    for (Path place : places) {
      Optional<Standing> standing = hearing.rulebook.governing(place);
      standing.ifPresent(
          found ->
              roots.add(
                  Repository.around(place)
                      .map(Repository::top)
                      .filter(top -> top.startsWith(RealPaths.parent(found.file())))
                      .orElse(RealPaths.parent(found.file()))));
    }
    if (hearing.rulebook.governing(hearing.event.directory()).isEmpty()) {
      Path start =
          Repository.around(hearing.event.directory())
              .map(Repository::top)
              .orElse(hearing.event.directory());
      roots.addAll(hearing.engine.policies().approvedRootsBelow(start, hearing.invocation));
    }
    roots.stream()
        .map(root -> Repository.around(root).map(Repository::top).orElse(root))
        .distinct()
        .limit(MAX_TREES)
        .forEach(tops::add);
    return tops;
  }

  private String name(ToolCall call) {
    Object identity =
        switch (call.action()) {
          case ToolCall.RunShell shell -> shell.command();
          case ToolCall.Opaque opaque -> opaque.tool();
          default -> "";
        };
    return CALL
        + Fingerprint.key(call.id().isEmpty() ? hearing.event.subagent() + identity : call.id());
  }
}
