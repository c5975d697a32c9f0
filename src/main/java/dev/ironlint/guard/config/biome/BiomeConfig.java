package dev.ironlint.guard.config.biome;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Filter;
import dev.ironlint.guard.config.model.PathPattern;
import dev.ironlint.guard.config.model.Preset;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.model.Signed;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A Biome config: what it extends, itself, and then the overrides that apply to a file. */
final class BiomeConfig implements Config {
  static final List<String> IGNORE_FILES = List.of(".gitignore", ".ignore");

  /** The reader adds a layer with the code of each plugin under this key. */
  static final String PLUGIN_CODE = "the code of";

  private static final List<String> OTHER_TOOLS = List.of("formatter", "assist");
  private static final String ACTIONS = "assist.actions.source";
  private static final int DEFAULT_MAX_SIZE = 1 << 20;

  private record Overriding(List<Signed> includes, Json body) {}

  private final String directory;
  private final List<Json> layers;
  private final List<Overriding> overrides = new ArrayList<>();
  private final List<Filter> filters = new ArrayList<>();
  private final Map<String, List<Signed>> toolIncludes = new HashMap<>();

  BiomeConfig(String directory, List<Json> layers) {
    this.directory = directory;
    this.layers = layers;
    for (Json layer : layers) {
      for (Json body : layer.get("overrides").items()) {
        List<Signed> includes = new ArrayList<>();
        Values.strings(body.get("includes"))
            .forEach(one -> includes.add(Signed.of(directory, one)));
        Values.strings(body.get("include")).forEach(one -> includes.addAll(versionOne(one, false)));
        Values.strings(body.get("ignore")).forEach(one -> includes.addAll(versionOne(one, true)));
        overrides.add(new Overriding(includes, body));
      }
    }
    for (String tool : OTHER_TOOLS) {
      toolIncludes.put(
          tool,
          strings(tool + ".includes").stream().map(one -> Signed.of(directory, one)).toList());
    }
    for (String section : List.of("files", "linter")) {
      filter(section + ".includes", one -> List.of(Signed.of(directory, one)));
      filter(section + ".include", one -> versionOne(one, false));
      for (String pattern : strings(section + ".ignore")) {
        List<Signed> ignored = versionOne(pattern, false);
        String name = '"' + pattern + "\" in " + section + ".ignore";
        filters.add(
            new Filter(name, directory + name, file -> Signed.lastMatchIsPositive(ignored, file)));
      }
    }
  }

  /** In version 1 a pattern matches at any depth, and a directory stands for all in it. */
  private List<Signed> versionOne(String pattern, boolean negated) {
    String floating = (negated ? "!" : "") + (pattern.startsWith("./") ? "" : "**/") + pattern;
    return List.of(Signed.of(directory, floating), Signed.of(directory, floating + "/**"));
  }

  /** The lists of all layers, one after the other. */
  private List<String> strings(String key) {
    return layers.stream()
        .flatMap(layer -> Values.strings(Values.at(layer, key)).stream())
        .toList();
  }

  private void filter(String key, Function<String, List<Signed>> parser) {
    if (layers.stream().anyMatch(layer -> Values.at(layer, key) instanceof Json.Arr)) {
      List<String> texts = strings(key);
      List<Signed> patterns = texts.stream().flatMap(one -> parser.apply(one).stream()).toList();
      String name = key + " " + Values.brief(Json.of(texts));
      filters.add(
          new Filter(name, List.of(key, directory, texts), file -> !includes(patterns, file)));
    }
  }

  /** Here, unlike in an override, a negated pattern also excludes a directory. */
  private static boolean includes(List<Signed> patterns, String file) {
    for (Signed one : patterns.reversed()) {
      if (one.negated() ? one.pattern().covers(file) : one.pattern().matches(file)) {
        return !one.negated();
      }
    }
    return false;
  }

  @Override
  public Object outcome(String file) {
    return List.of(
        language(file),
        Config.matching(OTHER_TOOLS, tool -> covers(tool, file)),
        Config.matching(
            overrides, override -> Signed.lastMatchIsPositive(override.includes(), file)));
  }

  @Override
  public List<Filter> filters() {
    return filters;
  }

