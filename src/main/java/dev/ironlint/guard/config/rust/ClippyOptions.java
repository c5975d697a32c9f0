package dev.ironlint.guard.config.rust;

import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.json.Json;
import java.util.List;
import java.util.Map;

/** The settings of clippy.toml. */
final class ClippyOptions {
  static final String MSRV = "msrv";

  /** The limits, with their defaults. */
  private static final Map<String, Integer> LIMITS =
      Map.ofEntries(
          Map.entry("array-size-threshold", 16384),
          Map.entry("cognitive-complexity-threshold", 25),
          Map.entry("enum-variant-name-threshold", 3),
          Map.entry("enum-variant-size-threshold", 200),
          Map.entry("future-size-threshold", 16384),
          Map.entry("large-error-threshold", 128),
          Map.entry("max-fn-params-bools", 3),
          Map.entry("max-struct-bools", 3),
          Map.entry("max-trait-bounds", 3),
          Map.entry("pass-by-value-size-limit", 256),
          Map.entry("single-char-binding-names-threshold", 4),
          Map.entry("stack-size-threshold", 512000),
          Map.entry("struct-field-name-threshold", 3),
          Map.entry("too-large-for-stack", 200),
          Map.entry("too-many-arguments-threshold", 7),
          Map.entry("too-many-lines-threshold", 100),
          Map.entry("type-complexity-threshold", 250));

  private ClippyOptions() {}

  static void apply(Json table, Settings settings) {
    LIMITS.forEach((name, standard) -> settings.option(name, Json.of(standard), Direction.LIMIT));
    settings.option("avoid-breaking-exported-api", Json.of(true), Direction.LAX_WHEN_TRUE);
    table.members().forEach((key, value) -> option(key.replace('_', '-'), value, settings));
  }

  private static void option(String name, Json value, Settings settings) {
    if (name.startsWith("disallowed-")) {
      List<String> paths =
          value.items().stream().map(item -> item.text().orElse(item.string("path"))).toList();
      settings.option(name, Json.of(paths), Direction.REQUIRED);
      return;
    }
    Direction direction =
        switch (name) {
          case MSRV -> Direction.FLOOR;
          case "doc-valid-idents" -> Direction.ALLOWED;
          case "avoid-breaking-exported-api" -> Direction.LAX_WHEN_TRUE;
          default ->
              name.startsWith("check-")
                  ? Direction.STRICT_WHEN_TRUE
                  : value instanceof Json.Num ? Direction.LIMIT : Direction.BY_NAME;
        };
    settings.option(name, value, direction);
  }
}
