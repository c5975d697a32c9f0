package dev.ironlint.guard.config.typescript;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.PathPattern;
import dev.ironlint.guard.config.model.Preset;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One tsconfig: its checks, the files it covers, and the projects that it hands others to. */
final class TypescriptProject implements Config {
  private static final Set<String> JAVASCRIPT = Set.of("js", "jsx", "mjs", "cjs");
  private static final String CONFIG_DIR = "${configDir}";

  /** One file's settings. Its patterns are relative to its own directory. */
  record Layer(String directory, Json config) {}

  private final String path;
  private final List<Layer> layers;
  private final List<TypescriptProject> parts;
  private final List<String> references;
  private final int major;
  private final boolean runAlone;
  private final Json options;
  private final List<PathPattern> files;
  private final List<PathPattern> include;
  private final List<PathPattern> exclude;

  /**
   * @param parts referenced projects of other names, such as tsconfig.app.json
   * @param references referenced projects that are a tsconfig.json
   * @param runAlone whether a script gives it to tsc without {@code -b}
   */
  TypescriptProject(
      String path,
      List<Layer> layers,
      List<TypescriptProject> parts,
      List<String> references,
      int major,
      boolean runAlone) {
    this.path = path;
    this.layers = layers;
    this.parts = parts;
    this.references = references;
    this.major = major;
    this.runAlone = runAlone;
    options =
        layers.stream()
            .map(layer -> layer.config().get("compilerOptions"))
            .filter(Json.Obj.class::isInstance)
            .reduce(Json.object(), Values::merge);
    files = patterns("files", UnaryOperator.identity());
    exclude =
        declaring("exclude").isPresent()
            ? patterns("exclude", UnaryOperator.identity())
            : Stream.of("outDir", "declarationDir").flatMap(this::output).toList();
    include =
        declaring("files").or(() -> declaring("include")).isPresent()
            ? patterns(
                "include",
                pattern ->
                    ProjectPaths.last(pattern).matches("\\.{0,2}|\\.?[^.*?]*")
                        ? pattern + "/**"
                        : pattern)
            : List.of(PathPattern.anchored(ProjectPaths.directory(path), "**"));
  }

  /** A list replaces the one that it inherits. */
  private Optional<Layer> declaring(String key) {
    return layers.reversed().stream().filter(layer -> layer.config().has(key)).findFirst();
  }

  /** Without a list of its own, TypeScript excludes where it writes. */
  private Stream<PathPattern> output(String option) {
    return layers.reversed().stream()
        .flatMap(
            layer ->
                Values.strings(layer.config().get("compilerOptions").get(option)).stream()
                    .map(text -> pattern(layer, text)))
        .limit(1);
  }

  private List<PathPattern> patterns(String key, UnaryOperator<String> completion) {
    return declaring(key).stream()
        .flatMap(
            layer ->
                Values.strings(layer.config().get(key)).stream()
                    .map(text -> pattern(layer, completion.apply(text.replace('\\', '/')))))
        .toList();
  }

  /** Only stars and question marks are special here. */
  private PathPattern pattern(Layer layer, String text) {
    String base = text.startsWith(CONFIG_DIR) ? ProjectPaths.directory(path) : layer.directory();
    return PathPattern.anchored(
        base, text.replace(CONFIG_DIR, ".").replaceAll("[\\[\\]{}]", "\\\\$0"));
  }

  private boolean covers(String file) {
    if (JAVASCRIPT.contains(ProjectPaths.extension(file)) && !options.get("checkJs").isTrue()) {
      return false;
    }
    return PathPattern.any(files, file)
        || (PathPattern.any(include, file) && exclude.stream().noneMatch(one -> one.covers(file)));
  }

  private Optional<TypescriptProject> owner(String file) {
    return file.equals(path) || covers(file)
        ? Optional.of(this)
        : parts.stream().filter(part -> part.covers(file)).findFirst();
  }

  @Override
  public Object outcome(String file) {
    return file.equals(path) ? "itself" : owner(file).<Object>map(owner -> owner).orElse("none");
  }

  @Override
  public List<PathPattern> targets() {
    return Stream.concat(Stream.of(this), parts.stream())
        .flatMap(project -> Stream.concat(project.include.stream(), project.files.stream()))
        .toList();
  }

  @Override
  public List<String> samples() {
    return targets().stream().flatMap(pattern -> pattern.samples().stream()).toList();
  }

  @Override
  public Settings settings(String file) {
    Optional<TypescriptProject> owner = owner(file);
    Settings settings = owner.orElse(parts.isEmpty() ? this : parts.getFirst()).checks();
    if (owner.isEmpty()) {
      settings.excludedBy = scope();
    }
    // A config with no files of its own checks only what it references.
    if (file.equals(path) && files.isEmpty() && include.isEmpty()) {
      settings.option("references", Json.of(references), Direction.REQUIRED);
      settings.delegates = !parts.isEmpty();
      settings.option(
          "a script runs tsc without -b, and so checks no file",
          Json.of(runAlone),
          Direction.LAX_WHEN_TRUE);
    }
    return settings;
  }

  private Settings checks() {
    List<Preset> unknown =
        layers.stream()
            .map(Layer::config)
            .filter(Opaque::is)
            .map(base -> Preset.of(Opaque.term(base)))
            .toList();
    Settings settings = TypescriptChecks.of(options, unknown, major);
    for (String section : List.of("angularCompilerOptions", "vueCompilerOptions")) {
      for (Layer layer : layers) {
        if (layer.config().get(section).get("strictTemplates") instanceof Json.Bool(boolean on)) {
          settings.rule(section + ".strictTemplates", Rule.flag(on, on));
        }
      }
    }
    return settings;
  }

  private String scope() {
    StringJoiner lists = new StringJoiner(", ", path + " with ", "").setEmptyValue(path);
    for (String key : List.of("files", "include", "exclude", "references")) {
      declaring(key)
          .ifPresent(layer -> lists.add(key + " " + Values.brief(layer.config().get(key))));
    }
    options.get("outDir").text().ifPresent(out -> lists.add("outDir " + out));
    parts.forEach(part -> lists.add(part.scope()));
    return lists.toString();
  }
}
