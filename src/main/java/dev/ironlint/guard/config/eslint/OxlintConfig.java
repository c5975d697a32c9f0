package dev.ironlint.guard.config.eslint;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Filter;
import dev.ironlint.guard.config.model.Level;
import dev.ironlint.guard.config.model.PathPattern;
import dev.ironlint.guard.config.model.Preset;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** An oxlint config: categories first, then named rules, then overrides, each in layer order. */
final class OxlintConfig implements Config {
  /** The reader adds the code of each local plugin to its layer, under this key. */
  static final String PLUGIN_CODE = "the code of";

  private static final List<String> DEFAULT_PLUGINS = List.of("unicorn", "typescript", "oxc");

  private record Overriding(List<PathPattern> patterns, List<PathPattern> excluded, Json body)
      implements Section {
    @Override
    public boolean applies(String file) {
      return isUnknown() || (PathPattern.any(patterns, file) && !PathPattern.any(excluded, file));
    }

    boolean isUnknown() {
      return Opaque.is(body);
    }
  }

  private final List<Json> layers;
  private final List<Preset> effects;
  private final List<Overriding> overrides = new ArrayList<>();
  private final List<Filter> filters;
  private final Json own;
  private final Set<String> faults;

  OxlintConfig(String directory, List<Json> layers, List<Preset> effects, Set<String> faults) {
    this.faults = faults;
    this.layers = layers;
    this.effects = effects;
    own = layers.getLast();
    for (Json layer : layers) {
      for (Json body : Values.list(layer.get("overrides"))) {
        boolean readable =
            body.members().keySet().stream().noneMatch(Opaque::isKey)
                && Stream.of("files", "excludeFiles")
                    .allMatch(key -> RuleSections.unknown(body.get(key)).isEmpty());
        overrides.add(
            new Overriding(
                patterns(directory, body.get("files")),
                patterns(directory, body.get("excludeFiles")),
                readable ? body : Opaque.of(Opaque.term(body))));
      }
    }
    filters =
        Filter.of(
            Values.strings(own.get("ignorePatterns")).stream()
                .flatMap(line -> Filter.Line.of("ignorePatterns", directory, line).expanded())
                .toList());
  }

  @Override
  public List<? extends Section> sections() {
    return overrides;
  }

  @Override
  public List<Filter> filters() {
    return filters;
  }

  @Override
  public List<String> ignoreFiles() {
    return OxlintReader.IGNORE_FILES;
  }

  @Override
  public Settings settings(String file) {
    Settings settings = new Settings();
    List<Overriding> applied =
        overrides.stream().filter(override -> override.applies(file)).toList();
    Set<String> plugins = new TreeSet<>(Set.of(OxlintRules.CORE));
    layers.forEach(
        layer -> addPlugins(Values.or(layer.get("plugins"), DEFAULT_PLUGINS), plugins, settings));
    categories(withOverrides(plugins, applied), settings);
    settings.faults.addAll(faults);
    settings.presets.addAll(effects);
    for (Json layer : layers) {
      RuleSections.spreads(layer, settings);
      rules(layer, plugins, settings);
      options(layer, settings);
    }
    environment(own, settings);
    settings.option("settings", own.get("settings"), Direction.BY_NAME);
    RuleSections.unknown(own.get("ignorePatterns"))
        .forEach(one -> settings.allow(RuleSections.UNKNOWN_PATTERNS, one));
    for (Overriding override : applied) {
      if (override.isUnknown()) {
        settings.presets.add(Preset.of(Opaque.term(override.body())));
      }
      addPlugins(override.body().get("plugins"), plugins, settings);
      rules(override.body(), plugins, settings);
      environment(override.body(), settings);
    }
    settings.causes.put("plugins", Json.of(plugins));
    return settings;
  }

  /** Categories reach a plugin that an override adds, unless it repeats all the others too. */
  private static Set<String> withOverrides(Set<String> plugins, List<Overriding> applied) {
    Set<String> reached = new HashSet<>(plugins);
    for (Overriding override : applied) {
      Set<String> own = new HashSet<>(Set.of(OxlintRules.CORE));
      addPlugins(override.body().get("plugins"), own, new Settings());
      if (!own.containsAll(reached)) {
        reached.addAll(own);
      }
    }
    return reached;
  }

