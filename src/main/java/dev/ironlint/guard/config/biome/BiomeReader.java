package dev.ironlint.guard.config.biome;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.Packages;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads Biome's configs. */
public final class BiomeReader extends Reader {
  private static final List<String> NAMES = Specs.configNames("biome");

  public BiomeReader() {
    super(
        "Biome",
        NAMES,
        words("ts js tsx jsx mts cts mjs cjs vue svelte astro json jsonc css graphql gql"),
        BiomeConfig.IGNORE_FILES,
        Trait.INHERITS,
        Trait.HIDES_NESTED_PROJECTS);
  }

  @Override
  public Optional<Config> read(ConfigFiles files, String path) {
    return Optional.of(
        files.load(
            path,
            content ->
                new BiomeConfig(ProjectPaths.directory(path), layers(files, path, content))));
  }

  /** What a config extends, in order, and then the config itself. */
  private static List<Json> layers(ConfigFiles files, String path, Bytes content) {
    Json own = Formats.jsonObject(content);
    if (ProjectPaths.last(path).endsWith("biome.json")) {
      Formats.requirePlainJson(content);
    }
    String directory = ProjectPaths.directory(path);
    BiomeRules.validate(own);
    List<Json> layers = new ArrayList<>();
    for (String base : Values.strings(own.get("extends"))) {
      Optional<String> file =
          base.equals("//")
              ? rootConfig(files, directory)
              : base.startsWith(".") || files.has(ProjectPaths.join(directory, base))
                  ? Optional.of(ProjectPaths.join(directory, base))
                  : Packages.locate(files, directory, base).filter(files::has);
      layers.addAll(
          file.map(found -> files.load(found, inherited -> layers(files, found, inherited)))
              .orElseGet(() -> List.of(Opaque.of(base))));
    }
    for (String plugin : Values.strings(own.get("plugins"))) {
      String file = ProjectPaths.join(directory, plugin);
      String code =
          files.read(file).map(Bytes::textWithoutBom).orElse("").replaceAll("\\s+", " ").strip();
      layers.add(Json.object(BiomeConfig.PLUGIN_CODE, Json.object(file, Opaque.of(code))));
    }
    layers.add(own);
    return layers;
  }

  private static Optional<String> rootConfig(ConfigFiles files, String directory) {
    return ProjectPaths.upFrom(directory).stream()
        .skip(1)
        .flatMap(above -> NAMES.stream().map(name -> ProjectPaths.join(above, name)))
        .filter(files::has)
        .reduce(
            (nearer, further) ->
                ProjectPaths.directory(nearer).equals(ProjectPaths.directory(further))
                    ? nearer
                    : further);
  }
}
