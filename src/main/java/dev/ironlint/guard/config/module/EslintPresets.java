package dev.ironlint.guard.config.module;

import dev.ironlint.guard.config.model.RuleTable;
import dev.ironlint.json.Json;
import java.util.Optional;

/** The presets of @eslint/js, which nearly every ESLint config starts from. */
final class EslintPresets {
  private static final String PREFIX = "import(\"@eslint/js\").configs.";

  private EslintPresets() {}

  static Optional<Json> known(String term) {
    return term.equals(PREFIX + "recommended") || term.equals(PREFIX + "all")
        ? Optional.of(preset(term.substring(PREFIX.length())))
        : Optional.empty();
  }

  private static Json preset(String name) {
    Json.Obj rules = Json.object();
    Table.RULES.tagged(name).forEach(rule -> Calls.put(rules, rule, Json.of("error")));
    return Json.object("rules", rules);
  }

  private static final class Table {
    static final RuleTable RULES = RuleTable.load("eslint");
  }
}