  @Override
  public List<String> ignoreFiles() {
    return last(layers, "vcs.enabled", false).isTrue()
            && last(layers, "vcs.useIgnoreFile", false).isTrue()
        ? IGNORE_FILES
        : List.of();
  }

  @Override
  public List<String> samples() {
    List<String> samples = new ArrayList<>();
    overrides.forEach(
        override ->
            override.includes().stream()
                .filter(one -> !one.negated())
                .forEach(one -> samples.addAll(one.pattern().samples())));
    Stream.of("css", "json", "graphql")
        .filter(language -> layers.stream().anyMatch(layer -> layer.has(language)))
        .forEach(
            language ->
                samples.add(ProjectPaths.join(directory, PathPattern.EXAMPLE + "." + language)));
    return samples;
  }

  @Override
  public Settings settings(String file) {
    List<Json> sections = new ArrayList<>(layers);
    overrides.stream()
        .filter(one -> Signed.lastMatchIsPositive(one.includes(), file))
        .forEach(one -> sections.add(one.body()));
    Settings settings = new Settings();
    String language = language(file);
    if (isEnabled(sections, language, "linter", settings)) {
      BiomeRules rules = new BiomeRules();
      sections.forEach(section -> rules.add(section.get("linter")));
      rules.applyTo(
          settings,
          layers.stream().filter(Opaque::is).map(one -> Preset.of(Opaque.term(one))).toList());
    }
    for (String tool : OTHER_TOOLS) {
      settings.option(
          tool + ".enabled",
          Json.of(isEnabled(sections, language, tool, new Settings())),
          Direction.STRICT_WHEN_TRUE);
      settings.option(
          tool + ".includes covers it", Json.of(covers(tool, file)), Direction.STRICT_WHEN_TRUE);
    }
    action("organizeImports", Json.of("on"), settings);
    sections.forEach(
        section ->
            Values.at(section, ACTIONS)
                .members()
                .forEach((name, entry) -> action(name, entry, settings)));
    settings.option(
        "files.maxSize", last(sections, "files.maxSize", DEFAULT_MAX_SIZE), Direction.FLOOR);
    settings.option(
        "javascript.globals",
        Json.of(all(sections, "javascript.globals")),
        Direction.ALLOWED,
        "correctness/noUndeclaredVariables");
    settings.option("plugins", Json.of(all(sections, "plugins")), Direction.REQUIRED);
    for (Json layer : layers) {
      layer
          .get(PLUGIN_CODE)
          .members()
          .forEach((name, code) -> settings.option(PLUGIN_CODE + " " + name, code, Direction.KEPT));
    }
    return settings;
  }

  private boolean covers(String tool, String file) {
    List<Signed> patterns = toolIncludes.get(tool);
    return patterns == null || patterns.isEmpty() || includes(patterns, file);
  }

  private static void action(String name, Json entry, Settings settings) {
    boolean on = entry.isTrue() || entry.text().orElse(entry.string("level")).equals("on");
    settings.option(ACTIONS + "." + name, Json.of(on), Direction.STRICT_WHEN_TRUE);
  }

  /** Within a section the switch for a language beats the general one. */
  private static boolean isEnabled(
      List<Json> sections, String language, String tool, Settings settings) {
    boolean enabled = true;
    for (Json section : sections) {
      for (String key : List.of(tool + ".enabled", language + "." + tool + ".enabled")) {
        if (Values.at(section, key) instanceof Json.Bool(boolean value)) {
          enabled = value;
          settings.causes.put(key, Json.of(value));
        }
      }
    }
    return enabled;
  }

  private static Json last(List<Json> sections, String key, Object otherwise) {
    return sections.stream()
        .map(section -> Values.at(section, key))
        .reduce(Json.of(otherwise), (earlier, later) -> Values.or(later, earlier));
  }

  private static List<Json> all(List<Json> sections, String key) {
    return sections.stream().flatMap(section -> Values.at(section, key).items().stream()).toList();
  }

  private static String language(String file) {
    return switch (ProjectPaths.extension(file)) {
      case "json", "jsonc" -> "json";
      case "css" -> "css";
      case "graphql", "gql" -> "graphql";
      default -> "javascript";
    };
  }
}
