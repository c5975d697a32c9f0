package dev.ironlint.guard.config.python;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Ruff's configs. */
public final class RuffReader extends Reader {
  private static final String SHARED = "pyproject.toml";

  /** The files that may pin Ruff's version, from the most telling. */
  private static final List<String> PINS =
      words("uv.lock poetry.lock pdm.lock .pre-commit-config.yaml");

  private static final Pattern PINNED =
      Pattern.compile(
          "(?:name = \"ruff\"\\s+version = \"|ruff-pre-commit\\S*\\s+rev: (?:\\S+\\s+# frozen: )?[\"']?v)0\\.([0-9]{1,4})\\.");

  /** The release 0.16 widened the rules that are on by default. */
  private static final int WIDE_DEFAULTS = 16;

  /** One file's settings. Its patterns are relative to its own directory. */
  record Layer(String directory, Json table) {
    /** A linter setting, which may also stand at the top level as it once had to. */
    Json lint(String key) {
      return Values.or(Values.at(table.get("lint"), key), Values.at(table, key));
    }
  }

  public RuffReader() {
    super(
        "Ruff",
        Specs.configNames("ruff"),
        words("py pyi ipynb"),
        RuffConfig.IGNORE_FILES,
        Trait.INHERITS,
        Trait.HIDES_NESTED_PROJECTS);
  }

  @Override
  public Object part(String name, Bytes content) {
    return name.equals(SHARED) ? SharedFile.toolTable(content, "ruff", Formats::toml) : content;
  }

  @Override
  public Optional<Config> read(ConfigFiles files, String path) {
    return files.load(
        path,
        content ->
            Optional.of(layers(files, path, content))
                .filter(layers -> !layers.isEmpty())
                .map(layers -> new RuffConfig(layers, isOld(files, ProjectPaths.directory(path)))));
  }

  /** What a config extends, and then the config itself; nothing if it has no part for Ruff. */
  private static List<Layer> layers(ConfigFiles files, String path, Bytes content) {
    Json table =
        ProjectPaths.last(path).equals(SHARED)
            ? SharedFile.toolTable(content, "ruff", files::toml)
            : files.toml(content);
    List<Layer> layers = new ArrayList<>();
    String directory = ProjectPaths.directory(path);
    for (String base : Values.strings(table.get("extend"))) {
      String file = ProjectPaths.join(directory, base);
      if (base.startsWith("~") || base.contains("$")) {
        layers.add(new Layer(directory, Opaque.of(base)));
      } else {
        layers.addAll(files.load(file, inherited -> layers(files, file, inherited)));
      }
    }
    if (table instanceof Json.Obj) {
      layers.add(new Layer(directory, table));
      RuffRules.validate(layers.getLast());
    }
    return layers;
  }

  private static boolean isOld(ConfigFiles files, String directory) {
    return ProjectPaths.upFrom(directory).stream()
        .flatMap(above -> PINS.stream().map(name -> ProjectPaths.join(above, name)))
        .flatMap(lock -> files.readNewest(lock).stream())
        .map(lock -> PINNED.matcher(lock.latin1()))
        .filter(Matcher::find)
        .findFirst()
        .map(version -> Integer.parseInt(version.group(1)) < WIDE_DEFAULTS)
        .orElse(false);
  }
}
