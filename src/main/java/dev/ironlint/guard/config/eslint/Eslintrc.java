package dev.ironlint.guard.config.eslint;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Filter;
import dev.ironlint.guard.config.model.PathPattern;
import dev.ironlint.guard.config.model.Preset;
import dev.ironlint.guard.config.module.Modules;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.Packages;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.text.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Unfolds ESLint's older format into the layers of an equal flat config, so that a migration from
 * one to the other can be compared too.
 */
final class Eslintrc {
  static final String MANIFEST = "package.json";
  static final List<String> NAMES =
      Specs.configNames("eslint").stream()
          .filter(name -> !name.startsWith("eslint.config."))
          .toList();

  private static final String IGNORE_FILE = ".eslintignore";

  /** Where a config object holds: in an override, only for some files. */
  private record Reach(String directory, Predicate<String> applies, boolean selects) {}

  private final Layers layers = new Layers();
  private final List<Preset> effects = new ArrayList<>();
  private final ConfigFiles files;

  private Eslintrc(ConfigFiles files) {
    this.files = files;
  }

  /** A config together with those above it, up to one that says {@code root}. */
  static Optional<Config> read(ConfigFiles files, String path) {
    Eslintrc reader = new Eslintrc(files);
    Deque<Map.Entry<String, Json>> cascade = new ArrayDeque<>();
    for (String directory : ProjectPaths.upFrom(ProjectPaths.directory(path))) {
      Stream<String> candidates =
          cascade.isEmpty()
              ? Stream.of(path)
              : NAMES.stream().map(name -> ProjectPaths.join(directory, name)).filter(files::has);
      candidates
          .map(file -> Map.entry(file, reader.load(file)))
          .filter(found -> !(found.getValue() instanceof Json.Null))
          .findFirst()
          .ifPresent(cascade::push);
      if (cascade.isEmpty()) {
        return Optional.empty();
      }
      if (cascade.element().getValue().get("root").isTrue()) {
        break;
      }
    }
    reader.layers.add(
        _ -> true,
        Json.object("linterOptions", Json.object("reportUnusedDisableDirectives", false)),
        false);
    for (Map.Entry<String, Json> config : cascade) {
      String directory = ProjectPaths.directory(config.getKey());
      reader.ignoreInManifest(directory);
      reader.add(config.getValue(), directory, new Reach(directory, _ -> true, false));
    }
    return Optional.of(new EslintConfig(reader.layers, reader.effects, List.of(IGNORE_FILE)));
  }

  /** What package.json holds for ESLint. */
  static Json inManifest(Bytes content) {
    String text = content.latin1();
    if (!text.contains("\"eslintConfig\"") && !text.contains("\"eslintIgnore\"")) {
      return Values.NONE;
    }
    Json manifest = Formats.jsonObject(content);
    return Json.object(
        "config", manifest.get("eslintConfig"), "ignore", manifest.get("eslintIgnore"));
  }

  private Json load(String path) {
    return load(path, Function.identity());
  }

  private <T> T load(String path, Function<Json, T> reader) {
    Function<Json, T> checking = config -> reader.apply(validated(config));
    if (!Modules.isModule(ProjectPaths.extension(path))) {
      return files.load(path, content -> checking.apply(parse(path, content)));
    }
    Modules modules = new Modules(files);
    T result = modules.config(path, checking);
    effects.addAll(modules.effects());
    return result;
  }

  private static Json parse(String path, Bytes content) {
    if (ProjectPaths.last(path).equals(MANIFEST)) {
      return inManifest(content).get("config");
    }
    // A bare .eslintrc holds JSON with comments, or YAML.
    boolean json =
        path.endsWith(".json")
            || (!path.matches(".*\\.ya?ml") && content.textWithoutBom().matches("(?sU)\\s*[{/].*"));
    return json ? Formats.jsonObject(content) : Values.or(Formats.yaml(content), Json.object());
  }

