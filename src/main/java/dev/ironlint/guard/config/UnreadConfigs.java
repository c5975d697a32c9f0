package dev.ironlint.guard.config;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.config.python.IniFile;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.linter.spec.ConfigName;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists a change to the config of a known tool that has no reader, for the person to judge. */
final class UnreadConfigs {
  private UnreadConfigs() {}

  static boolean mayBeOne(Path file) {
    return !Specs.withUnreadConfig(file).isEmpty();
  }

  /** One line that says whose settings the change alters, if it alters any. */
  static Optional<String> review(FileChange change) {
    List<String> tools =
        Specs.withUnreadConfig(change.path()).stream()
            .filter(
                tool ->
                    Specs.named(tool).configs().stream()
                        .filter(config -> change.path().endsWith(config.name()))
                        .anyMatch(
                            config ->
                                !part(config, change.before())
                                    .equals(part(config, change.after()))))
            .toList();
    return tools.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "the settings of "
                + String.join(" and ", tools)
                + " changed, and IronLint cannot tell whether they got weaker");
  }

  /** The tool's own part of the file, without comments and layout where its format is known. */
  private static Object part(ConfigName config, @Nullable Bytes content) {
    if (content == null || !config.hasPartIn(content)) {
      return Values.NONE;
    }
    try {
      Json whole =
          switch (ProjectPaths.extension(config.name())) {
            case "toml" -> Formats.toml(content);
            case "json", "jsonc" -> Formats.json(content);
            case "yml", "yaml" -> Formats.yaml(content);
            case "cfg", "ini" -> IniFile.parse(content);
            default ->
                Json.of(
                    content
                        .textWithoutBom()
                        .lines()
                        .filter(line -> !line.isBlank() && !line.startsWith("#"))
                        .toList());
          };
      return config.key().isEmpty() ? whole : Values.at(whole, config.key());
    } catch (BrokenConfig broken) {
      return content;
    }
  }
}
