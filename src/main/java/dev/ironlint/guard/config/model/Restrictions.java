package dev.ironlint.guard.config.model;

import dev.ironlint.guard.config.model.RuleOptions.Effect;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Judges the options of a rule such as no-restricted-imports, which list what it bans. */
final class Restrictions {
  private Restrictions() {}

  static boolean areOptionsOf(String rule) {
    return rule.startsWith("no-restricted-")
        || rule.startsWith("noRestricted")
        || rule.equals("id-denylist");
  }

  /** Every ban must stay, and none may gain an exception. */
  static Effect effect(List<Json> before, List<Json> after) {
    Map<Json, Json> remaining = bans(after);
    return Effect.worst(
        bans(before).entrySet().stream()
            .map(
                old -> {
                  Json now = remaining.get(old.getKey());
                  return now == null ? Effect.LOOSER : RuleOptions.effect("", old.getValue(), now);
                }));
  }

  /** What is banned, each with the details of its ban. */
  private static Map<Json, Json> bans(List<Json> options) {
    Map<Json, Json> bans = new LinkedHashMap<>();
    for (Json option : options) {
      Map<String, Json> details = new LinkedHashMap<>(option.members());
      for (String list : List.of("paths", "patterns", "globals", "deniedGlobals", "types")) {
        Json inner = Objects.requireNonNullElse(details.remove(list), Values.NONE);
        bans.putAll(bans(inner instanceof Json.Obj ? List.of() : Values.list(inner)));
        inner
            .members()
            .forEach((name, ban) -> bans.put(Json.of(name), new Json.Obj(ban.members())));
      }
      List<Json> names = new ArrayList<>(option instanceof Json.Obj ? List.of() : List.of(option));
      for (String key : List.of("name", "selector", "group", "regex")) {
        names.addAll(Values.list(Objects.requireNonNullElse(details.remove(key), Values.NONE)));
      }
      if (names.isEmpty() && !details.isEmpty()) {
        details.remove("message");
        names.add(new Json.Obj(details));
      }
      names.forEach(name -> bans.put(name, new Json.Obj(details)));
    }
    return bans;
  }
}
