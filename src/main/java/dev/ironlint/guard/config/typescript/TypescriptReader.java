package dev.ironlint.guard.config.typescript;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.Packages;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.linter.spec.TsconfigLinks;
import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads tsconfig.json and its relatives. */
public final class TypescriptReader extends Reader {
  private static final String MAIN = TsconfigLinks.USUAL_NAME;
  private static final Pattern HIDDEN = Pattern.compile("(|.*/)((\\.\\w[^/]*|node_modules)/.*)");
  private static final Pattern MAJOR = Pattern.compile("[\\^~=v]?([0-9]{1,3})(\\..*)?");
  private static final Pattern PLAIN_TSC =
      Pattern.compile(
          "(?:^|[&;|] *+)(?:vue-)?tsc(?!\\S)(?![^&;|]* (?:-[bp]|--build|--project)\\b)");

  public TypescriptReader() {
    super(
        "TypeScript",
        List.of(MAIN, "jsconfig.json"),
        words("ts tsx mts cts js jsx mjs cjs vue"),
        List.of(),
        Trait.INHERITS);
  }

  /** Any of them may be given to {@code tsc -p}. */
  @Override
  public boolean standsAlone(String name) {
    return name.startsWith("tsconfig") && name.endsWith(".json");
  }

  @Override
  public Optional<Config> read(ConfigFiles files, String path) {
    return Optional.of(project(files, path));
  }

  private static TypescriptProject project(ConfigFiles files, String path) {
    return files.load(
        path,
        content -> {
          List<TypescriptProject.Layer> layers = layers(files, path, content);
          List<String> references =
              TsconfigLinks.references(layers.getLast().config())
                  .map(name -> ProjectPaths.join(ProjectPaths.directory(path), name))
                  .toList();
          // A referenced tsconfig.json is the nearest config of its own files anyway.
          List<TypescriptProject> parts =
              references.stream()
                  .filter(
                      target ->
                          !ProjectPaths.last(target).equals(MAIN)
                              && ProjectPaths.last(path).equals(MAIN)
                              && files.has(target))
                  .map(target -> project(files, target))
                  .toList();
          List<String> remaining =
              references.stream()
                  .filter(
                      target ->
                          ProjectPaths.last(target).equals(MAIN)
                              && files.readNewest(target).isPresent())
                  .toList();
          return new TypescriptProject(
              path,
              layers,
              parts,
              remaining,
              major(files, ProjectPaths.directory(path)),
              isRunAlone(files, path));
        });
  }

  private static boolean isRunAlone(ConfigFiles files, String path) {
    return ProjectPaths.last(path).equals(MAIN)
        && Packages.manifest(files, ProjectPaths.directory(path))
            .get("scripts")
            .members()
            .values()
            .stream()
            .anyMatch(script -> PLAIN_TSC.matcher(Values.text(script)).find());
  }

  /** What a config extends, in order, and then the config itself. */
  private static List<TypescriptProject.Layer> layers(
      ConfigFiles files, String path, Bytes content) {
    Json own = content.textWithoutBom().isBlank() ? Json.object() : Formats.jsonObject(content);
    TypescriptChecks.validate(own);
    String directory = ProjectPaths.directory(path);
    List<TypescriptProject.Layer> layers = new ArrayList<>();
    for (String base : TsconfigLinks.bases(own)) {
      boolean relative = TsconfigLinks.isPath(base);
      Optional<String> stem =
          relative
              ? Optional.of(ProjectPaths.join(directory, base))
              : Packages.locate(files, directory, base);
      Optional<String> file =
          stem.stream()
              .flatMap(TsconfigLinks::candidates)
              .filter(one -> one.endsWith("json") || relative)
              .filter(files::has)
              .findFirst();
      boolean required = relative && !isGenerated(stem.orElse(""), files);
      layers.addAll(
          file.or(() -> stem.filter(_ -> required))
              .map(found -> files.load(found, inherited -> layers(files, found, inherited)))
              .orElseGet(() -> List.of(new TypescriptProject.Layer(directory, Opaque.of(base)))));
    }
    layers.add(new TypescriptProject.Layer(directory, own));
    return layers;
  }

  /**
   * Frameworks generate a base in a dot directory, which a fresh checkout lacks. If the same file
   * lies further up, the path is only wrong.
   */
  private static boolean isGenerated(String base, ConfigFiles files) {
    Matcher hidden = HIDDEN.matcher(base);
    return hidden.matches()
        && (hidden.group(3).matches("node_modules|\\.(nuxt|svelte-kit|astro|wxt)")
            || ProjectPaths.upFrom(ProjectPaths.join("", hidden.group(1))).stream()
                .skip(1)
                .noneMatch(
                    above ->
                        files.readNewest(ProjectPaths.join(above, hidden.group(2))).isPresent()));
  }

  /** The major version that is installed or, failing that, asked for; 0 if it is not known. */
  private static int major(ConfigFiles files, String directory) {
    for (String above : ProjectPaths.upFrom(directory)) {
      Json installed =
          Packages.manifest(files, ProjectPaths.join(above, "node_modules/typescript"));
      Json own = Packages.manifest(files, above);
      for (Json version :
          List.of(
              installed.get("version"),
              Values.at(own, "devDependencies.typescript"),
              Values.at(own, "dependencies.typescript"))) {
        Matcher major = MAJOR.matcher(version.text().orElse(""));
        if (major.matches()) {
          return Integer.parseInt(major.group(1));
        }
      }
    }
    return 0;
  }
}
