package dev.ironlint.guard.self.switches;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** Reads settings in JSON, TOML or YAML into one kind of tree. */
final class Documents {
  private static final int MAX_VALUES = 200_000;

  static final class Unreadable extends Exception {
    private static final long serialVersionUID = 1L;

    Unreadable(@Nullable String reason) {
      super(String.valueOf(reason).strip().replaceAll("\\s+", " "), null, false, false);
    }
  }

  private int values;

  private Documents() {}

  static Json byExtension(Path file, Bytes content) throws Unreadable {
    String name = RealPaths.name(file);
    if (name.endsWith(".toml")) {
      return toml(content.textWithoutBom());
    }
    return name.contains(".json") ? json(content) : yaml(content.textWithoutBom());
  }

  /** Comments and trailing commas are accepted. */
  static Json json(Bytes content) throws Unreadable {
    try {
      return JsonReader.parseWithComments(content);
    } catch (JsonSyntaxException e) {
      throw new Unreadable(e.getMessage());
    }
  }

  static Json toml(String text) throws Unreadable {
    try {
      TomlParseResult table = Toml.parse(text);
      if (table.hasErrors()) {
        throw new Unreadable(table.errors().getFirst().toString());
      }
      return new Documents().tree(table, 0);
    } catch (StackOverflowError e) {
      throw new Unreadable("it is nested too deep");
    }
  }

  private static Json yaml(String text) throws Unreadable {
    try {
      return new Documents().tree(new Load(LoadSettings.builder().build()).loadFromString(text), 0);
    } catch (YamlEngineException e) {
      throw new Unreadable(e.getMessage());
    } catch (StackOverflowError e) {
      throw new Unreadable("it is nested too deep");
    }
  }

  /** Counts as it goes, since YAML's aliases can make a small text a vast or endless tree. */
  private Json tree(@Nullable Object value, int depth) throws Unreadable {
    if (++values > MAX_VALUES || depth > JsonReader.MAX_NESTING) {
      throw new Unreadable("it is too large or nested too deep");
    }
    Object plain =
        value instanceof TomlTable table
            ? table.toMap()
            : value instanceof TomlArray array ? array.toList() : value;
    if (plain instanceof Map<?, ?> map) {
      Map<String, Json> members = new LinkedHashMap<>();
      for (var member : map.entrySet()) {
        members.put(
            member.getKey() instanceof String name ? name : "", tree(member.getValue(), depth + 1));
      }
      return new Json.Obj(members);
    }
    if (plain instanceof Collection<?> collection) {
      List<Json> items = new ArrayList<>();
      for (Object item : collection) {
        items.add(tree(item, depth + 1));
      }
      return new Json.Arr(items);
    }
    return Json.of(plain);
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

  static boolean isFalse(Json value) {
    return value.equals(new Json.Bool(false));
  }
}
