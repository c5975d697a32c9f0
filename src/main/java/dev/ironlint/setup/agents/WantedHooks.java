package dev.ironlint.setup.agents;

import dev.ironlint.agent.Agent;
import dev.ironlint.agent.HookEvent;
import dev.ironlint.agent.HookFormat;
import dev.ironlint.agent.Quirk;
import dev.ironlint.agent.ToolNames;
import dev.ironlint.json.Json;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.Platform;
import dev.ironlint.setup.Launcher;
import dev.ironlint.trust.InstallMark;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The entries that register IronLint with an agent, by event. The edit tools have an entry of their
 * own that fails closed; the others fail open, so that the shell stays usable for a repair.
 */
final class WantedHooks {
  private static final String BROKEN =
      "IronLint could not run, so nothing was checked. Reinstall it, then run: ironlint doctor";

  private static final Set<HookEvent> AFTER_THE_DEED =
      Set.of(
          HookEvent.AFTER_CALL,
          HookEvent.AFTER_FAILED_CALL,
          HookEvent.STOP,
          HookEvent.SUBAGENT_STOP);

  private final Agent agent;
  private final HookFormat format;
  private final Invocation invocation;
  private final boolean personal;

  /** Only a personal file, which no team shares, gets the program's absolute path. */
  WantedHooks(Agent agent, Invocation invocation, boolean personal) {
    this.agent = agent;
    this.format = Objects.requireNonNull(agent.profile().format());
    this.invocation = invocation;
    this.personal = personal;
  }

  Json byEvent() {
    Map<String, Json> entries = new LinkedHashMap<>();
    new EnumMap<>(agent.profile().events())
        .forEach((event, name) -> entries.put(name, new Json.Arr(entries(event))));
    return new Json.Obj(entries);
  }

  private List<Json> entries(HookEvent event) {
    ToolNames tools = agent.profile().tools();
    return switch (event) {
      case BEFORE_CALL ->
          List.of(
              entry(event, String.join("|", tools.allEdits()), true),
              entry(event, allBut(tools.allEdits(), tools.unwatched()), false));
      case AFTER_CALL, AFTER_FAILED_CALL ->
          List.of(entry(event, allBut(List.of(), tools.unwatched()), false));
      default -> List.of(entry(event, null, false));
    };
  }

  private String allBut(List<String> some, List<String> others) {
    List<String> names = Stream.concat(some.stream(), others.stream()).toList();
    return agent.has(Quirk.NO_LOOKAHEAD)
        ? Matchers.allButWithoutLookahead(names)
        : Matchers.allBut(names);
  }

  private Json entry(HookEvent event, @Nullable String matcher, boolean gatesEdits) {
    String command = (personal ? "" : search()) + call(event, gatesEdits);
    boolean forWindows = !personal || Platform.CURRENT == Platform.WINDOWS;
    return format.entry(new HookFormat.Hook(event, matcher, command, gatesEdits, forWindows));
  }

  /** Finds the program, and lets the call go on in the clone of someone who does not have it. */
  private String search() {
    String start =
        Optional.ofNullable(agent.profile().startVariable())
            .map(name -> "\"${" + name + ":-.}\"")
            .orElse(".");
    return Launcher.SEARCH
        + "; command -v ironlint >/dev/null || { "
        + InstallMark.isAbsentIn(start)
        + " && "
        + format.notice(InstallMark.NOTICE)
        + " && exit; }; ";
  }

  private String call(HookEvent event, boolean gatesEdits) {
    String program = personal ? Launcher.quoted(invocation.program()) : "ironlint";
    String call = program + " hook " + agent.id();
    // A model that read the warning in the command line would take it to be true.
    boolean modelReadsIt =
        agent.has(Quirk.SHOWS_COMMAND_TO_MODEL) && AFTER_THE_DEED.contains(event);
    Optional<String> warning = modelReadsIt ? Optional.empty() : format.warning(BROKEN);
    if (gatesEdits && agent.has(Quirk.RUNS_CALL_ON_FAILURE)) {
      return call + " || { [ $? = 2 ] || echo '" + BROKEN + "' >&2; exit 2; }";
    }
    if (gatesEdits || warning.isEmpty()) {
      return "exec " + call;
    }
    // Where a crash would block too, the shell stays to turn it into a warning.
    return agent.has(Quirk.BLOCKS_ON_FAILURE)
        ? call + " || { [ $? = 2 ] && exit 2; " + warning.get() + "; }"
        : "command -v " + program + " >/dev/null && exec " + call + "; " + warning.get();
  }
}
