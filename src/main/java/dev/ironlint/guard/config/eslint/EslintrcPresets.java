package dev.ironlint.guard.config.eslint;

import dev.ironlint.guard.config.module.Evaluator;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.json.Json;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells the names in an .eslintrc as a flat config would import what they stand for. */
final class EslintrcPresets {
  private static final Pattern PLUGIN = Pattern.compile("plugin:(.+)/([^/]+)");
  private static final Pattern HYPHEN = Pattern.compile("-(\\w)");

  /** ESLint 8 recommended these, and the table of a later version does not. */
  static final List<String> ONCE_RECOMMENDED =
      List.of(
          "no-extra-semi", "no-inner-declarations", "no-mixed-spaces-and-tabs", "no-new-symbol");

  private EslintrcPresets() {}

  /** The config that an entry of {@code extends} names. */
  static Json named(String name) {
    Matcher plugin = PLUGIN.matcher(name);
    if (name.matches("eslint:(recommended|all)")) {
      return Evaluator.member(
          imported("@eslint/js", ".configs"), name.substring("eslint:".length()));
    }
    if (!plugin.matches()) {
      return imported(name.startsWith(".") ? name : configPackage(name), "");
    }
    return plugin.group(1).equals("@typescript-eslint")
        ? imported(
            "typescript-eslint",
            ".configs."
                + HYPHEN
                    .matcher(plugin.group(2))
                    .replaceAll(part -> part.group(1).toUpperCase(Locale.ROOT)))
        : imported(withPrefix(plugin.group(1), "eslint-plugin"), ".configs." + plugin.group(2));
  }

  static String configPackage(String name) {
    return withPrefix(name, "eslint-config");
  }

  /** "x" is short for "PREFIX-x", "@s" for "@s/PREFIX" and "@s/x" for "@s/PREFIX-x". */
  private static String withPrefix(String name, String prefix) {
    if (name.startsWith("@") && !name.contains("/")) {
      return name + "/" + prefix;
    }
    int start = name.startsWith("@") ? name.indexOf('/') + 1 : 0;
    return name.startsWith(prefix, start)
        ? name
        : name.substring(0, start) + prefix + "-" + name.substring(start);
  }

  private static Json imported(String specifier, String member) {
    return Opaque.of("import(\"" + specifier + "\")" + member);
  }
}