  private static Json validated(Json config) {
    Values.members("the config", config);
    RuleSections.validate(EslintrcSettings.flat(config));
    config.get("overrides").items().forEach(Eslintrc::validated);
    return config;
  }

  private void ignoreInManifest(String directory) {
    String manifest = ProjectPaths.join(directory, MANIFEST);
    if (files.has(manifest) && !files.has(ProjectPaths.join(directory, IGNORE_FILE))) {
      ignore("eslintIgnore", directory, files.load(manifest, Eslintrc::inManifest).get("ignore"));
    }
  }

  private void ignore(String key, String directory, Json patterns) {
    layers.unknownIgnores.addAll(RuleSections.unknown(patterns));
    Values.strings(patterns)
        .forEach(line -> layers.ignores.add(Filter.Line.of(key, directory, line)));
  }

  /**
   * @param home the directory of the file that holds the config, which may be an extended one
   */
  private void add(Json config, String home, Reach reach) {
    if (Opaque.is(config)) {
      layers.add(reach.applies(), config, reach.selects());
      return;
    }
    Values.list(config.get("extends")).forEach(base -> extend(base, home, reach));
    layers.onlyWarns |=
        Values.strings(config.get("plugins")).stream()
            .anyMatch(name -> name.equals("only-warn") || name.equals(Layers.ONLY_WARN));
    ignore("ignorePatterns", reach.directory(), config.get("ignorePatterns"));
    layers.add(reach.applies(), EslintrcSettings.flat(config), reach.selects());
    Values.list(config.get("overrides")).forEach(override -> override(override, home, reach));
  }

  private void extend(Json base, String home, Reach reach) {
    if (Values.text(base).startsWith("eslint:")) {
      layers.maybeOn.addAll(EslintrcPresets.ONCE_RECOMMENDED);
    }
    Optional<String> file =
        Values.strings(base).stream().findFirst().flatMap(name -> locate(name, home));
    if (file.isPresent()) {
      load(
          file.get(),
          config -> {
            add(config, ProjectPaths.directory(file.get()), reach);
            return config;
          });
    } else {
      layers.add(
          reach.applies(),
          Opaque.is(base) ? base : EslintrcPresets.named(Values.text(base)),
          reach.selects());
    }
  }

  /** The file that a name in {@code extends} stands for, if it is one of the project's. */
  private Optional<String> locate(String name, String home) {
    boolean relative = name.startsWith(".");
    Optional<String> stem =
        relative
            ? Optional.of(ProjectPaths.join(home, name))
            : Packages.inWorkspace(files, home, EslintrcPresets.configPackage(name));
    return stem.filter(path -> !path.contains("node_modules/"))
        .flatMap(
            path ->
                Modules.candidates(path)
                    .filter(files::has)
                    .findFirst()
                    .or(() -> stem.filter(_ -> relative)));
  }

  private void override(Json override, String home, Reach outer) {
    boolean readable =
        Stream.of("files", "excludedFiles")
            .allMatch(key -> RuleSections.unknown(override.get(key)).isEmpty());
    if (Opaque.is(override) || !readable) {
      add(Opaque.of(Opaque.term(override)), home, outer);
      return;
    }
    List<PathPattern> included = patterns(outer.directory(), override.get("files"));
    List<PathPattern> excluded = patterns(outer.directory(), override.get("excludedFiles"));
    included.forEach(pattern -> layers.samples.addAll(pattern.samples()));
    Predicate<String> applies =
        outer
            .applies()
            .and(file -> PathPattern.any(included, file) && !PathPattern.any(excluded, file));
    add(override, home, new Reach(outer.directory(), applies, true));
  }

  private static List<PathPattern> patterns(String directory, Json list) {
    return Values.strings(list).stream()
        .map(PathPattern::withoutExtglobs)
        .map(one -> PathPattern.floating(directory, one))
        .toList();
  }
}
