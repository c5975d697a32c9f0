package dev.ironlint.guard.config.python;

import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.List;
import java.util.Set;

/** Ruff's settings other than the choice of rules and files. */
final class RuffOptions {
  /**
   * @param rules the codes of the rules that it tunes, with spaces between them
   */
  private record Known(String key, Object standard, Direction direction, String rules) {}

  private static final List<Known> KNOWN =
      List.of(
          new Known("builtins", List.of(), Direction.ALLOWED, "F821"),
          new Known("external", List.of(), Direction.ALLOWED, "RUF100 RUF102"),
          new Known("mccabe.max-complexity", 10, Direction.LIMIT, "C901"),
          new Known("pycodestyle.max-doc-length", Values.NONE, Direction.LIMIT, "W505"),
          new Known("pylint.max-args", 5, Direction.LIMIT, "PLR0913"),
          new Known("pylint.max-positional-args", 5, Direction.LIMIT, "PLR0917"),
          new Known("pylint.max-returns", 6, Direction.LIMIT, "PLR0911"),
          new Known("pylint.max-bool-expr", 5, Direction.LIMIT, "PLR0916"),
          new Known("pylint.max-branches", 12, Direction.LIMIT, "PLR0912"),
          new Known("pylint.max-statements", 50, Direction.LIMIT, "PLR0915"),
          new Known("pylint.max-public-methods", 20, Direction.LIMIT, "PLR0904"),
          new Known("pylint.max-locals", 15, Direction.LIMIT, "PLR0914"),
          new Known("pylint.max-nested-blocks", 5, Direction.LIMIT, "PLR1702"),
          new Known("flake8-errmsg.max-string-length", 0, Direction.LIMIT, "EM101"),
          new Known(
              "flake8-bugbear.extend-immutable-calls",
              List.of(),
              Direction.ALLOWED,
              "B006 B008 RUF009"),
          new Known("pep8-naming.classmethod-decorators", List.of(), Direction.ALLOWED, "N805"));

  private static final String DEFAULT_TARGET = "py310";
  private static final String UNUSED_NAMES = "dummy-variable-rgx";
  private static final Set<String> UNDERSCORE_NAMES =
      Set.of("^(_+|(_+[a-zA-Z0-9_]*[a-zA-Z0-9]+?))$", "^_$", "^_+$", "^$");
  private static final Set<String> OTHER_TABLES =
      Set.of("lint", "format", "analyze", "isort", "per-file-ignores", "extend-per-file-ignores");

  private RuffOptions() {}

  /**
   * @param merged all layers as one table, with the linter's settings at the top
   */
  static void apply(Json merged, Settings settings) {
    for (Known known : KNOWN) {
      settings.option(
          known.key(),
          Values.or(Values.at(merged, known.key()), known.standard()),
          known.direction(),
          known.rules().split(" ", -1));
    }
    Json lineLength =
        Values.or(
            Values.at(merged, "pycodestyle.max-line-length"),
            Values.or(merged.get("line-length"), 88));
    settings.option("line-length", lineLength, Direction.LIMIT, "E501");
    settings.option("target-version", merged.get("target-version"), Direction.FLOOR);
    // As for the whole project, only an older version silences rules.
    Json target = Values.or(merged.get("target-version"), DEFAULT_TARGET);
    merged
        .get("per-file-target-version")
        .members()
        .forEach(
            (files, version) -> {
              if (Direction.FLOOR.weakens(files, target, version)) {
                settings.allow("per-file-target-version", Json.object(files, version));
              }
            });
    settings.option("fix", merged.get("fix"), Direction.LAX_WHEN_TRUE);
    // Ruff's own pattern, and the usual narrower ones, excuse only names that start with "_".
    Json unused =
        UNDERSCORE_NAMES.contains(merged.string(UNUSED_NAMES))
            ? Values.NONE
            : merged.get(UNUSED_NAMES);
    settings.option(UNUSED_NAMES, unused, Direction.ALLOWED);
    merged
        .members()
        .forEach(
            (plugin, table) -> {
              if (!OTHER_TABLES.contains(plugin)) {
                table
                    .members()
                    .forEach((key, value) -> pluginOption(plugin + "." + key, value, settings));
              }
            });
  }

  private static void pluginOption(String name, Json value, Settings settings) {
    String key = name.substring(name.indexOf('.') + 1);
    if (key.startsWith("banned-")) {
      Json banned = value instanceof Json.Obj ? Json.of(value.members().keySet()) : value;
      settings.option(name, banned, Direction.REQUIRED);
    } else if (!settings.options.containsKey(name) && !key.equals("max-line-length")) {
      settings.option(name, value, Direction.BY_NAME);
    }
  }
}
