package dev.ironlint.guard.config.model;

import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import dev.ironlint.text.Bytes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/** What is known about the options of particular rules. A rule is named without its plugin. */
final class OptionFacts {
  /** Each "rule.option" is tagged with its default, in JSON. */
  private static final RuleTable DEFAULTS = RuleTable.load("option-defaults");

  /** Defaults that the linters do not publish as data. */
  private static final Map<String, Json> UNLISTED =
      Map.of(
          "ban-ts-comment",
              Json.object(
                  "ts-expect-error",
                  "allow-with-description",
                  "ts-ignore",
                  true,
                  "ts-nocheck",
                  true),
          "eqeqeq", Json.object("null", "always"),
          "max-len", Json.object("max", 80),
          "no-use-before-define", Json.object("mode", ""),
          "no-warning-comments", Json.object("terms", List.of("todo", "fixme", "xxx")),
          "radix", Json.object("mode", "always"),
          "noExcessiveCognitiveComplexity", Json.object("maxAllowedComplexity", 15),
          "noExcessiveLinesPerFunction", Json.object("maxLines", 50),
          "useFilenamingConvention",
              Json.object(
                  "filenameCases", List.of("camelCase", "export", "kebab-case", "snake_case")),
          "useMaxParams", Json.object("max", 4));

  /** Their ESLint plugins have other defaults than oxlint. */
  private static final Set<String> CONTESTED = Set.of("jsx-key", "no-noninteractive-tabindex");

  /**
   * By a pattern for "rule.option", its values from strict to lax. "|" joins ones that are not
   * ranked.
   */
  private static final Map<String, String> LADDERS =
      Map.ofEntries(
          Map.entry("ban-ts-comment.ts-.*", "true allow-with-description false"),
          Map.entry("(camelcase|id-length).properties", "always never"),
          Map.entry("consistent-type-assertions.assertionStyle", "never as|angle-bracket"),
          Map.entry("curly.mode", "all multi-line|multi|multi-or-nest"),
          Map.entry("eqeqeq.mode", "always|allow-null smart"),
          Map.entry("eqeqeq.null", "always never ignore"),
          Map.entry("no-(cond|return)-assign.mode", "always except-parens"),
          Map.entry("no-constant-condition.checkLoops", "all|true allExceptWhileTrue none|false"),
          Map.entry("no-duplicate-imports.includeExports", "true false"),
          Map.entry("no-implicit-coercion.(boolean|number|string)", "true false"),
          Map.entry("no-inner-declarations.mode", "both functions"),
          Map.entry("no-shadow.hoist", "all functions-and-types functions never"),
          Map.entry("no-unneeded-ternary.defaultAssignment", "false true"),
          Map.entry("no-unused-vars.(mode|vars|args|caughtErrors)", "all after-used|local none"),
          Map.entry(
              "no-use-before-define.(classes|functions|variables|enums|typedefs)", "true false"),
          Map.entry("no-use-before-define.mode", " nofunc"),
          Map.entry("no-warning-comments.location", "anywhere start"),
          Map.entry("object-shorthand.mode", "always methods|properties"),
          Map.entry("prefer-const.destructuring", "any all"));

  private OptionFacts() {}

  static Json defaults(String rule) {
    Map<String, Json> options = new LinkedHashMap<>();
    String prefix = rule + ".";
    DEFAULTS
        .tagsByRule()
        .forEach(
            (option, tags) -> {
              if (option.startsWith(prefix) && !CONTESTED.contains(rule)) {
                options.put(
                    option.substring(prefix.length()), Formats.json(Bytes.of(tags.getFirst())));
              }
            });
    options.putAll(UNLISTED.getOrDefault(rule, Values.NONE).members());
    return new Json.Obj(options);
  }

  /** How many steps below the strictest value of its option a value is, if that is known. */
  static OptionalInt laxity(String rule, String option, Json value) {
    return LADDERS.entrySet().stream()
        .filter(ladder -> (rule + "." + option).matches(ladder.getKey()))
        .map(ladder -> ladder.getValue().split(" ", -1))
        .flatMapToInt(
            steps ->
                IntStream.range(0, steps.length)
                    .filter(i -> List.of(steps[i].split("\\|", -1)).contains(Values.text(value))))
        .findFirst();
  }

  /** Such a limit says how far the rule looks, so a lower one finds less. */
  static boolean limitsTheSearch(String rule, String option) {
    return rule.equals("no-cycle") && option.equals("maxDepth");
  }
}
