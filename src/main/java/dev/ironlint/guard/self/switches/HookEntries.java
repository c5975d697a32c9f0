package dev.ironlint.guard.self.switches;

import dev.ironlint.agent.Agent;
import dev.ironlint.agent.Quirk;
import dev.ironlint.json.Json;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The `hooks` member of an agent's settings: IronLint's entries, and siblings that void them. */
final class HookEntries {
  private static final List<String> COMMAND_KEYS =
      List.of("command", "args", "bash", "powershell", "exec");

  /** For each type of handler, the member that it cannot do without. */
  private static final Map<String, String> REQUIRED =
      Map.of(
          "command",
          "command",
          "http",
          "url",
          "prompt",
          "prompt",
          "agent",
          "prompt",
          "mcp_tool",
          "tool");

  private HookEntries() {}

  static void read(Agent agent, Path file, Json hooks, Registration registration) {
    boolean strict = agent.has(Quirk.DISCARDS_ODD_FILE);
    boolean positional = agent.has(Quirk.APPROVES_BY_POSITION);
    Set<String> ours = new HashSet<>();
    hooks
        .members()
        .forEach(
            (event, groups) -> {
              if (addOurs(event, groups.items(), positional, registration)) {
                ours.add(event);
              }
            });
    hooks
        .members()
        .forEach(
            (event, groups) -> {
              boolean voids =
                  strict
                      ? !ours.isEmpty() && !event.equals("state")
                      : agent.has(Quirk.DISCARDS_ODD_EVENT) && ours.contains(event);
              if (voids && !isList(groups, group -> isWellFormedGroup(group, strict))) {
                registration.ignored(
                    file,
                    "a malformed "
                        + event
                        + " entry makes the agent drop IronLint's hooks with it");
              }
            });
  }

  static boolean isOurs(Json handler) {
    return COMMAND_KEYS.stream().anyMatch(key -> Documents.mentionsUs(handler.get(key)));
  }

  private static boolean addOurs(
      String event, List<Json> groups, boolean positional, Registration registration) {
    boolean found = false;
    for (int index = 0; index < groups.size(); index++) {
      Json group = groups.get(index);
      // Copilot lists its handlers without groups.
      List<Json> handlers = group.has("hooks") ? group.get("hooks").items() : List.of(group);
      for (int place = 0; place < handlers.size(); place++) {
        if (isOurs(handlers.get(place))) {
          String entry =
              event
                  + " "
                  + Documents.canonical(group.get("matcher"))
                  + " "
                  + group.has("hooks")
                  + Documents.canonical(handlers.get(place));
          registration.support(entry, "IronLint's " + event + " hook");
          if (positional) {
            registration.support(
                entry + " at " + index + ":" + place,
                "the position of IronLint's "
                    + event
                    + " hook, which Codex's approval rests on (add other hooks after it)");
          }
          found = true;
        }
      }
    }
    return found;
  }

  private static boolean isWellFormedGroup(Json group, boolean strict) {
    return isAbsentOr(group, "matcher", Json.Str.class)
        && isList(group.get("hooks"), handler -> isWellFormedHandler(handler, strict));
  }

  private static boolean isWellFormedHandler(Json handler, boolean strict) {
    String type = handler.string("type");
    String required = REQUIRED.get(type);
    return required != null
        && !(strict && type.equals("http"))
        && handler.get(required) instanceof Json.Str
        && isAbsentOr(handler, "async", Json.Bool.class)
        && isAbsentOr(handler, "statusMessage", Json.Str.class)
        && isAbsentOr(handler, "if", Json.Str.class)
        && (!handler.has("args") || isList(handler.get("args"), Json.Str.class::isInstance))
        && (!handler.members().containsKey("timeout") || isTimeout(handler.get("timeout"), strict));
  }

  private static boolean isTimeout(Json value, boolean whole) {
    return value instanceof Json.Num(String spelling)
        && Double.parseDouble(spelling) > 0
        && (!whole || spelling.matches("[0-9]+"));
  }

  private static boolean isAbsentOr(Json object, String name, Class<? extends Json> type) {
    return !object.members().containsKey(name) || type.isInstance(object.get(name));
  }

  private static boolean isList(Json value, Predicate<Json> each) {
    return value instanceof Json.Arr(var items) && items.stream().allMatch(each);
  }
}
