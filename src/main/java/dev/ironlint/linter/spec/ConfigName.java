package dev.ironlint.linter.spec;

import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The name of a config file.
 *
 * @param name may have directories before it, such as ".github/actionlint.yaml"
 * @param section for a file that several tools share: what shows that this one has a part in it
 * @param key the dotted path of that part, or "" if it is not known by one
 */
public record ConfigName(String name, @Nullable Pattern section, String key) {
  /** From a spec: "NAME", "NAME#KEY" for a table, section or member, or {NAME: PATTERN}. */
  static ConfigName of(Json entry) {
    if (entry instanceof Json.Obj(Map<String, Json> members)) {
      String name = members.keySet().iterator().next();
      return new ConfigName(name, Pattern.compile(entry.string(name), Pattern.MULTILINE), "");
    }
    String[] parts = entry.text().orElseThrow().split("#", 2);
    if (parts.length == 1) {
      return new ConfigName(parts[0], null, "");
    }
    String key = Pattern.quote(parts[1]);
    String section =
        parts[0].endsWith(".json")
            ? "\"" + key + "\"\\s*:"
            : "^[ \\t]*"
                + (parts[0].endsWith(".toml") ? "\\[*" : "\\[")
                + "[ \\t]*"
                + key
                + "[ \\t]*[.\\]=]";
    return new ConfigName(parts[0], Pattern.compile(section, Pattern.MULTILINE), parts[1]);
  }

  /** The first of the names that a directory holds. */
  public static Optional<Path> in(Path directory, List<ConfigName> names) {
    for (ConfigName name : names) {
      if (name.isIn(directory)) {
        return Optional.of(directory.resolve(name.name()));
      }
    }
    return Optional.empty();
  }

  public boolean isIn(Path directory) {
    Path file = directory.resolve(name);
    return file.toFile().isFile()
        && (section == null || hasPartIn(Disk.read(file).orElse(Bytes.EMPTY)));
  }

  /** Whether a file of this name, with this content, configures the tool. */
  public boolean hasPartIn(Bytes content) {
    return section == null || section.matcher(content.textWithoutBom()).find();
  }
}
