package dev.ironlint.guard.config.eslint;

import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Preset;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** The sections that oxlint's config has taken over from ESLint's. */
final class RuleSections {
  /** Where the patterns go that cannot be worked out: a new one could cover any file. */
  static final String UNKNOWN_PATTERNS = "patterns that cannot be worked out";

  /** The names that JavaScript itself defines hide no mistake. */
  private static final Pattern LANGUAGE_EDITION = Pattern.compile("env\\.(es\\d+|builtin)");

  /** A set from the package "globals" is the environment of the same name. */
  private static final String GLOBALS_PACKAGE = "globals.import(\"globals\").";

  private RuleSections() {}

  /** Fails now, while the file at fault is known, for a bad entry under {@code rules}. */
  static void validate(Json layer) {
    Values.members("rules", layer.get("rules")).forEach(Rule::parse);
  }

  /** Goes through {@code rules} in order; a spread that cannot be worked out is a preset. */
  static void rules(Json layer, Settings settings, BiConsumer<String, Rule> setter) {
    Values.members("rules", layer.get("rules"))
        .forEach(
            (name, entry) -> {
              if (Opaque.isKey(name)) {
                settings.presets.add(Preset.of(Opaque.term(entry)));
              } else {
                setter.accept(name, Rule.parse(name, entry));
              }
            });
  }

  /**
   * Adds the presets that are spread into a layer. A key after the spread replaces the preset's own
   * whole, so that makes it another preset.
   */
  static void spreads(Json layer, Settings settings) {
    List<String> keys = List.copyOf(layer.members().keySet());
    for (int i = 0; i < keys.size(); i++) {
      if (Opaque.isKey(keys.get(i))) {
        StringBuilder term = new StringBuilder(Opaque.term(layer.get(keys.get(i))));
        for (String key : List.of("rules", "extends", "overrides", "categories")) {
          int position = keys.indexOf(key);
          term.append(
              position > i ? " without its " + key : position >= 0 ? " over our " + key : "");
        }
        settings.presets.add(Preset.of(term.toString()));
      }
    }
  }

  /** Each declared global, or set of them, is a name that no-undef lets through. */
  static void globals(String section, Json globals, Settings settings) {
    (Opaque.is(globals) ? Values.members(section, globals) : globals.members())
        .forEach(
            (key, value) -> {
              String term = section + "." + (Opaque.isKey(key) ? Opaque.term(value) : key);
              String name = term.replace(GLOBALS_PACKAGE, "env.");
              settings.spellings.put(name, term.replace(GLOBALS_PACKAGE, "globals."));
              if (LANGUAGE_EDITION.matcher(name).matches()) {
                return;
              }
              String access = value.text().orElse(String.valueOf(value.isTrue()));
              boolean declared =
                  section.equals("env") ? !access.equals("false") : !access.equals("off");
              settings.option(name, Json.of(declared), Direction.LAX_WHEN_TRUE, "no-undef");
              if (section.equals("globals")) {
                Json writable = Json.of(access.matches("true|write?able"));
                settings.option(
                    name + " is writable", writable, Direction.LAX_WHEN_TRUE, "no-global-assign");
              }
            });
  }

  /** Sets an option that holds a severity, such as {@code reportUnusedDisableDirectives}. */
  static void severity(String name, Json value, Settings settings) {
    Json word = value instanceof Json.Bool(boolean on) ? Json.of(on ? "warn" : "off") : value;
    settings.option(name, word, Direction.SEVERITY);
  }

  static List<Json> unknown(Json patterns) {
    return Values.flattened(Values.list(patterns)).stream()
        .filter(pattern -> Opaque.is(pattern) || pattern.text().orElse("").contains("!("))
        .toList();
  }
}
