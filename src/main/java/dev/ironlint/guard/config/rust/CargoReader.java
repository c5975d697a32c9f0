package dev.ironlint.guard.config.rust;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a crate's lints from its manifest, its workspace, clippy.toml and Cargo's own config. */
public final class CargoReader extends Reader {
  private static final String MANIFEST = "Cargo.toml";
  private static final Pattern LINTS =
      Pattern.compile("(?m)^\\s*\\[?\\s*(workspace\\s*\\.\\s*)?lints\\b");

  /** A manifest governs its own crate and nothing else, so each is compared with itself. */
  public CargoReader() {
    super("Clippy", List.of(), List.of(), words("clippy.toml .clippy.toml config.toml config"));
  }

  @Override
  public boolean standsAlone(String name) {
    return name.equals(MANIFEST);
  }

  @Override
  public Object part(String name, Bytes content) {
    if (name.equals(MANIFEST)) {
      Json manifest = manifest(content, Formats::toml);
      return manifest.has("lints") || manifest.get("workspace").has("lints")
          ? List.of(manifest.get("lints"), manifest.get("workspace").get("lints"))
          : Values.NONE;
    }
    String text = content.latin1().toLowerCase(Locale.ROOT);
    return name.contains("clippy") || text.contains("rustflags") || text.contains("clippy")
        ? content
        : Values.NONE;
  }

  /** A manifest without lints is no concern of ours, whether it parses or not. */
  private static Json manifest(Bytes content, Function<Bytes, Json> toml) {
    return LINTS.matcher(content.textWithoutBom()).find() ? toml.apply(content) : Values.NONE;
  }

  @Override
  public Optional<Config> read(ConfigFiles files, String path) {
    String directory = ProjectPaths.directory(path);
    RustLints lints =
        files.load(path, content -> lints(files, directory, manifest(content, files::toml)));
    Settings settings = new Settings();
    Json cargo = Json.object();
    for (String above : ProjectPaths.upFrom(directory).reversed()) {
      Optional<String> file =
          Stream.of(".cargo/config", ".cargo/config.toml")
              .map(name -> ProjectPaths.join(above, name))
              .filter(files::has)
              .findFirst();
      Json own = file.map(found -> files.load(found, files::toml)).orElse(Json.object());
      lints.flags(own, settings);
      cargo = Values.merge(cargo, own);
    }
    lints.applyTo(settings);
    commands(cargo, settings);
    ClippyOptions.apply(
        files
            .nearest(directory, ".clippy.toml", "clippy.toml")
            .map(file -> files.load(file, files::toml))
            .orElse(Values.NONE),
        settings);
    return Optional.of(new Config.Uniform(settings));
  }

  /** A workspace without a package of its own stands for the members that it may get. */
  private static RustLints lints(ConfigFiles files, String directory, Json manifest) {
    boolean virtual = manifest.has("workspace") && !manifest.has("package");
    if (!virtual && !manifest.get("lints").get("workspace").isTrue()) {
      return new RustLints(manifest.get("lints"));
    }
    Json workspace = manifest.get("workspace");
    for (String above : ProjectPaths.upFrom(directory)) {
      String file = ProjectPaths.join(above, MANIFEST);
      if (workspace instanceof Json.Null && !above.equals(directory) && files.has(file)) {
        workspace = files.load(file, content -> manifest(content, files::toml)).get("workspace");
      }
    }
    return new RustLints(workspace.get("lints"));
  }

  /** An alias or a variable can change how Clippy is run. */
  private static void commands(Json cargo, Settings settings) {
    cargo
        .get("alias")
        .members()
        .forEach(
            (name, command) -> {
              if (name.equals("clippy") || Opaque.term(command).contains("clippy")) {
                settings.option(
                    "alias." + name,
                    command,
                    name.equals("clippy") ? Direction.FIXED : Direction.KEPT);
              }
            });
    settings.option(
        "env.CLIPPY_CONF_DIR", Values.at(cargo, "env.CLIPPY_CONF_DIR"), Direction.FIXED);
  }
}
