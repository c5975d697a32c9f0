package dev.ironlint.guard.config.flat;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Reader;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what makes Prettier skip a file. Its other options are matters of taste. */
public final class PrettierReader extends Reader {
  private static final String IGNORE_FILE = ".prettierignore";
  private static final String MANIFEST = "package.json";
  private static final Pattern IN_MANIFEST = Pattern.compile("(?U)\"prettier\"\\s*:\\s*\\{");
  private static final Pattern PRAGMA =
      Pattern.compile(
          "(?mU)^(?!\\s*(?://|#)).*?(requirePragma|checkIgnorePragma)[\"']?\\s*[:=]\\s*true");

  public PrettierReader() {
    super(
        "Prettier",
        Specs.configNames("prettier"),
        words("ts js tsx jsx mts cts mjs cjs vue css scss less html"),
        List.of(IGNORE_FILE),
        Trait.CONFIG_IS_OPTIONAL);
  }

  @Override
  public Object part(String name, Bytes content) {
    if (!name.equals(MANIFEST)) {
      return content;
    }
    return content.latin1().contains("Pragma")
        ? Formats.jsonObject(content).get("prettier")
        : Values.NONE;
  }

  @Override
  public Optional<Config> read(ConfigFiles files, String path) {
    String text = files.load(path, Bytes::textWithoutBom);
    if (ProjectPaths.last(path).equals(MANIFEST) && !IN_MANIFEST.matcher(text).find()) {
      return Optional.empty();
    }
    Settings settings = new Settings();
    Matcher pragma = PRAGMA.matcher(text);
    while (pragma.find()) {
      settings.option(pragma.group(1), Json.of(true), Direction.LAX_WHEN_TRUE);
    }
    return Optional.of(new Config.Uniform(settings, List.of(), List.of(IGNORE_FILE)));
  }
}
