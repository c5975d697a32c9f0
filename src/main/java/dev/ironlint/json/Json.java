package dev.ironlint.json;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value. Lookups never fail: a missing member, or one of another type, reads as absent.
 * Jackson's own tree needs its object mapper, whose start-up a one-off JVM cannot afford.
 */
public sealed interface Json {
  /** Members keep the order of the document; of two with one name, the later wins. */
  record Obj(Map<String, Json> members) implements Json {}

  record Arr(List<Json> items) implements Json {}

  record Str(String value) implements Json {}

  /** A number as it was spelled. */
  record Num(String spelling) implements Json {}

  record Bool(boolean value) implements Json {}

  record Null() implements Json {}

  /** Builds an object from names and values in turn. A null value leaves its member out. */
  static Obj object(@Nullable Object... namesAndValues) {
    Map<String, Json> members = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      if (namesAndValues[i + 1] != null) {
        members.put(String.valueOf(namesAndValues[i]), of(namesAndValues[i + 1]));
      }
    }
    return new Obj(members);
  }

  /** Converts null, numbers, booleans, collections and maps. Anything else becomes its text. */
  static Json of(@Nullable Object value) {
    return switch (value) {
      case null -> new Null();
      case Json json -> json;
      case Boolean bool -> new Bool(bool);
      case Number number -> new Num(number.toString());
      case Collection<?> items -> new Arr(items.stream().map(Json::of).toList());
      case Map<?, ?> map -> {
        Map<String, Json> members = new LinkedHashMap<>();
        map.forEach((name, member) -> members.put(String.valueOf(name), of(member)));
        yield new Obj(members);
      }
      default -> new Str(value.toString());
    };
  }

  default Map<String, Json> members() {
    return Map.of();
  }

  default List<Json> items() {
    return List.of();
  }

  /** The items that are strings. */
  default List<String> strings() {
    return items().stream().flatMap(item -> item.text().stream()).toList();
  }

  default Json get(String name) {
    return members().getOrDefault(name, new Null());
  }

  default boolean has(String name) {
    return !(get(name) instanceof Null);
  }

  default Optional<String> text() {
    return this instanceof Str(String value) ? Optional.of(value) : Optional.empty();
  }

  /** The text of a member, or "" if it has none. */
  default String string(String name) {
    return get(name).text().orElse("");
  }

  /** A number's whole part, or {@code otherwise} for any other value. */
  default long whole(long otherwise) {
    if (!(this instanceof Num(String spelling))) {
      return otherwise;
    }
    try {
      return Long.parseLong(spelling);
    } catch (NumberFormatException notWhole) {
      return (long) Double.parseDouble(spelling);
    }
  }

  default boolean isTrue() {
    return this instanceof Bool(boolean value) && value;
  }

  default boolean isFalse() {
    return this instanceof Bool(boolean value) && !value;
  }
}
