package dev.ironlint.guard.config.source;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.text.Bytes;
import java.util.LinkedHashMap;
import java.util.Map;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** Reads TOML as {@link Json}. Only this class loads the TOML library. */
public final class TomlFile {
  private TomlFile() {}

  public static Json parse(Bytes content) {
    try {
      TomlParseResult result = Toml.parse(content.textWithoutBom());
      if (result.hasErrors()) {
        var error = result.errors().getFirst();
        throw new BrokenConfig("line " + error.position().line() + ": " + error.getMessage());
      }
      return convert(result, 0);
    } catch (StackOverflowError tooDeep) {
      throw new BrokenConfig("it nests too deeply");
    }
  }

  private static Json convert(Object value, int depth) {
    if (depth > JsonReader.MAX_NESTING) {
      throw new BrokenConfig("it nests more than " + JsonReader.MAX_NESTING + " deep");
    }
    if (value instanceof TomlTable table) {
      Map<String, Json> members = new LinkedHashMap<>();
      table.entrySet().forEach(e -> members.put(e.getKey(), convert(e.getValue(), depth + 1)));
      return new Json.Obj(members);
    }
    return value instanceof TomlArray array
        ? new Json.Arr(array.toList().stream().map(item -> convert(item, depth + 1)).toList())
        : Json.of(value);
  }
}
