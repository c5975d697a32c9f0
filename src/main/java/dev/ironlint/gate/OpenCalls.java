package dev.ironlint.gate;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.gate.state.Fingerprint;
import dev.ironlint.gate.state.Folder;
import dev.ironlint.gate.state.TurnState;
import dev.ironlint.gate.tree.Snapshot;
import dev.ironlint.gate.tree.Stamp;
import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The calls of one session that have started and not yet reported back. */
record OpenCalls(Folder folder) {
  private static final String CALL = "call-";

  /** In a directory of their own, as every call lists the folder and these pile up. */
  private static final String ENDED = "ended/";

  private static final String LAST_START = "last-start";

  /** A call that has not reported back for this long was not run. */
  private static final Duration LONGEST_CALL = Duration.ofHours(1);

  /** Only these tell us of every call's end, so only for these does silence mean "denied". */
  private static final Set<Agent> REPORTS_EVERY_END =
      Set.of(Agent.CLAUDE_CODE, Agent.GEMINI, Agent.PI);

  /**
   * One such call.
   *
   * @param trees as they were when it started
   * @param fileNames those that it mentions, each as its {@link Fingerprint#key}
   */
  record Call(List<Snapshot> trees, boolean background, String subagent, Set<String> fileNames) {
    long startedAt() {
      return trees.getFirst().takenAt();
    }

    /** Whether it names a file that has changed since it started. */
    boolean willFind(Path file) {
      return fileNames.contains(Fingerprint.key(RealPaths.name(file)))
          && trees.stream().anyMatch(tree -> file.startsWith(tree.top()))
          && Stamp.of(file).changedMillis() >= startedAt();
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
          List.copyOf(fileNames));
    }

    static Call fromJson(Json json) {
      return new Call(
          json.get("trees").items().stream().map(Snapshot::fromJson).toList(),
          json.get("background").isTrue(),
          json.string("subagent"),
          json.get("names").items().stream()
              .flatMap(each -> each.text().stream())
              .collect(Collectors.toSet()));
    }
  }

  OpenCalls(TurnState ledger) {
    this(ledger.folder());
  }

  /** Calls that have no id may be alike and run side by side, so each gets a name of its own. */
  void open(ToolCall call, Call started) {
    String suffix = call.id().isEmpty() ? started.startedAt() + Disk.randomName() : "";
    folder.write(name(call, started.subagent()) + suffix, started.toJson());
  }

  /** Of several that are alike, the latest: an earlier one may have been denied. */
  Optional<Call> close(ToolCall call, String subagent) {
    String name = name(call, subagent);
    List<String> names = call.id().isEmpty() ? folder.names(name) : List.of(name);
    Optional<Call> found = names.isEmpty() ? Optional.empty() : take(names.getLast());
    found.ifPresent(_ -> folder.writeContent(ENDED + name, Bytes.EMPTY));
    return found;
  }

  /** A call's end is reported twice where two hooks are registered. */
  boolean hasEnded(ToolCall call, String subagent) {
    return folder.writtenAt(ENDED + name(call, subagent)) != 0;
  }

  /** For a shell call that comes again as an edit, and will end as one: Codex's patches do. */
  void forget(ToolCall call) {
    folder.remove(name(call, ""));
  }

  /** Notes that the agent has gone on to another call. */
  void noteStart(AgentEvent event) {
    if (REPORTS_EVERY_END.contains(event.agent()) && event.subagent().isEmpty()) {
      folder.write(LAST_START, Json.object());
    }
  }

  /** Closes a subagent's calls, or for "" everyone's, and returns those that may have run. */
  List<Call> closeAll(String subagent) {
    List<Call> mayHaveRun = new ArrayList<>();
    for (String name : folder.names(CALL)) {
      boolean live = isLive(name);
      Optional<Call> call =
          read(name).filter(each -> subagent.isEmpty() || each.subagent().equals(subagent));
      call.ifPresent(_ -> folder.remove(name));
      call.filter(_ -> live).ifPresent(mayHaveRun::add);
    }
    return mayHaveRun;
  }

  List<Call> running() {
    return folder.names(CALL).stream()
        .filter(this::isLive)
        .flatMap(name -> read(name).stream())
        .toList();
  }

  private boolean isLive(String name) {
    long started = folder.writtenAt(name);
    return started >= folder.writtenAt(LAST_START)
        && System.currentTimeMillis() - started < LONGEST_CALL.toMillis();
  }

  private Optional<Call> take(String name) {
    Optional<Call> call = read(name);
    folder.remove(name);
    return call;
  }

  private Optional<Call> read(String name) {
    return folder.read(name).map(Call::fromJson);
  }

  private static String name(ToolCall call, String subagent) {
    Object identity =
        switch (call.action()) {
          case ToolCall.RunShell shell -> shell.command();
          case ToolCall.Opaque opaque -> opaque.tool();
          default -> "";
        };
    return CALL + Fingerprint.key(call.id().isEmpty() ? subagent + identity : call.id()) + "-";
  }
}
