package dev.ironlint.guard.config.typescript;

import dev.ironlint.guard.config.model.Level;
import dev.ironlint.guard.config.model.Preset;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.List;
import java.util.stream.Stream;

/** The compiler options that decide what TypeScript reports. */
final class TypescriptChecks {
  /** The first version in which {@code strict} is on by default. */
  private static final int STRICT_BY_DEFAULT = 6;

  private static final List<String> FOLLOW_STRICT =
      List.of(
          "noImplicitAny",
          "noImplicitThis",
          "strictNullChecks",
          "strictFunctionTypes",
          "strictBindCallApply",
          "strictPropertyInitialization",
          "strictBuiltinIteratorReturn",
          "useUnknownInCatchVariables",
          "alwaysStrict");
  private static final List<String> OFF_BY_DEFAULT =
      List.of(
          "noUncheckedIndexedAccess",
          "exactOptionalPropertyTypes",
          "noImplicitReturns",
          "noImplicitOverride",
          "noFallthroughCasesInSwitch",
          "noPropertyAccessFromIndexSignature",
          "noUnusedLocals",
          "noUnusedParameters",
          "checkJs",
          "erasableSyntaxOnly");
  private static final String SIDE_EFFECTS = "noUncheckedSideEffectImports";
  private static final String CASING = "forceConsistentCasingInFileNames";
  private static final List<String> LAX_WHEN_TRUE =
      List.of(
          "noCheck",
          "skipLibCheck",
          "suppressImplicitAnyIndexErrors",
          "suppressExcessPropertyErrors",
          "noStrictGenericChecks",
          "allowUmdGlobalAccess");

  /** These are errors when false, and hints in an editor when unset. */
  private static final List<String> HINTS = List.of("allowUnreachableCode", "allowUnusedLabels");

  private TypescriptChecks() {}

  static void validate(Json config) {
    Values.members("compilerOptions", config.get("compilerOptions"))
        .forEach(
            (name, value) -> {
              boolean flag =
                  name.equals("strict")
                      || Stream.of(FOLLOW_STRICT, OFF_BY_DEFAULT, LAX_WHEN_TRUE, HINTS)
                          .anyMatch(list -> list.contains(name));
              if (flag && !(value instanceof Json.Bool || value instanceof Json.Null)) {
                throw new BrokenConfig(name + " must be true or false");
              }
            });
  }

  /**
   * @param unknown the bases that could not be read
   * @param major TypeScript's version, or 0
   */
  static Settings of(Json options, List<Preset> unknown, int major) {
    Settings settings = new Settings();
    boolean modern = major >= STRICT_BY_DEFAULT;
    FOLLOW_STRICT.forEach(name -> settings.rule(name, Rule.flag(modern, modern)));
    OFF_BY_DEFAULT.forEach(name -> settings.rule(name, Rule.flag(false, false)));
    LAX_WHEN_TRUE.forEach(name -> settings.rule(name, Rule.flag(true, false)));
    HINTS.forEach(name -> settings.rule(name, new Rule(Level.INFO, "not set", List.of())));
    settings.rule(SIDE_EFFECTS, Rule.flag(modern, modern));
    settings.rule(CASING, Rule.flag(true, true));
    if (major == 0) {
      settings.presets.add(
          new Preset("the default of an unknown TypeScript version", FOLLOW_STRICT::contains));
    }
    int defaults = settings.presets.size();
    settings.presets.addAll(unknown);
    // What the version's default cannot touch is settled as far as that preset goes.
    settings.rules.replaceAll(
        (name, entry) ->
            FOLLOW_STRICT.contains(name) ? entry : new Settings.Entry(entry.rule(), defaults));
    settings.causes.put("strict", options.get("strict"));
    for (String name : List.copyOf(settings.rules.keySet())) {
      Json value =
          FOLLOW_STRICT.contains(name)
              ? Values.or(options.get(name), options.get("strict"))
              : options.get(name);
      if (value instanceof Json.Bool(boolean set)) {
        boolean lax = LAX_WHEN_TRUE.contains(name) || HINTS.contains(name);
        settings.rule(name, Rule.flag(set != lax, set));
      }
    }
    return settings;
  }
}
