package dev.ironlint.guard.config.rust;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Filter;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.linter.spec.Specs;
import java.util.List;
import java.util.Optional;

/** Reads what makes rustfmt skip a file. Its other options are matters of taste. */
public final class RustfmtReader extends Reader {
  private static final String DISABLE = "disable_all_formatting";

  public RustfmtReader() {
    super(
        "rustfmt",
        Specs.configNames("rustfmt").stream().filter(name -> name.contains("rustfmt")).toList(),
        List.of("rs"),
        List.of(),
        Trait.CONFIG_IS_OPTIONAL);
  }

  @Override
  public Optional<Config> read(ConfigFiles files, String path) {
    Json table = files.load(path, files::toml);
    Settings settings = new Settings();
    settings.rule(DISABLE, Rule.flag(!table.get(DISABLE).isTrue(), table.get(DISABLE).isTrue()));
    List<Filter.Line> ignored =
        Values.strings(table.get("ignore")).stream()
            .map(line -> Filter.Line.of("ignore", ProjectPaths.directory(path), line))
            .toList();
    return Optional.of(new Config.Uniform(settings, Filter.of(ignored), List.of()));
  }
}
