package dev.ironlint.policy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The entries of a mapping whose keys are all known. */
record Fields(Map<String, Field> byKey) {
  /** ironlint 0.12 reads these as left out when they have no value. */
  private static final Set<String> MAY_BE_NULL =
      Set.of("extends", "execution", "name", "run", "steps");

  static Fields of(YamlNode.Mapping mapping, List<String> known) {
    for (Field field : mapping.fields().values()) {
      if (!known.contains(field.key())) {
        String advice = Typos.suggest(field.key(), known);
        throw field.place().problem("unknown key `" + field.key() + "`. " + advice);
      }
    }
    return new Fields(mapping.fields());
  }

  Optional<Field> get(String key) {
    Field field = byKey.get(key);
    return field == null || (field.value().isNull() && MAY_BE_NULL.contains(key))
        ? Optional.empty()
        : Optional.of(field);
  }

  @Nullable String textOrNull(String key) {
    return get(key).map(Field::text).orElse(null);
  }

  List<String> textsOrNone(String key) {
    return get(key).map(Field::texts).orElse(List.of());
  }
}