  private static void addPlugins(Json list, Set<String> plugins, Settings settings) {
    Values.strings(list).forEach(name -> plugins.add(OxlintRules.plugin(name)));
    RuleSections.unknown(list).forEach(one -> settings.presets.add(Preset.of(Opaque.term(one))));
  }

  private void categories(Set<String> plugins, Settings settings) {
    Map<String, Rule> levels = new HashMap<>(Map.of("correctness", Rule.at(Level.WARN)));
    List<Preset> unknown = new ArrayList<>();
    for (Json layer : layers) {
      Values.members("categories", layer.get("categories"))
          .forEach(
              (name, level) -> {
                if (Opaque.isKey(name)) {
                  unknown.add(Preset.of(Opaque.term(level)));
                } else {
                  levels.put(name, Rule.parse(name, level));
                }
              });
    }
    levels.forEach(
        (name, rule) -> settings.causes.put("categories." + name, Opaque.of(rule.shown())));
    OxlintRules.TABLE
        .tagsByRule()
        .forEach(
            (name, tags) -> {
              Rule rule = levels.getOrDefault(tags.getFirst(), Rule.OFF);
              if (rule.mayBeOn() && plugins.contains(tags.get(1))) {
                settings.rule(name, rule);
              }
            });
    settings.presets.addAll(unknown);
    // A rule that is newer than our table could be in any category.
    Level highest =
        levels.values().stream()
            .map(rule -> Objects.requireNonNullElse(rule.level(), Level.ERROR))
            .reduce(Level.OFF, (a, b) -> a.below(b) ? b : a);
    settings.ceiling =
        rule ->
            !OxlintRules.TABLE.knows(rule) && plugins.contains(OxlintRules.pluginOf(rule))
                ? highest
                : Level.OFF;
  }

  /** A rule of a plugin that is not enabled does nothing, but a preset may enable any plugin. */
  private void rules(Json layer, Set<String> plugins, Settings settings) {
    RuleSections.rules(
        layer,
        settings,
        (spelling, rule) -> {
          String name = OxlintRules.canonical(spelling);
          boolean runs =
              !OxlintRules.isBuiltIn(name)
                  || plugins.contains(OxlintRules.pluginOf(name))
                  || !settings.presets.isEmpty();
          if (runs || !rule.mayBeOn()) {
            settings.rule(name, rule);
          }
        });
    List<Json> jsPlugins = new ArrayList<>(settings.value("jsPlugins").items());
    jsPlugins.addAll(Values.list(layer.get("jsPlugins")));
    settings.option("jsPlugins", new Json.Arr(jsPlugins), Direction.REQUIRED);
  }

  private static void environment(Json section, Settings settings) {
    RuleSections.globals("env", section.get("env"), settings);
    RuleSections.globals("globals", section.get("globals"), settings);
  }

  private static void options(Json layer, Settings settings) {
    if (!settings.options.containsKey("options.respectEslintDisableDirectives")) {
      settings.option(
          "options.respectEslintDisableDirectives", Json.of(true), Direction.LAX_WHEN_TRUE);
    }
    Json options = layer.get("options");
    (Opaque.is(options) ? Values.members("options", options) : options.members())
        .forEach((key, value) -> option(key, value, settings));
    layer
        .get(PLUGIN_CODE)
        .members()
        .forEach((file, code) -> settings.option(PLUGIN_CODE + " " + file, code, Direction.KEPT));
  }

  private static void option(String key, Json value, Settings settings) {
    String name = "options." + (Opaque.isKey(key) ? Opaque.term(value) : key);
    switch (key) {
      case "denyWarnings", "typeAware", "typeCheck" ->
          settings.option(name, value, Direction.STRICT_WHEN_TRUE);
      case "maxWarnings" -> settings.option(name, value, Direction.LIMIT);
      case "respectEslintDisableDirectives" ->
          settings.option(name, value, Direction.LAX_WHEN_TRUE);
      case "reportUnusedDisableDirectives" -> RuleSections.severity(name, value, settings);
      default -> settings.option(name, value, Direction.FIXED);
    }
  }

  private static List<PathPattern> patterns(String directory, Json list) {
    return Values.strings(list).stream().map(one -> PathPattern.floating(directory, one)).toList();
  }
}
