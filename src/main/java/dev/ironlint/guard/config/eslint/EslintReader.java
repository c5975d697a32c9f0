package dev.ironlint.guard.config.eslint;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.module.Modules;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Names;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads ESLint's flat config. */
public final class EslintReader extends Reader {
  static final List<String> NAMES =
      List.of(
          "eslint.config.js",
          "eslint.config.mjs",
          "eslint.config.cjs",
          "eslint.config.ts",
          "eslint.config.mts",
          "eslint.config.cts");

  /** The types that ESLint is taken to check even if no {@code files} that we can read says so. */
  static final List<String> SCRIPTS =
      List.of("js", "mjs", "cjs", "ts", "tsx", "jsx", "mts", "cts", "vue", "svelte", "astro");

  /** A flat config reads the ignore files only if it says so, with {@code includeIgnoreFile}. */
  public EslintReader() {
    super(
        "ESLint",
        NAMES,
        Stream.concat(SCRIPTS.stream(), words("json jsonc md css html yml yaml").stream()).toList(),
        words(".gitignore .eslintignore .prettierignore"),
        Trait.INHERITS,
        Trait.HIDES_NESTED_PROJECTS);
  }

  @Override
  public Optional<Config> read(ConfigFiles files, String path) {
    Modules modules = new Modules(files);
    return Optional.of(
        modules.config(
            path,
            value ->
                new EslintConfig(
                    new EslintLayers(files, Names.directory(path), value), modules.effects())));
  }
}
