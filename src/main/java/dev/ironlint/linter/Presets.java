package dev.ironlint.linter;

import dev.ironlint.policy.Event;
import dev.ironlint.policy.ToolDefaults;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What `uses` gives a check by default. Every cold hook reads it, so it loads no linter. */
final class Presets {
  private static final Set<Event> EACH_WRITE = Set.of(Event.WRITE);
  private static final Set<Event> BOTH_SIDES_OF_A_WRITE = Set.of(Event.WRITE, Event.AFTER_WRITE);
  private static final Set<Event> WHOLE_TREE = Set.of(Event.STOP, Event.PRE_COMMIT);

  private static final String SCRIPTS = "js,jsx,mjs,cjs,ts,tsx,mts,cts";

  /** To the rules that know types, whatever is done with a name not defined yet is unsafe. */
  private static final String UNUSED_OR_UNDEFINED =
      "no-unused-vars no-unused-imports no-unused-private-class-members no-undef jsx-no-undef"
          + " no-unsafe-argument no-unsafe-assignment no-unsafe-call no-unsafe-member-access"
          + " no-unsafe-return";

  private static final String UNUSED_OR_UNDEFINED_IN_TSC =
      "TS2304 TS2552 TS6133 TS6138 TS6192 TS6196 TS6198";

  static final Map<String, ToolDefaults> ALL =
      Map.ofEntries(
          preset(
              "oxlint",
              "*.{[jJtT][sS],[jJtT][sS][xX],[cCmM][jJtT][sS]} *.{vue,svelte,astro}",
              BOTH_SIDES_OF_A_WRITE,
              UNUSED_OR_UNDEFINED + " " + UNUSED_OR_UNDEFINED_IN_TSC),
          preset("eslint", "*.{" + SCRIPTS + ",vue,svelte,astro}", EACH_WRITE, UNUSED_OR_UNDEFINED),
          preset(
              "biome",
              "*.{" + SCRIPTS + ",json,jsonc,css,graphql,gql,vue,svelte,astro}",
              EACH_WRITE,
              "noUnusedImports noUnusedVariables noUnusedFunctionParameters"
                  + " noUnusedPrivateClassMembers noUndeclaredVariables"),
          preset(
              "prettier",
              "*.{" + SCRIPTS + ",json,jsonc,json5,css,scss,less,html,vue,md,mdx,yml,yaml,graphql}",
              EACH_WRITE,
              ""),
          preset(
              "tsc", "*.{" + SCRIPTS + "} tsconfig*.json", WHOLE_TREE, UNUSED_OR_UNDEFINED_IN_TSC),
          preset("ruff", "*.{py,pyi}", EACH_WRITE, "F401 F821 F822 F841 RUF059"),
          preset("ruff-format", "*.{py,pyi}", EACH_WRITE, ""),
          preset("mypy", "*.{py,pyi}", WHOLE_TREE, "name-defined"),
          preset("shellcheck", "*.{sh,bash}", EACH_WRITE, "SC2034 SC2154 SC2329"),
          preset("gofmt", "*.go", EACH_WRITE, ""),
          preset("rustfmt", "*.rs", EACH_WRITE, ""));

  private Presets() {}

  private static Map.Entry<String, ToolDefaults> preset(
      String name, String files, Set<Event> events, String deferred) {
    return Map.entry(
        name,
        new ToolDefaults(
            List.of(files.split(" ")),
            events,
            deferred.isEmpty() ? Set.of() : Set.of(deferred.split(" "))));
  }
}
