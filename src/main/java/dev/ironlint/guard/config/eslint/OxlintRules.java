package dev.ironlint.guard.config.eslint;

import dev.ironlint.guard.config.model.Level;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.RuleTable;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.ProjectPaths;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** oxlint's rules: their categories, their plugins and their many spellings. */
public final class OxlintRules {
  /** Each rule is tagged with its category and its plugin. */
  static final RuleTable TABLE = RuleTable.load("oxlint");

  /** The version of oxlint that the table is of. */
  public static final String VERSION = "1.100.0";

  static final String CORE = "eslint";

  private static final Map<String, String> PLUGIN_ALIASES =
      Map.of(
          "typescript-eslint", "typescript",
          "react-hooks", "react",
          "react-refresh", "react",
          "import-x", "import",
          "next", "nextjs",
          "next/next", "nextjs",
          "n", "node",
          "deepscan", "oxc");
  static final Set<String> PLUGINS =
      TABLE.tagsByRule().values().stream()
          .map(tags -> tags.get(1))
          .collect(Collectors.toUnmodifiableSet());

  private OxlintRules() {}

  static String plugin(String spelling) {
    String name =
        spelling
            .replaceFirst("^@", "")
            .replaceFirst("^(eslint|oxlint)-plugin-", "")
            .replace('_', '-');
    return PLUGIN_ALIASES.getOrDefault(name, name);
  }

  static String pluginOf(String rule) {
    return rule.contains("/") ? rule.substring(0, rule.lastIndexOf('/')) : CORE;
  }

  /** Whether the rule is of one of oxlint's own plugins, as opposed to a JavaScript plugin. */
  static boolean isBuiltIn(String rule) {
    return PLUGINS.contains(pluginOf(rule));
  }

  /** The one name of a rule: bare for a core rule, else with its plugin. */
  static String canonical(String spelling) {
    if (TABLE.knows(spelling)) {
      return spelling;
    }
    String name = ProjectPaths.last(spelling);
    if (name.equals(spelling)) {
      return TABLE.tagsByRule().keySet().stream()
          .filter(rule -> rule.endsWith("/" + name))
          .findFirst()
          .orElse(name);
    }
    String plugin = plugin(pluginOf(spelling));
    String full = plugin + "/" + name;
    // oxlint runs many of typescript-eslint's rules as the core rule of the same name.
    boolean core =
        plugin.equals(CORE)
            || (plugin.equals("typescript") && !TABLE.knows(full) && TABLE.knows(name));
    return core ? name : PLUGINS.contains(plugin) ? full : spelling;
  }

  /** The settings against which any rule that is turned off, and nothing else, is a loss. */
  static Settings untouched() {
    Settings settings = new Settings();
    settings.ceiling = _ -> Level.INFO;
    TABLE.tagged("correctness").stream()
        .filter(rule -> pluginOf(rule).equals(CORE))
        .forEach(rule -> settings.rule(rule, new Rule(Level.INFO, "on", List.of())));
    return settings;
  }
}
