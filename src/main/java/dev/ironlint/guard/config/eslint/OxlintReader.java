package dev.ironlint.guard.config.eslint;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.module.Modules;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.linter.spec.OxlintLinks;
import dev.ironlint.linter.spec.Specs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Reads oxlint's configs. oxlint finds four names; oxlint-guard passes four more on the command
 * line. Either may be how a project runs it, so there is a reader for each list.
 */
public final class OxlintReader extends Reader {
  public static final List<String> OWN_NAMES = Specs.configNames("oxlint");
  public static final List<String> ALL_NAMES =
      Stream.concat(
              Specs.configNames("oxlint-guard").stream().filter(name -> !OWN_NAMES.contains(name)),
              OWN_NAMES.stream())
          .toList();
  static final List<String> IGNORE_FILES = List.of(".gitignore", ".eslintignore");

  private final boolean vetoesFirstConfig;

  /**
   * @param vetoesFirstConfig whether a project's first config, too, must turn no rule off
   */
  public OxlintReader(List<String> configNames, boolean vetoesFirstConfig) {
    super(
        "oxlint",
        configNames,
        words("ts js tsx jsx mts cts mjs cjs vue svelte astro"),
        IGNORE_FILES,
        Trait.INHERITS);
    this.vetoesFirstConfig = vetoesFirstConfig;
  }

  @Override
  public boolean isNeededFor(Set<String> configs) {
    return configNames().equals(OWN_NAMES)
        || configs.stream().anyMatch(path -> !OWN_NAMES.contains(ProjectPaths.last(path)));
  }

  @Override
  public Optional<Settings> unconfigured() {
    return vetoesFirstConfig ? Optional.of(OxlintRules.untouched()) : Optional.empty();
  }

  @Override
  public Optional<Config> read(ConfigFiles files, String path) {
    String directory = ProjectPaths.directory(path);
    List<String> rivals =
        OWN_NAMES.stream().filter(name -> files.has(ProjectPaths.join(directory, name))).toList();
    if (rivals.size() > 1 && rivals.contains(ProjectPaths.last(path))) {
      throw new BrokenConfig(
          path,
          "it accepts only one of "
              + String.join(" and ", rivals)
              + " in a directory; to switch, remove the old one in the same command");
    }
    Modules modules = new Modules(files);
    Function<List<Json>, Config> build =
        layers ->
            new OxlintConfig(
                directory, layers, modules.effects(), OxlintFaults.in(layers, files, directory));
    return Optional.of(
        Modules.isModule(ProjectPaths.extension(path))
            ? modules.config(path, value -> build.apply(layers(files, modules, directory, value)))
            : files.load(
                path,
                content ->
                    build.apply(layers(files, modules, directory, Formats.jsonObject(content)))));
  }

  /** What a config extends, in order, and then the config itself. */
  private static List<Json> layers(
      ConfigFiles files, Modules modules, String directory, Json config) {
    Json.Obj own = new Json.Obj(new LinkedHashMap<>(Values.members("the config", config)));
    RuleSections.validate(own);
    Values.members("categories", own.get("categories")).forEach(Rule::parse);
    if (own.get("overrides") instanceof Json.Obj) {
      throw new BrokenConfig("overrides must be a list");
    }
    List<Json> layers = new ArrayList<>();
    for (Json base : OxlintLinks.bases(own)) {
      if (Values.isScalar(base)) {
        String path = ProjectPaths.join(directory, Values.text(base));
        layers.addAll(
            path.contains("node_modules/") && !files.has(path)
                ? layers(files, modules, directory, Opaque.of(path))
                : files.load(
                    path,
                    content ->
                        layers(
                            files,
                            modules,
                            ProjectPaths.directory(path),
                            Formats.jsonObject(content))));
      } else {
        layers.addAll(layers(files, modules, directory, base));
      }
    }
    own.get("overrides").items().forEach(RuleSections::validate);
    for (String specifier : OxlintLinks.plugins(own)) {
      if (specifier.startsWith(".")) {
        Json code = modules.counted(modules.imported(directory, specifier).named("default"));
        layers.add(
            Json.object(
                "plugins",
                List.of(),
                OxlintConfig.PLUGIN_CODE,
                Json.object(
                    ProjectPaths.join(directory, specifier), Opaque.of(Opaque.term(code)))));
      }
    }
    layers.add(own);
    return layers;
  }
}
