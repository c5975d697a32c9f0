package dev.ironlint.guard.config.python;

import dev.ironlint.guard.config.model.Config;
import dev.ironlint.guard.config.model.Reader;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads mypy's configs, in INI and in TOML. */
public final class MypyReader extends Reader {
  /** The packages of the type checkers that a project may move to. */
  public static final List<String> RIVALS = words("ty pyright basedpyright pyrefly zuban");

  private static final String MODULE_SECTION = "mypy-";

  public MypyReader() {
    super("mypy", Specs.configNames("mypy"), words("py pyi"), List.of(".gitignore"));
  }

  @Override
  public Object part(String name, Bytes content) {
    return name.equals("pyproject.toml") || name.equals("setup.cfg")
        ? sharedPart(table(name, content, Formats::toml), content)
        : content;
  }

  @Override
  public Optional<Config> read(ConfigFiles files, String path) {
    return files.load(
        path,
        content ->
            Optional.of(table(ProjectPaths.last(path), content, files::toml))
                .filter(Json.Obj.class::isInstance)
                .map(
                    table ->
                        new MypyConfig(
                            ProjectPaths.directory(path), table, files, content.hasBom())));
  }

  /** mypy's settings in the shape that they have in TOML, or null if the file has none. */
  private static Json table(String name, Bytes content, Function<Bytes, Json> toml) {
    if (name.endsWith(".toml")) {
      return SharedFile.toolTable(content, "mypy", toml);
    }
    if (name.endsWith(".cfg") && !content.latin1().contains("[mypy]")) {
      return Values.NONE;
    }
    Json sections = IniFile.parse(content);
    List<Json> overrides = new ArrayList<>();
    sections
        .members()
        .forEach(
            (header, section) -> {
              if (header.startsWith(MODULE_SECTION)) {
                overrides.add(
                    Values.merge(
                        section, Json.object("module", header.substring(MODULE_SECTION.length()))));
              }
            });
    return Values.merge(sections.get("mypy"), Json.object("overrides", overrides));
  }

  private static Object sharedPart(Json table, Bytes content) {
    return table instanceof Json.Obj ? List.of(table, content.hasBom()) : table;
  }
}
