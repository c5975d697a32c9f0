package dev.ironlint.policy;

import java.util.List;
import java.util.Map;

/** A YAML value that knows where it was written. */
sealed interface YamlNode {
  Place place();

  /** Only a plain scalar, one without quotes, can be a number, a boolean or null. */
  record Scalar(Place place, String text, boolean plain) implements YamlNode {}

  record Sequence(Place place, List<YamlNode> items) implements YamlNode {}

  record Mapping(Place place, Map<String, Field> fields) implements YamlNode {}

  default boolean isNull() {
    return this instanceof Scalar scalar
        && scalar.plain()
        && (scalar.text().isEmpty()
            || List.of("~", "null", "Null", "NULL").contains(scalar.text()));
  }
}
