package dev.ironlint.guard.config.eslint;

import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Spells the settings of an .eslintrc object as a flat config would. */
final class EslintrcSettings {
  private EslintrcSettings() {}

  /** Without what it extends and its overrides. Spreads keep their place. */
  static Json flat(Json config) {
    Map<String, Json> body = new LinkedHashMap<>(config.members());
    body.keySet().removeIf(key -> !Opaque.isKey(key) && !key.matches("rules|settings|processor"));
    body.computeIfPresent("rules", (_, rules) -> inLowerCase(rules));
    body.put(
        "languageOptions",
        Json.object(
            "globals",
            Values.members("globals", config.get("globals")),
            "env",
            Values.members("env", config.get("env"))));
    Map<String, Json> options = new LinkedHashMap<>(config.members());
    options.keySet().retainAll(Set.of("noInlineConfig", "reportUnusedDisableDirectives"));
    body.put("linterOptions", new Json.Obj(options));
    return new Json.Obj(body);
  }

  /** This format takes a severity in any case. */
  private static Json inLowerCase(Json rules) {
    Map<String, Json> lower = new LinkedHashMap<>(Values.members("rules", rules));
    lower.replaceAll(
        (_, entry) -> {
          List<Json> parts = new ArrayList<>(Values.list(entry));
          if (parts.isEmpty()
              || !(parts.getFirst() instanceof Json.Str(String severity))
              || Opaque.isKey(severity)) {
            return entry;
          }
          parts.set(0, Json.of(severity.toLowerCase(Locale.ROOT)));
          return new Json.Arr(parts);
        });
    return new Json.Obj(lower);
  }
}
