package dev.ironlint.guard.config.eslint;

import dev.ironlint.guard.config.model.Filter;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** What an ESLint config of either format comes to. */
final class Layers {
  /**
   * @param body a config object of the flat format, or an opaque one
   * @param selects whether it names its files, which makes ESLint check them whatever their type
   */
  record Layer(Predicate<String> applies, Json body, boolean selects) {}

  /** Merely loading this plugin makes every error a warning. */
  static final String ONLY_WARN = "eslint-plugin-only-warn";

  boolean onlyWarns;

  final List<Layer> inOrder = new ArrayList<>();
  final List<Filter.Line> ignores = new ArrayList<>();
  final List<String> samples = new ArrayList<>();
  final List<Json> unknownIgnores = new ArrayList<>();

  /** Rules that a preset has on in some versions only. */
  final Set<String> maybeOn = new HashSet<>();

  void add(Predicate<String> applies, Json body, boolean selects) {
    inOrder.add(new Layer(applies, body, selects));
  }
}
