package dev.ironlint.guard.config.python;

import dev.ironlint.guard.config.model.Level;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.RuleTable;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.python.RuffReader.Layer;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Ruff's rule selectors, and how those of one file combine. */
final class RuffRules {
  /**
   * Rules are "CODE=name", tagged with their category, "preview" or "removed", the defaults that
   * they are in, and the docstring conventions that drop them.
   */
  private static final RuleTable TABLE = RuleTable.load("ruff");

  private static final List<String> ENABLING = List.of("select", "extend-select");
  private static final List<String> DISABLING = List.of("ignore", "extend-ignore");
  private static final List<String> OLD_DEFAULTS = List.of("E4", "E7", "E9", "F");
  private static final Map<String, String> CONTRADICTED = Map.of("D211", "D203", "D212", "D213");
  private static final int SINGLE_RULE = 100;

  private record Known(String code, String letters, String name, List<String> tags) {}

  private static final List<Known> RULES =
      TABLE.tagsByRule().entrySet().stream()
          .map(
              rule -> {
                String[] parts = rule.getKey().split("=", 2);
                return new Known(parts[0], letters(parts[0]), parts[1], rule.getValue());
              })
          .toList();
  private static final Set<String> CODES =
      RULES.stream().map(Known::code).collect(Collectors.toUnmodifiableSet());

  private RuffRules() {}

  static void validate(Layer layer) {
    for (String key : Stream.concat(ENABLING.stream(), DISABLING.stream()).toList()) {
      if (!(layer.lint(key) instanceof Json.Arr || layer.lint(key) instanceof Json.Null)) {
        throw new BrokenConfig(key + " must be a list");
      }
    }
  }

  static void defaults(Settings settings, boolean preview, boolean old) {
    if (old) {
      OLD_DEFAULTS.forEach(
          selector -> codes(selector, preview).forEach(code -> settings.rule(code, Rule.ON)));
    } else {
      String tag = preview ? "preview-default" : "default";
      RULES.stream()
          .filter(rule -> rule.tags().contains(tag))
          .forEach(rule -> settings.rule(rule.code(), Rule.ON));
    }
    // A selector that we do not know may be one of a newer Ruff.
    settings.ceiling = code -> CODES.contains(code) ? Level.OFF : Level.ERROR;
  }

  /** The more specific selector wins; of two that are equally so, the one that disables. */
  static void select(Layer layer, Settings settings, boolean preview, boolean onlyExplicitPreview) {
    if (layer.lint("select") instanceof Json.Arr) {
      settings.rules.clear();
    }
    record Choice(String selector, Rule rule) {}
    List<Choice> choices = new ArrayList<>();
    for (String key : Stream.concat(ENABLING.stream(), DISABLING.stream()).toList()) {
      Rule rule = ENABLING.contains(key) ? Rule.ON : Rule.OFF;
      Values.strings(layer.lint(key)).forEach(selector -> choices.add(new Choice(selector, rule)));
      if (layer.lint(key) instanceof Json.Arr) {
        settings.causes.put("lint." + key, layer.lint(key));
      }
    }
    choices.sort(Comparator.comparingInt(choice -> specificity(choice.selector())));
    for (Choice choice : choices) {
      boolean explicit = !onlyExplicitPreview || specificity(choice.selector()) == SINGLE_RULE;
      for (String code :
          codes(choice.selector(), !choice.rule().mayBeOn() || (preview && explicit))) {
        settings.rule(code, choice.rule());
      }
    }
  }

  /** A docstring convention turns some rules off, unless they are selected one by one. */
  static void convention(Json convention, List<Layer> layers, Settings settings) {
    settings.causes.put("pydocstyle.convention", convention);
    Set<String> selected =
        layers.stream()
            .flatMap(
                layer -> ENABLING.stream().flatMap(key -> Values.strings(layer.lint(key)).stream()))
            .collect(Collectors.toSet());
    String tag = "not-" + convention.text().orElse("");
    RULES.stream()
        .filter(rule -> rule.tags().contains(tag) && !selected.contains(rule.code()))
        .forEach(rule -> settings.rule(rule.code(), Rule.OFF));
    // Of two rules that contradict each other, Ruff drops one.
    CONTRADICTED.forEach(
        (kept, dropped) -> {
          if (settings.mayBeOn(kept) && !selected.contains(dropped)) {
            settings.rule(dropped, Rule.OFF);
          }
        });
  }

  /** The rules that a selector stands for. One that we do not know stands for itself. */
  static List<String> codes(String spelling, boolean preview) {
    String selector = spelling.replaceFirst("^TCH", "TC");
    String letters = letters(selector);
    List<Known> matched =
        RULES.stream()
            .filter(
                rule ->
                    selector.equals("ALL")
                        || (rule.code().startsWith(selector)
                            && (rule.letters().equals(letters) || selector.equals("PL")))
                        || rule.name().equals(selector)
                        || rule.tags().getFirst().equals(selector))
            .toList();
    return matched.isEmpty()
        ? List.of(selector)
        : matched.stream()
            .filter(rule -> !rule.tags().contains("removed"))
            .filter(rule -> preview || !rule.tags().contains("preview"))
            .map(Known::code)
            .toList();
  }

  private static int specificity(String selector) {
    if (CODES.contains(selector) || selector.contains("-")) {
      return SINGLE_RULE;
    }
    return switch (selector) {
      case "ALL" -> 0;
      case "C", "T" -> 2;
      case "PL", "C4", "C90", "T10", "T20" -> 3;
      default -> {
        int digits = selector.length() - letters(selector).length();
        yield letters(selector).isEmpty() ? 1 : 3 + digits + (selector.startsWith("PL") ? 1 : 0);
      }
    };
  }

  private static String letters(String code) {
    int end = 0;
    while (end < code.length() && Character.isUpperCase(code.charAt(end))) {
      end++;
    }
    return code.substring(0, end);
  }
}
