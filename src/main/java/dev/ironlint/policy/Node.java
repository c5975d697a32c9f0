package dev.ironlint.policy;

import java.util.List;
import java.util.Map;

/** A YAML value that knows where it was written. */
sealed interface Node {
  Place place();

  /** Only a plain scalar, one without quotes, can be a number, a boolean or null. */
  record Scalar(Place place, String text, boolean plain) implements Node {}

  record Sequence(Place place, List<Node> items) implements Node {}

  record Mapping(Place place, Map<String, Field> fields) implements Node {}

  default boolean isNull() {
    return this instanceof Scalar scalar
        && scalar.plain()
        && (scalar.text().isEmpty()
            || List.of("~", "null", "Null", "NULL").contains(scalar.text()));
  }
}
