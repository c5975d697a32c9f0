package dev.ironlint.guard.config.eslint;

import dev.ironlint.guard.config.eslint.Layers.Layer;
import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Filter;
import dev.ironlint.guard.config.model.Level;
import dev.ironlint.guard.config.model.Preset;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.module.Evaluator;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An ESLint config: the layers that apply to a file, each laid over those before it. */
record EslintConfig(
    Layers source, List<Preset> effects, List<String> ignoreFiles, List<Filter> filters)
    implements Config {
  private static final Set<String> CHECKED_BY_DEFAULT = Set.of("js", "mjs", "cjs");
  private static final Set<String> HARMLESS_KEYS =
      Set.of(
          "name",
          "files",
          "ignores",
          "basePath",
          "extends",
          "rules",
          "plugins",
          "settings",
          "languageOptions",
          "linterOptions");

  EslintConfig(Layers source, List<Preset> effects, List<String> ignoreFiles) {
    this(source, effects, ignoreFiles, Filter.of(source.ignores));
  }

  @Override
  public Object outcome(String file) {
    return List.of(
        ProjectPaths.extension(file),
        Config.matching(source.inOrder, layer -> layer.applies().test(file)));
  }

  @Override
  public List<String> samples() {
    return source.samples;
  }

  @Override
  public Settings settings(String file) {
    Settings settings = new Settings();
    List<Layer> layers =
        source.inOrder.stream().filter(layer -> layer.applies().test(file)).toList();
    String extension = ProjectPaths.extension(file);
    boolean selected = layers.stream().anyMatch(Layer::selects);
    if (!selected && !EslintReader.SCRIPTS.contains(extension)) {
      settings.excludedBy = "files, which no longer matches it";
      return settings;
    }
    settings.ceiling = rule -> source.maybeOn.contains(rule) ? Level.ERROR : Level.OFF;
    settings.presets.addAll(effects);
    RuleSections.severity("linterOptions.reportUnusedDisableDirectives", Json.of(true), settings);
    source.unknownIgnores.forEach(one -> settings.allow(RuleSections.UNKNOWN_PATTERNS, one));
    settings.option(Layers.ONLY_WARN, Json.of(source.onlyWarns), Direction.LAX_WHEN_TRUE);
    Map<String, Json> plugins = new LinkedHashMap<>();
    for (Layer layer : layers) {
      if (Opaque.is(layer.body())) {
        settings.preset(Preset.of(Opaque.term(layer.body())));
      } else {
        apply(layer.body(), settings);
        plugins.putAll(layer.body().get("plugins").members());
      }
    }
    plugins.forEach((name, code) -> plugin(name, code, settings));
    boolean maybeByPreset = !settings.presets.isEmpty();
    if (selected || maybeByPreset || CHECKED_BY_DEFAULT.contains(extension)) {
      settings.option("files matches it", Json.of(true), Direction.STRICT_WHEN_TRUE);
    }
    return settings;
  }

  static void apply(Json body, Settings settings) {
    RuleSections.spreads(body, settings);
    RuleSections.rules(
        body,
        settings,
        // A severity alone keeps the options that an earlier layer gave.
        (name, rule) ->
            settings.rule(
                name, rule.options().isEmpty() ? rule.with(settings.rule(name).options()) : rule));
    RuleSections.globals("globals", body.get("languageOptions").get("globals"), settings);
    RuleSections.globals("env", body.get("languageOptions").get("env"), settings);
    if (body.has("settings")) {
      settings.option(
          "settings",
          Values.merge(settings.value("settings"), body.get("settings")),
          Direction.BY_NAME);
    }
    Json options = body.get("linterOptions");
    (Opaque.is(options) ? Values.members("linterOptions", options) : options.members())
        .forEach((key, value) -> linterOption(key, value, settings));
    body.members()
        .forEach(
            (key, value) -> {
              if (!HARMLESS_KEYS.contains(key) && !Opaque.isKey(key)) {
                settings.option(key, value, Direction.FIXED);
              }
            });
  }

  private static void linterOption(String key, Json value, Settings settings) {
    String name = "linterOptions." + (Opaque.isKey(key) ? Opaque.term(value) : key);
    if (key.startsWith("report")) {
      RuleSections.severity(name, value, settings);
    } else {
      settings.option(
          name, value, key.equals("noInlineConfig") ? Direction.STRICT_WHEN_TRUE : Direction.FIXED);
    }
  }

  /** A plugin matters while one of its rules is on. Of a local one, each such rule's code does. */
  private static void plugin(String name, Json code, Settings settings) {
    for (String rule : settings.rules.keySet()) {
      if (rule.startsWith(name + "/") && settings.mayBeOn(rule)) {
        if (code instanceof Json.Obj) {
          Json own =
              Evaluator.member(Evaluator.member(code, "rules"), rule.substring(name.length() + 1));
          settings.option("the code of " + rule, own, Direction.KEPT);
        } else {
          settings.option("plugins." + name, code, Direction.KEPT);
        }
      }
    }
  }
}
