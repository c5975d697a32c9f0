package dev.ironlint.guard.self.switches;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.json.TomlAndYaml;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Reads settings in JSON, TOML or YAML into one kind of tree. */
public final class Documents {
  private Documents() {}

  public static Json byExtension(Path file, Bytes content) throws JsonSyntaxException {
    String name = RealPaths.name(file);
    if (name.endsWith(".toml")) {
      return TomlAndYaml.toml(content.textWithoutBom());
    }
    return name.contains(".json")
        ? JsonReader.parseWithComments(content)
        : TomlAndYaml.yaml(content.textWithoutBom());
  }

  /** A spelling that the order of members and the layout of the file do not change. */
  static String canonical(Json value) {
    return switch (value) {
      case Json.Obj(var members) ->
          new TreeMap<>(members)
              .entrySet().stream()
                  .map(
                      member ->
                          JsonWriter.compact(new Json.Str(member.getKey()))
                              + ":"
                              + canonical(member.getValue()))
                  .collect(Collectors.joining(",", "{", "}"));
      case Json.Arr(var items) ->
          items.stream().map(Documents::canonical).collect(Collectors.joining(",", "[", "]"));
      default -> JsonWriter.compact(value);
    };
  }

  static boolean mentionsUs(Json value) {
    return Registration.mentionsUs(canonical(value));
  }
}
