package dev.ironlint.guard.config.source;

import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the loosely typed values of config files. */
public final class Values {
  public static final Json NONE = new Json.Null();

  private static final int MAX_SHOWN = 100;

  private Values() {}

  /** The items of a list. A single value is a list of one, and null a list of none. */
  public static List<Json> list(Json value) {
    return value instanceof Json.Arr || value instanceof Json.Null ? value.items() : List.of(value);
  }

  /** The strings of a list, less any that cannot be worked out. */
  public static List<String> strings(Json value) {
    return list(value).stream()
        .filter(item -> !Opaque.is(item))
        .flatMap(item -> item.text().stream())
        .toList();
  }

  public static List<Json> flattened(List<Json> items) {
    List<Json> flat = new ArrayList<>();
    items.forEach(
        item -> flat.addAll(item instanceof Json.Arr ? flattened(item.items()) : List.of(item)));
    return flat;
  }

  /** Whether the value is a number, or a string that is known. */
  public static boolean isScalar(Json value) {
    return value instanceof Json.Num || (value instanceof Json.Str && !Opaque.is(value));
  }

  /** A string as it is, and any other value as JSON. */
  public static String text(Json value) {
    return value.text().orElseGet(() -> Opaque.term(value));
  }

  public static Json or(Json value, Object otherwise) {
    return value instanceof Json.Null ? Json.of(otherwise) : value;
  }

  /** The value at a dotted path. */
  public static Json at(Json top, String path) {
    Json value = top;
    for (String key : path.split("\\.", -1)) {
      value = value.get(key);
    }
    return value;
  }

  /** The members of an object. One that cannot be worked out reads as a spread of itself. */
  public static Map<String, Json> members(String name, Json value) {
    if (Opaque.is(value)) {
      return Map.of(Opaque.key(value), value);
    }
    if (!(value instanceof Json.Obj || value instanceof Json.Null)) {
      throw new BrokenConfig(name + " must be an object");
    }
    return value.members();
  }

  /** Lays one object over another at every depth. */
  public static Json merge(Json below, Json above) {
    if (!(below instanceof Json.Obj && above instanceof Json.Obj)) {
      return above;
    }
    Map<String, Json> merged = new LinkedHashMap<>(below.members());
    above.members().forEach((key, value) -> merged.merge(key, value, Values::merge));
    return new Json.Obj(merged);
  }

  /** A value as a refusal shows it. */
  public static String brief(Json value) {
    return brief(value, NONE);
  }

  /** Of a long list, only what the other one lacks is shown. */
  public static String brief(Json value, Json other) {
    String text = value instanceof Json.Null ? "not set" : Opaque.term(value);
    if (text.length() > MAX_SHOWN
        && other instanceof Json.Arr
        && value instanceof Json.Arr(List<Json> items)) {
      Set<Json> shared = new HashSet<>(other.items());
      List<String> own =
          items.stream().filter(item -> !shared.contains(item)).map(Opaque::term).toList();
      text = own.isEmpty() ? "[…]" : "[…, " + String.join(", ", own) + "]";
    }
    return text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "…" : text;
  }
}
