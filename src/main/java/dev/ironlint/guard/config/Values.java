package dev.ironlint.guard.config;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the loosely typed values of config files. */
final class Values {
  static final Json NONE = new Json.Null();

  private Values() {}

  /** The items of a list. A single value is a list of one, and null a list of none. */
  static List<Json> list(Json value) {
    return value instanceof Json.Arr || value instanceof Json.Null ? value.items() : List.of(value);
  }

  /** The strings of a list, less any that cannot be worked out. */
  static List<String> strings(Json value) {
    return list(value).stream()
        .filter(item -> !Opaque.is(item))
        .flatMap(item -> item.text().stream())
        .toList();
  }

  static List<Json> flattened(List<Json> items) {
    List<Json> flat = new ArrayList<>();
    items.forEach(
        item -> flat.addAll(item instanceof Json.Arr ? flattened(item.items()) : List.of(item)));
    return flat;
  }

  /** Whether the value is a number, or a string that is known. */
  static boolean isScalar(Json value) {
    return value instanceof Json.Num || (value instanceof Json.Str && !Opaque.is(value));
  }

  /** A string as it is, and any other value as JSON. */
  static String text(Json value) {
    return value.text().orElseGet(() -> Opaque.term(value));
  }

  static Json or(Json value, Object otherwise) {
    return value instanceof Json.Null ? Json.of(otherwise) : value;
  }

  /** The value at a dotted path. */
  static Json at(Json top, String path) {
    Json value = top;
    for (String key : path.split("\\.", -1)) {
      value = value.get(key);
    }
    return value;
  }

  /** The members of an object. One that cannot be worked out reads as a spread of itself. */
  static Map<String, Json> members(String name, Json value) {
    if (Opaque.is(value)) {
      return Map.of(Opaque.key(value), value);
    }
    if (!(value instanceof Json.Obj || value instanceof Json.Null)) {
      throw new BrokenConfig(name + " must be an object");
    }
    return value.members();
  }

  /** Lays one object over another at every depth. */
  static Json merge(Json below, Json above) {
    if (!(below instanceof Json.Obj && above instanceof Json.Obj)) {
      return above;
    }
    Map<String, Json> merged = new LinkedHashMap<>(below.members());
    above.members().forEach((key, value) -> merged.merge(key, value, Values::merge));
    return new Json.Obj(merged);
  }

  /** Parses a config file that holds one JSON object, comments and trailing commas allowed. */
  static Json parse(Bytes content) {
    Json value = parseAny(content);
    if (!(value instanceof Json.Obj)) {
      throw new BrokenConfig("it must hold one object");
    }
    return value;
  }

  static Json parseAny(Bytes content) {
    try {
      return JsonReader.parseWithComments(content);
    } catch (JsonSyntaxException e) {
      throw new BrokenConfig(String.valueOf(e.getMessage()));
    }
  }
}
