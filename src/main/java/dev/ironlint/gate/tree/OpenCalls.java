package dev.ironlint.gate.tree;

import dev.ironlint.agent.Ability;
import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.gate.state.Baselines;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.Stamp;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One author's calls that have started and not yet reported back. */
public record OpenCalls(TurnState turn) {
  private static final String CALL = "call-";

  /** In a directory of their own, as every call lists the folder and these pile up. */
  private static final String ENDED = "ended/";

  private static final String LAST_START = "last-start";
  private static final String LAST_PROMPT = "last-prompt-";

  /** A call that has not reported back for this long was not run. */
  private static final Duration LONGEST_CALL = Duration.ofHours(1);

  /**
   * One such call.
   *
   * @param trees as they were when it started
   * @param words the file names and the words that it mentions, each as its {@link Fingerprint#key}
   */
  record Call(List<Snapshot> trees, boolean background, String subagent, Set<String> words) {
    static Call of(List<Snapshot> trees, boolean background, String subagent, CommandHints hints) {
      Set<String> words = new HashSet<>(hints.fileNames());
      words.addAll(hints.spelledOut());
      return new Call(
          trees,
          background,
          subagent,
          words.stream().map(Fingerprint::key).collect(Collectors.toSet()));
    }

    long startedAt() {
      return trees.getFirst().takenAt();
    }

    /** Whether it names a file that has changed since it started. */
    boolean willFind(Path file) {
      Stamp stamp = Stamp.of(file);
      return spellsOut(Set.of(RealPaths.name(file)))
          && trees.stream().anyMatch(tree -> file.startsWith(tree.top()))
          && (!stamp.exists()
              || stamp.changedMillis() >= startedAt() - Baselines.CLOCK_TICK_MILLIS);
    }

    boolean spellsOut(Set<String> these) {
      return these.stream().map(Fingerprint::key).allMatch(words::contains);
    }

    Json.Obj toJson() {
      return Json.object(
          "trees",
          trees.stream().map(Snapshot::toJson).toList(),
          "background",
          background,
          "subagent",
          subagent,
          "names",
          List.copyOf(words));
    }

    static Call fromJson(Json json, TurnState turn) {
      return new Call(
          json.get("trees").items().stream().map(tree -> Snapshot.fromJson(tree, turn)).toList(),
          json.get("background").isTrue(),
          json.string("subagent"),
          new HashSet<>(json.get("names").strings()));
    }
  }

  /** Calls that have no id may be alike and run side by side, so each gets a name of its own. */
  void open(ToolCall call, Call started) {
    String suffix = call.id().isEmpty() ? started.startedAt() + Disk.randomName() : "";
    turn.folder().write(name(call) + suffix, started.toJson());
  }

  /** Of several that are alike, the latest: an earlier one may have been denied. */
  Optional<Call> close(ToolCall call) {
    String name = name(call);
    List<String> names = call.id().isEmpty() ? turn.folder().names(name) : List.of(name);
    Optional<Call> found = names.isEmpty() ? Optional.empty() : read(names.getLast());
    if (found.isPresent()) {
      turn.folder().remove(names.getLast());
      turn.folder().writeContent(ENDED + name, Bytes.EMPTY);
    }
    return found;
  }

  /** A call's end is reported twice where two hooks are registered. */
  boolean hasEnded(ToolCall call) {
    return turn.folder().writtenAt(ENDED + name(call)) != 0;
  }

  /** For a shell call that comes again as an edit, and will end as one. */
  public void forget(ToolCall call) {
    turn.folder().remove(name(call));
  }

  /** Notes that the agent has gone on to another call, so that those before it were denied. */
  public void noteStart(AgentEvent event) {
    turn.enrol();
    if (turn.subagent().isEmpty()) {
      long at = event.agent().has(Ability.REPORTS_EVERY_END) ? System.currentTimeMillis() : 0;
      turn.folder().write(LAST_START, Json.object("at", at, "turn", event.turn()));
    }
  }

  /** Whether a prompt was typed while the agent worked on, and so interrupts nothing. */
  public boolean isWithinTheTurn(AgentEvent prompt) {
    return !prompt.turn().isEmpty()
        && turn.folder()
            .read(LAST_START)
            .filter(last -> last.string("turn").equals(prompt.turn()))
            .isPresent();
  }

  /** Notes that the person has spoken, so that the open calls were interrupted or denied. */
  public void notePrompt() {
    turn.folder()
        .write(
            LAST_PROMPT + Fingerprint.key(turn.subagent()),
            Json.object("at", System.currentTimeMillis()));
  }

  /** Closes the calls, and returns those that may have run. */
  List<Call> closeAll() {
    List<Call> mayHaveRun = running();
    turn.folder().names(CALL).stream()
        .filter(name -> read(name).filter(this::isOwn).isPresent())
        .forEach(turn.folder()::remove);
    return mayHaveRun;
  }

  /** A call that is no longer live stays on record, in case its end is reported after all. */
  List<Call> running() {
    List<String> names = turn.folder().names(CALL);
    if (names.isEmpty()) {
      return List.of();
    }
    long since =
        Math.max(
            System.currentTimeMillis() - LONGEST_CALL.toMillis(),
            Math.max(
                timeOf(LAST_PROMPT + Fingerprint.key(turn.subagent())),
                turn.subagent().isEmpty() ? timeOf(LAST_START) : 0));
    return names.stream()
        .flatMap(name -> read(name).stream())
        .filter(call -> isOwn(call) && call.startedAt() >= since)
        .toList();
  }

  /** Version 1 did not make its subagents known, so their calls fall to the agent. */
  private boolean isOwn(Call call) {
    return call.subagent().equals(turn.subagent())
        || (turn.subagent().isEmpty()
            && turn.authors().stream()
                .noneMatch(author -> author.subagent().equals(call.subagent())));
  }

  private long timeOf(String name) {
    return turn.folder()
        .read(name)
        .map(record -> record.get("at").whole(turn.folder().writtenAt(name)))
        .orElse(0L);
  }

  private Optional<Call> read(String name) {
    return turn.folder().read(name).map(json -> Call.fromJson(json, turn));
  }

  private String name(ToolCall call) {
    Object identity =
        switch (call.action()) {
          case ToolCall.RunShell shell -> shell.command();
          case ToolCall.Opaque opaque -> opaque.tool();
          default -> "";
        };
    return CALL
        + Fingerprint.key(call.id().isEmpty() ? turn.subagent() + identity : call.id())
        + "-";
  }
}
