package dev.ironlint.guard.config.python;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Level;
import dev.ironlint.guard.config.model.PathPattern;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.RuleTable;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads pyrightconfig.json and [tool.pyright]. */
public final class PyrightReader extends Reader {
  /** The tags of a rule in the table are its levels in these modes. */
  private static final List<String> MODES = words("off basic standard strict");

  private static final String SHARED = "pyproject.toml";

  public PyrightReader() {
    super("pyright", Specs.configNames("pyright"), words("py pyi"), List.of(), Trait.INHERITS);
  }

  @Override
  public Object part(String name, Bytes content) {
    return name.equals(SHARED) ? SharedFile.toolTable(content, "pyright", Formats::toml) : content;
  }

  @Override
  public Optional<Config> read(ConfigFiles files, String path) {
    return Optional.of(load(files, path))
        .filter(Json.Obj.class::isInstance)
        .map(config -> new PyrightConfig(path, config));
  }

  @Override
  public Optional<Settings> defaults() {
    return Optional.of(new PyrightConfig(SHARED, Json.object()).settings(""));
  }

  private static Json load(ConfigFiles files, String path) {
    return files.load(
        path,
        content -> {
          Json own =
              path.endsWith(".toml")
                  ? SharedFile.toolTable(content, "pyright", files::toml)
                  : Formats.jsonObject(content);
          return own.get("extends")
              .text()
              .map(
                  base ->
                      Values.merge(
                          load(files, ProjectPaths.join(ProjectPaths.directory(path), base)), own))
              .orElse(own);
        });
  }

  private static final class PyrightConfig implements Config {
    private final String path;
    private final Json config;
    private final List<PathPattern> included;
    private final List<PathPattern> hidden;
    private final List<PathPattern> strict;

    PyrightConfig(String path, Json config) {
      this.path = path;
      this.config = config;
      included = patterns(config.get("include"));
      hidden =
          Stream.of("exclude", "ignore")
              .flatMap(key -> patterns(config.get(key)).stream())
              .toList();
      strict = patterns(config.get("strict"));
    }

    private List<PathPattern> patterns(Json list) {
      String directory = ProjectPaths.directory(path);
      return Values.strings(list).stream()
          .map(it -> PathPattern.anchored(directory, it.matches("\\.?/?") ? "**" : it))
          .toList();
    }

    private static boolean covers(List<PathPattern> patterns, String file) {
      return patterns.stream().anyMatch(pattern -> pattern.covers(file));
    }

    private boolean isChecked(String file) {
      return (included.isEmpty() || covers(included, file)) && !covers(hidden, file);
    }

    private Json environment(String file) {
      return config.get("executionEnvironments").items().stream()
          .filter(it -> covers(patterns(it.get("root")), file))
          .findFirst()
          .orElse(Json.object());
    }

    @Override
    public List<PathPattern> targets() {
      return included;
    }

    /** The files that `include` names one by one. */
    @Override
    public List<String> samples() {
      return included.stream()
          .flatMap(pattern -> pattern.samples().stream())
          .filter(path -> path.matches(".*\\.pyi?"))
          .toList();
    }

    @Override
    public Object outcome(String file) {
      return List.of(isChecked(file), covers(strict, file), environment(file));
    }

    @Override
    public Settings settings(String file) {
      Settings settings = new Settings();
      String mode =
          config.get("typeCheckingMode").text().filter(MODES::contains).orElse("standard");
      Json own = Values.merge(config, environment(file));
      settings.causes.put("typeCheckingMode", Json.of(mode));
      Table.RULES
          .tagsByRule()
          .forEach(
              (rule, levels) -> {
                Rule set = rule(Values.or(own.get(rule), levels.get(MODES.indexOf(mode))));
                Rule ifStrict = rule(Json.of(levels.getLast()));
                settings.rule(
                    rule, covers(strict, file) && ifStrict.level() == Level.ERROR ? ifStrict : set);
              });
      settings.option(
          "analyzeUnannotatedFunctions",
          Values.or(own.get("analyzeUnannotatedFunctions"), true),
          Direction.STRICT_WHEN_TRUE);
      settings.option(
          "enableTypeIgnoreComments",
          Values.or(own.get("enableTypeIgnoreComments"), true),
          Direction.LAX_WHEN_TRUE);
      if (!isChecked(file)) {
        settings.excludedBy = "include, exclude or ignore in " + path;
      }
      return settings;
    }

    private static Rule rule(Json value) {
      Level level =
          switch (value.text().orElse(value.isTrue() ? "error" : "none")) {
            case "error" -> Level.ERROR;
            case "warning" -> Level.WARN;
            case "information" -> Level.INFO;
            default -> Level.OFF;
          };
      return new Rule(level, value.text().orElse(String.valueOf(value.isTrue())), List.of());
    }
  }

  private static final class Table {
    static final RuleTable RULES = RuleTable.load("pyright");
  }
}
