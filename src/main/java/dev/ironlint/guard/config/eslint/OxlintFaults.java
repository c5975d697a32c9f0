package dev.ironlint.guard.config.eslint;

import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.Packages;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the names in a config that make oxlint give up, which stops all linting. */
final class OxlintFaults {
  private static final Set<String> SHARED_KEYS =
      Set.of("env", "globals", "jsPlugins", "plugins", "rules");
  private static final Set<String> TOP_KEYS =
      Set.of(
          "$schema",
          "categories",
          "extends",
          "ignorePatterns",
          "options",
          "overrides",
          "settings",
          OxlintConfig.PLUGIN_CODE);
  private static final Set<String> OVERRIDE_KEYS = Set.of("files", "excludeFiles");
  private static final Set<String> CATEGORIES =
      Set.of("correctness", "suspicious", "pedantic", "perf", "style", "restriction", "nursery");

  private final Set<String> faults = new LinkedHashSet<>();

  private OxlintFaults() {}

  /** An unknown rule is a fault only if the project's oxlint is no newer than our table. */
  static Set<String> in(List<Json> layers, ConfigFiles files, String directory) {
    OxlintFaults found = new OxlintFaults();
    List<Json> sections = new ArrayList<>(layers);
    for (Json layer : layers) {
      found.keys("the key ", layer, key -> SHARED_KEYS.contains(key) || TOP_KEYS.contains(key));
      found.keys("the category ", layer.get("categories"), CATEGORIES::contains);
      for (Json override : layer.get("overrides").items()) {
        sections.add(override);
        found.keys(
            "the override key ",
            override,
            key -> SHARED_KEYS.contains(key) || OVERRIDE_KEYS.contains(key));
      }
    }
    boolean foreignRules =
        sections.stream()
            .anyMatch(
                one ->
                    one.has("jsPlugins")
                        || one.members().keySet().stream().anyMatch(Opaque::isKey));
    for (Json section : sections) {
      Values.strings(section.get("plugins")).stream()
          .filter(
              name ->
                  !OxlintRules.PLUGINS.contains(OxlintRules.plugin(name))
                      && isKnownVersion(files, directory))
          .forEach(name -> found.faults.add("the plugin " + name));
      found.keys(
          "the rule ",
          section.get("rules"),
          spelling -> {
            String rule = OxlintRules.canonical(spelling);
            return OxlintRules.TABLE.knows(rule)
                || (foreignRules && !OxlintRules.isBuiltIn(rule))
                || !isKnownVersion(files, directory);
          });
    }
    return found.faults;
  }

  private void keys(String kind, Json object, Predicate<String> valid) {
    object.members().keySet().stream()
        .filter(key -> !Opaque.isKey(key) && !valid.test(key))
        .forEach(key -> faults.add(kind + key));
  }

  private static boolean isKnownVersion(ConfigFiles files, String directory) {
    return ProjectPaths.upFrom(directory).stream()
        .map(
            above ->
                Packages.manifest(files, ProjectPaths.join(above, "node_modules/oxlint"))
                    .get("version"))
        .filter(Json.Str.class::isInstance)
        .findFirst()
        .filter(
            installed ->
                !Direction.FLOOR.weakens("oxlint", installed, Json.of(OxlintRules.VERSION)))
        .isPresent();
  }
}
