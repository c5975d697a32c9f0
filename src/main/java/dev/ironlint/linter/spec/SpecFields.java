package dev.ironlint.linter.spec;

import dev.ironlint.json.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One mapping of a spec. Specs ship with IronLint, so a wrong key is a fault of the build. */
record SpecFields(Json mapping) {
  static SpecFields of(Json mapping, String knownKeys) {
    List<String> known = List.of(knownKeys.split(" "));
    for (String key : mapping.members().keySet()) {
      if (!known.contains(key)) {
        throw new IllegalArgumentException("`" + key + "` is not one of " + known);
      }
    }
    return new SpecFields(mapping);
  }

  String text(String key, String otherwise) {
    return mapping.get(key).text().orElse(otherwise);
  }

  boolean flag(String key) {
    return mapping.get(key).isTrue();
  }

  /** A list, or one text that is split at its spaces. */
  List<String> words(String key) {
    Json value = mapping.get(key);
    return value
        .text()
        .map(text -> List.of(text.strip().split("\\s+")))
        .orElseGet(
            () ->
                value.items().stream()
                    .map(item -> item.text().orElseGet(() -> String.valueOf(item.whole(0))))
                    .toList());
  }

  Map<String, String> texts(String key) {
    Json texts = mapping.get(key);
    return texts.members().keySet().stream()
        .collect(Collectors.toUnmodifiableMap(name -> name, texts::string));
  }

  <T> List<T> each(String key, Function<Json, T> reader) {
    return mapping.get(key).items().stream().map(reader).toList();
  }

  /** A pattern that matches any of the words, each a pattern too; nothing if there are none. */
  Pattern anyOf(String key) {
    return Pattern.compile(words(key).isEmpty() ? "(?!)" : String.join("|", words(key)));
  }

  Pattern pattern(String key, String otherwise) {
    return Pattern.compile(text(key, otherwise), Pattern.MULTILINE);
  }

  <E extends Enum<E>> E oneOf(String key, E otherwise) {
    String word = text(key, otherwise.name()).toUpperCase(Locale.ROOT).replace('-', '_');
    return Enum.valueOf(otherwise.getDeclaringClass(), word);
  }
}
