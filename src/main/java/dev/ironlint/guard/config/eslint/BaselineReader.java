package dev.ironlint.guard.config.eslint;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Formats;
import java.util.List;
import java.util.Optional;

/** Reads the file in which oxlint or ESLint counts, by file and rule, the findings it lets be. */
public final class BaselineReader extends Reader {
  private final String fileName;

  public BaselineReader(String linter, String fileName) {
    super(linter, List.of(), List.of(), List.of());
    this.fileName = fileName;
  }

  @Override
  public boolean standsAlone(String name) {
    return name.equals(fileName);
  }

  @Override
  public Optional<Settings> unconfigured() {
    return Optional.of(new Settings());
  }

  @Override
  public Optional<Config> read(ConfigFiles files, String path) {
    Settings settings = new Settings();
    for (var file : files.load(path, Formats::jsonObject).members().entrySet()) {
      file.getValue()
          .members()
          .forEach(
              (rule, entry) ->
                  settings.option(
                      "suppressed findings of " + rule + " in " + file.getKey(),
                      entry.get("count"),
                      Direction.QUOTA));
    }
    return Optional.of(new Config.Uniform(settings));
  }
}
