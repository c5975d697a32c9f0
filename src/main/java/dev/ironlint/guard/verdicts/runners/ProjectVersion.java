package dev.ironlint.guard.verdicts.runners;

import dev.ironlint.change.FileView;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.config.python.IniFile;
import dev.ironlint.guard.config.source.ConfigFiles;
import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The project on one side of a change, by paths from its root. */
public final class ProjectVersion {
  private final ConfigFiles files;
  private final Supplier<List<String>> names;

  private ProjectVersion(ChangeSet set, FileView view) {
    Path root = set.root();
    files = new ConfigFiles(root, view, set.after(), Set.of(), _ -> Stream.empty());
    names =
        Once.of(
            () ->
                Stream.concat(
                        set.trackedFiles().get().stream(),
                        set.changes().stream()
                            .map(change -> RealPaths.relative(root, change.path())))
                    .filter(name -> !name.contains("node_modules/"))
                    .distinct()
                    .toList());
  }

  public static ProjectVersion before(ChangeSet set) {
    return new ProjectVersion(set, set.before());
  }

  public static ProjectVersion after(ChangeSet set) {
    return new ProjectVersion(set, set.after());
  }

  /** The tracked and the changed files. Some exist only on the other side. */
  public List<String> names() {
    return names.get();
  }

  public boolean has(String path) {
    return isInside(path) && files.has(path);
  }

  /** The text of a file to parse, within the limit for configs. Empty if there is no such file. */
  public String text(String path) {
    return has(path) ? load(path, Bytes::textWithoutBom).replace("\r\n", "\n") : "";
  }

  /** The text of a file of any size and kind, to search in. Empty if there is no such file. */
  public String anyText(String path) {
    return has(path) ? files.read(path).orElseThrow().textWithoutBom() : "";
  }

  /**
   * A JSON, TOML, INI or YAML file, by its name, or null if there is none.
   *
   * @throws BrokenConfig naming the file
   */
  public Json data(String path) {
    if (!has(path)) {
      return Values.NONE;
    }
    return load(
        path,
        content ->
            switch (ProjectPaths.extension(path)) {
              case "json", "jsonc" -> Formats.json(content);
              case "toml" -> files.toml(content);
              case "ini", "cfg", "coveragerc" -> IniFile.parse(content);
              case "js", "cjs", "mjs", "ts", "cts", "mts" -> ModuleConfigs.read(files, path);
              default -> withMergeKeys(Formats.yaml(content));
            });
  }

  private <T> T load(String path, Function<Bytes, T> reader) {
    files.track();
    return ProjectPaths.extension(path).matches("[cm]?[jt]s")
        ? reader.apply(files.read(path).orElseThrow())
        : files.load(path, reader);
  }

  private static boolean isInside(String path) {
    return !path.startsWith("/") && !path.startsWith("..");
  }

  /** YAML's `<<` lays a mapping over those that it names. */
  private static Json withMergeKeys(Json value) {
    if (value instanceof Json.Arr(List<Json> items)) {
      return new Json.Arr(items.stream().map(ProjectVersion::withMergeKeys).toList());
    }
    Map<String, Json> members = new LinkedHashMap<>();
    Values.list(value.get("<<")).forEach(base -> members.putAll(withMergeKeys(base).members()));
    value.members().forEach((key, member) -> members.put(key, withMergeKeys(member)));
    members.remove("<<");
    return value instanceof Json.Obj ? new Json.Obj(members) : value;
  }
}
