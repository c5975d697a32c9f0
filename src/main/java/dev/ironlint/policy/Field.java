package dev.ironlint.policy;

import dev.ironlint.glob.Glob;
import dev.ironlint.text.Problem;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** A key with its value, read as the type that the policy format wants there. */
record Field(String key, Place place, YamlNode value) {
  /** A problem with the value, as a sentence that starts with the key. */
  Problem problem(String complaint) {
    return (value.isNull() ? place : value.place()).problem("`" + key + "` " + complaint);
  }

  String text() {
    if (value.isNull()) {
      throw problem("has no value. Give it one, or remove it.");
    }
    if (value instanceof YamlNode.Scalar scalar) {
      return scalar.text();
    }
    throw problem("must be text. Put it in quotes if it starts with [ or { or holds \": \".");
  }

  boolean flag() {
    return switch (plainText()) {
      case "true", "True", "TRUE" -> true;
      case "false", "False", "FALSE" -> false;
      default -> throw problem("must be true or false, without quotes.");
    };
  }

  int wholeNumber() {
    String digits = plainText();
    if (digits.isEmpty() || !digits.chars().allMatch(c -> c >= '0' && c <= '9')) {
      throw problem("must be a whole number, such as 30, without quotes or a unit.");
    }
    return (int) Double.parseDouble(digits);
  }

  /** Zero acts as one second, as in ironlint 0.12. */
  Duration seconds() {
    return Duration.ofSeconds(Math.max(1, wholeNumber()));
  }

  String oneOf(Collection<String> words) {
    if (!words.contains(text())) {
      throw problem("cannot be `" + text() + "`. " + Typos.suggest(text(), words));
    }
    return text();
  }

  /** The constant whose name, in lower case, the value is. */
  <E extends Enum<E>> E oneOf(E[] constants) {
    List<String> words = Stream.of(constants).map(Guards::word).toList();
    return constants[words.indexOf(oneOf(words))];
  }

  Glob glob(PatternBudget budget) {
    String pattern = text();
    if (pattern.isBlank()) {
      throw problem("has an empty glob. Write \"**\" for every file.");
    }
    if (pattern.startsWith("!")) {
      throw problem(
          "cannot negate a glob with `!`. List only what is meant; a check has `exclude` for what to leave out.");
    }
    if (pattern.startsWith("../")) {
      throw problem(
          "cannot reach above the policy's directory. Move the policy up, or put another there.");
    }
    Glob glob;
    try {
      glob = Glob.compile(pattern);
    } catch (Problem malformed) {
      throw value.place().problem(Problem.describe(malformed));
    }
    budget.spend(glob.size(), value.place());
    return glob;
  }

  boolean isList() {
    return value instanceof YamlNode.Sequence;
  }

  /** The items of a list, each under this key. */
  List<Field> itemsOrNone() {
    if (!(value instanceof YamlNode.Sequence list)) {
      String example = value instanceof YamlNode.Scalar s && !s.isNull() ? s.text() : "...";
      throw problem("must be a list. Write `" + key + ": [" + example + "]`.");
    }
    return list.items().stream().map(item -> new Field(key, item.place(), item)).toList();
  }

  List<Field> items() {
    List<Field> items = itemsOrNone();
    if (items.isEmpty()) {
      throw problem("is an empty list. Add an entry, or remove it.");
    }
    return items;
  }

  List<String> texts() {
    return items().stream().map(Field::text).toList();
  }

  /** The fields of a mapping that may hold only the given keys. */
  Fields fields(List<String> known) {
    if (!(value instanceof YamlNode.Mapping mapping)) {
      throw problem(
          "must be a mapping, with keys such as `" + known.getFirst() + ":` indented below it.");
    }
    return Fields.of(mapping, known);
  }

  private String plainText() {
    return value instanceof YamlNode.Scalar scalar && scalar.plain() ? scalar.text() : "";
  }
}
