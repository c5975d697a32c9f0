package dev.ironlint.setup.doctor;

import dev.ironlint.agent.Agent;
import dev.ironlint.agent.HookEvent;
import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Platform;
import dev.ironlint.setup.InstallSite;
import dev.ironlint.setup.Launcher;
import dev.ironlint.setup.agents.Handlers;
import dev.ironlint.setup.agents.Wiring;
import dev.ironlint.setup.settings.JsonText;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * One file through which an agent calls IronLint.
 *
 * @param scope project, user or plugin
 * @param remedy what restores it
 * @param current whether it is just what this version would write
 * @param commands what the agent starts before a tool call
 * @param missedTools the edit tools that reach none of them
 * @param missedEvents the events after a call, at the stop and at a prompt for which it has no
 *     entry
 */
record RegisteredHook(
    String scope,
    Path file,
    String remedy,
    boolean current,
    List<List<String>> commands,
    List<String> missedTools,
    List<String> missedEvents) {

  private static final List<HookEvent> NEEDED =
      List.of(HookEvent.AFTER_CALL, HookEvent.STOP, HookEvent.PROMPT);

  /** The one that `init` makes at a site, if it is there. */
  static Optional<RegisteredHook> at(Wiring wiring) {
    if (!wiring.isMentioned()) {
      return Optional.empty();
    }
    Agent agent = wiring.agent();
    InstallSite site = wiring.site();
    String scope = site.global() ? "user" : "project";
    Path file = site.hookFile(agent);
    String remedy = "Run `" + site.initCommand(agent) + "`.";
    if (!agent.loadsPlugin()) {
      return inSettings(agent, scope, file, remedy)
          .map(
              found ->
                  new RegisteredHook(
                      scope,
                      file,
                      remedy,
                      wiring.isCurrent(),
                      found.commands,
                      found.missedTools,
                      found.missedEvents));
    }
    // What a changed plugin would start cannot be told without running it.
    Path program =
        site.global()
            ? site.invocation().program()
            : Launcher.found(site.invocation()).orElse(Path.of("ironlint"));
    boolean current = wiring.isCurrent();
    List<List<String>> commands =
        current ? List.of(List.of(program.toString(), "hook", agent.id())) : List.of();
    return Optional.of(
        new RegisteredHook(scope, file, remedy, current, commands, List.of(), List.of()));
  }

  /** IronLint's entries in any settings file, taken as they are. */
  static Optional<RegisteredHook> inSettings(Agent agent, String scope, Path file, String remedy) {
    Json hooks = JsonText.of(file, Disk.read(file).orElse(Bytes.EMPTY)).at("hooks");
    Set<List<String>> commands = new LinkedHashSet<>();
    boolean present = false;
    List<String> tools = new ArrayList<>(agent.profile().tools().edits());
    Map<HookEvent, String> names = agent.profile().events();
    List<String> events = new ArrayList<>(NEEDED.stream().map(names::get).toList());
    for (var event : hooks.members().entrySet()) {
      for (Json entry : event.getValue().items()) {
        for (Json handler : Handlers.of(entry)) {
          if (!Handlers.isOurs(handler, agent)) {
            continue;
          }
          present = true;
          events.remove(event.getKey());
          if (event.getKey().equals(names.get(HookEvent.BEFORE_CALL))) {
            tools.removeIf(tool -> selects(entry.string("matcher"), tool));
            if (!Handlers.isLegacy(handler)) {
              commands.add(Handlers.commandLine(handler, agent, Platform.CURRENT));
            }
          }
        }
      }
    }
    return present
        ? Optional.of(
            new RegisteredHook(scope, file, remedy, true, List.copyOf(commands), tools, events))
        : Optional.empty();
  }

  private static boolean selects(String matcher, String tool) {
    if (matcher.matches("[\\w|,]+")) {
      return List.of(matcher.split("[|,]")).contains(tool);
    }
    try {
      return matcher.equals("*") || Pattern.compile(matcher).matcher(tool).find();
    } catch (PatternSyntaxException matchesNothing) {
      return false;
    }
  }
}
