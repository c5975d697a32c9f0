package dev.ironlint.guard.config.biome;

import dev.ironlint.guard.config.model.Level;
import dev.ironlint.guard.config.model.Preset;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.RuleTable;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Gathers the {@code linter} sections that apply to a file, and works out each rule from them. */
final class BiomeRules {
  /** Each rule is tagged with its default severity, then "recommended" and its domains. */
  private static final RuleTable TABLE = RuleTable.load("biome");

  private static final RuleTable RENAMES = RuleTable.load("biome-renames");
  private static final String RECOMMENDED = "recommended";
  private static final Set<String> PRESET_KEYS = Set.of(RECOMMENDED, "preset", "all");
  private static final Set<String> LEVELS = Set.of("off", "on", "info", "warn", "error");

  /** By group; the key "" holds for all groups. A value is a preset or a level. */
  private final Map<String, String> presets = new TreeMap<>(Map.of("", RECOMMENDED));

  private final Map<String, String> domains = new TreeMap<>();
  private final Map<String, Json> named = new LinkedHashMap<>();

  static void validate(Json config) {
    new BiomeRules().add(config.get("linter"));
    config
        .get("overrides")
        .items()
        .forEach(override -> new BiomeRules().add(override.get("linter")));
  }

  void add(Json linter) {
    linter
        .get("domains")
        .members()
        .forEach((name, value) -> domains.put(name, value.text().orElse("")));
    Json rules = linter.get("rules");
    preset("", rules);
    Values.members("linter.rules", rules)
        .forEach(
            (group, value) -> {
              if (!PRESET_KEYS.contains(group)) {
                group(group, value);
              }
            });
  }

  private void group(String group, Json value) {
    if (value instanceof Json.Str) {
      named.keySet().removeIf(rule -> rule.startsWith(group + "/"));
      presets.put(group, level(group, value));
      return;
    }
    preset(group, value);
    value
        .members()
        .forEach(
            (name, entry) -> {
              if (!PRESET_KEYS.contains(name) && !(entry instanceof Json.Null)) {
                level(name, entry);
                named.put(currentName(group, name), entry);
              }
            });
  }

  /** Rules move between groups, above all out of the nursery, and a few have been renamed. */
  private static String currentName(String group, String name) {
    if (TABLE.knows(group + "/" + name)) {
      return group + "/" + name;
    }
    String ending = "/" + RENAMES.tags(name).stream().findFirst().orElse(name);
    return TABLE.tagsByRule().keySet().stream()
        .filter(rule -> rule.endsWith(ending))
        .findFirst()
        .orElse(group + "/" + name);
  }

  private void preset(String group, Json section) {
    if (section.has("preset")) {
      presets.put(group, section.string("preset"));
    } else if (section.get("all").isTrue()) {
      presets.put(group, "all");
    } else if (section.has(RECOMMENDED)) {
      presets.put(group, section.get(RECOMMENDED).isTrue() ? RECOMMENDED : "none");
    } else if (section.has("all")) {
      // In Biome 1, `all: false` also turns the recommended rules off.
      presets.put(group, "none");
    }
  }

  private static String level(String name, Json entry) {
    String level = entry.text().orElse(entry.string("level"));
    if (!LEVELS.contains(level)) {
      throw new BrokenConfig(Opaque.term(entry) + " is no level for " + name);
    }
    return level;
  }

  /** Presets that cannot be read come between what holds by default and what is spelled out. */
  void applyTo(Settings settings, List<Preset> unknown) {
    TABLE
        .tagsByRule()
        .forEach(
            (rule, tags) ->
                implied(rule, tags).ifPresent(level -> settings.rule(rule, rule(rule, level))));
    settings.presets.addAll(unknown);
    named.forEach(
        (rule, entry) ->
            settings.rule(
                rule, rule(rule, level(rule, entry)).with(Values.list(entry.get("options")))));
    presets.forEach(
        (group, value) ->
            settings.causes.put(
                group.isEmpty() ? "linter.rules.preset" : "linter.rules." + group,
                Opaque.of(value)));
    domains.forEach(
        (name, value) -> settings.causes.put("linter.domains." + name, Opaque.of(value)));
    // A dependency in package.json switches a domain on, and a newer Biome has more rules.
    settings.ceiling =
        rule ->
            !TABLE.knows(rule)
                ? Level.ERROR
                : TABLE.tags(rule).contains("by-dependency") && !preset(rule).equals("none")
                    ? defaultLevel(rule)
                    : Level.OFF;
  }

  private String preset(String rule) {
    return presets.getOrDefault(
        ProjectPaths.directory(rule), presets.getOrDefault("", RECOMMENDED));
  }

  /** The level of a rule that is not named; empty if nothing here turns it on or off. */
  private Optional<String> implied(String rule, List<String> tags) {
    String preset = preset(rule);
    if (LEVELS.contains(preset)) {
      return Optional.of(preset);
    }
    boolean stable = !rule.startsWith("nursery/");
    List<String> choices = tags.stream().map(domains::get).filter(Objects::nonNull).toList();
    if (choices.contains("all")
        || (choices.contains(RECOMMENDED) && tags.contains("by-dependency"))) {
      return Optional.of("on").filter(_ -> stable);
    }
    if (choices.contains("none")) {
      return Optional.of("off");
    }
    boolean on = preset.equals("all") || (preset.equals(RECOMMENDED) && tags.contains(RECOMMENDED));
    return Optional.of("on").filter(_ -> on && (stable || presets.containsKey("nursery")));
  }

  private static Rule rule(String name, String level) {
    return Rule.at(
        level.equals("on") ? defaultLevel(name) : Level.valueOf(level.toUpperCase(Locale.ROOT)));
  }

  private static Level defaultLevel(String rule) {
    return TABLE.knows(rule)
        ? Level.valueOf(TABLE.tags(rule).getFirst().toUpperCase(Locale.ROOT))
        : Level.WARN;
  }
}
