package dev.ironlint.guard.config.eslint;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Loss;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.text.Bytes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads ESLint's configs, flat and .eslintrc. */
public final class EslintReader extends Reader {
  private static final String CODE = "the code of ";

  public static final List<String> FLAT_NAMES =
      Specs.configNames("eslint").stream()
          .filter(name -> name.startsWith("eslint.config."))
          .toList();

  /** The types that ESLint is taken to check even if no {@code files} that we can read says so. */
  static final List<String> SCRIPTS =
      List.of("js", "mjs", "cjs", "ts", "tsx", "jsx", "mts", "cts", "vue", "svelte", "astro");

  /** A flat config reads the ignore files only if it says so, with {@code includeIgnoreFile}. */
  public EslintReader() {
    super(
        "ESLint",
        Specs.configNames("eslint"),
        Stream.concat(SCRIPTS.stream(), words("json jsonc md css html yml yaml").stream()).toList(),
        words(".gitignore .eslintignore .prettierignore"),
        Trait.INHERITS,
        Trait.HIDES_NESTED_PROJECTS);
  }

  /**
   * The settings in a config as ESLint itself has resolved it, with a digest of each rule's code.
   */
  public static Settings resolved(Json config) {
    Settings settings = new Settings();
    Map<String, Json> body = new LinkedHashMap<>(config.members());
    body.remove("code");
    EslintConfig.apply(new Json.Obj(body), settings);
    config
        .get("code")
        .members()
        .forEach((rule, digest) -> settings.option(CODE + rule, digest, Direction.KEPT, rule));
    return settings;
  }

  /**
   * Whether a rule's code differs only since it now comes from another release of its package, or
   * from another package's rule of the same name.
   */
  public static boolean isAnUpgrade(Loss loss, Settings before, Settings after) {
    if (!loss.name().startsWith(CODE)) {
      return false;
    }
    String was = release(before, loss.name());
    String is = release(after, loss.name());
    if (after.options.containsKey(loss.name())) {
      return !was.equals(is) && packageOf(was).equals(packageOf(is));
    }
    String ending = "/" + ProjectPaths.last(loss.name());
    return after.options.keySet().stream()
        .filter(other -> other.startsWith(CODE) && other.endsWith(ending))
        .anyMatch(other -> !release(after, other).isEmpty());
  }

  /** The `name@version` with which a digest starts, if the code is an installed package's. */
  private static String release(Settings settings, String option) {
    return String.join("", Values.strings(settings.value(option))).replaceFirst(" ?\\w+$", "");
  }

  private static String packageOf(String release) {
    return release.replaceFirst("@[^@]+$", "");
  }

  @Override
  public Object part(String name, Bytes content) {
    return name.equals(Eslintrc.MANIFEST) ? Eslintrc.inManifest(content) : content;
  }

  /** ESLint looks for no .eslintrc under a flat config, or among installed packages. */
  @Override
  public Optional<Config> read(ConfigFiles files, String path) {
    if (FLAT_NAMES.contains(ProjectPaths.last(path))) {
      return Optional.of(FlatConfig.read(files, path));
    }
    return path.contains("node_modules/")
            || files
                .nearest(ProjectPaths.directory(path), FLAT_NAMES.toArray(String[]::new))
                .isPresent()
        ? Optional.empty()
        : Eslintrc.read(files, path);
  }
}
