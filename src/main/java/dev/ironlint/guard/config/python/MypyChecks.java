package dev.ironlint.guard.config.python;

import dev.ironlint.guard.config.model.Direction;
import dev.ironlint.guard.config.model.Level;
import dev.ironlint.guard.config.model.Rule;
import dev.ironlint.guard.config.model.Settings;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the keys of one mypy section do to the checks. */
final class MypyChecks {
  static final String IGNORE_ERRORS = "ignore_errors";

  private static final List<String> STRICT =
      List.of(
          "disallow_any_generics",
          "disallow_subclassing_any",
          "disallow_untyped_calls",
          "disallow_untyped_defs",
          "disallow_incomplete_defs",
          "check_untyped_defs",
          "disallow_untyped_decorators",
          "warn_redundant_casts",
          "warn_unused_ignores",
          "warn_return_any",
          "implicit_reexport",
          "strict_equality",
          "extra_checks");
  private static final Set<String> LAX_WHEN_TRUE =
      Set.of(
          IGNORE_ERRORS,
          "ignore_missing_imports",
          "implicit_optional",
          "implicit_reexport",
          "allow_untyped_globals",
          "allow_redefinition",
          "allow_redefinition_old",
          "allow_redefinition_new",
          "allow_empty_bodies");
  private static final Set<String> TRUE_BY_DEFAULT =
      Set.of("implicit_reexport", "strict_optional", "warn_no_return");
  private static final Pattern STRICT_WHEN_TRUE =
      Pattern.compile(
          "(disallow|warn|strict)_(?!unused_configs).*|check_untyped_defs|extra_checks");
  private static final Set<String> OPTIONAL_CODES =
      Set.of(
          "possibly-undefined",
          "redundant-expr",
          "truthy-bool",
          "truthy-iterable",
          "ignore-without-code",
          "unused-awaitable",
          "redundant-self",
          "explicit-override",
          "unimported-reveal",
          "mutable-override",
          "exhaustive-match",
          "deprecated");
  private static final Map<String, Level> FOLLOWING =
      Map.of("normal", Level.WARN, "error", Level.WARN, "silent", Level.INFO, "skip", Level.OFF);
  private static final String CODE = "error code ";

  private MypyChecks() {}

  static Settings defaults() {
    Settings settings = new Settings();
    set(IGNORE_ERRORS, false, settings);
    Stream.concat(LAX_WHEN_TRUE.stream(), TRUE_BY_DEFAULT.stream())
        .sorted()
        .forEach(name -> set(name, TRUE_BY_DEFAULT.contains(name), settings));
    follow("normal", settings);
    settings.ceiling =
        name ->
            name.startsWith(CODE) && !OPTIONAL_CODES.contains(name.substring(CODE.length()))
                ? Level.ERROR
                : Level.OFF;
    return settings;
  }

  /** A flag beats {@code strict} wherever it stands, and enabling a code beats disabling it. */
  static void apply(Json section, Settings settings) {
    truth(section.get("strict"))
        .ifPresent(
            strict -> {
              settings.causes.put("strict", Json.of(strict));
              STRICT.forEach(name -> set(name, strict != LAX_WHEN_TRUE.contains(name), settings));
            });
    section
        .members()
        .forEach((key, value) -> truth(value).ifPresent(on -> flag(key, on, settings)));
    list(section.get("disable_error_code"))
        .forEach(
            code ->
                settings.rule(
                    CODE + code, new Rule(Level.OFF, "in disable_error_code", List.of())));
    list(section.get("enable_error_code")).forEach(code -> settings.rule(CODE + code, Rule.ON));
    section.get("follow_imports").text().ifPresent(mode -> follow(mode, settings));
    for (String key :
        List.of(
            "always_true", "always_false", "untyped_calls_exclude", "deprecated_calls_exclude")) {
      list(section.get(key)).forEach(name -> settings.allow(key, Json.of(name)));
    }
    if (section.has("plugins")) {
      settings.option("plugins", Json.of(list(section.get("plugins"))), Direction.REQUIRED);
    }
  }

  /** A TOML list, or a string with commas. */
  static List<String> list(Json value) {
    return Values.strings(value).stream()
        .flatMap(text -> Arrays.stream(text.split("[,\n]", -1)))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  /** mypy skips a flag with any other value, such as one that a comment follows on its line. */
  static Optional<Boolean> truth(Json value) {
    return switch (Values.text(value).toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on", "1" -> Optional.of(true);
      case "false", "no", "off", "0" -> Optional.of(false);
      default -> Optional.empty();
    };
  }

  /** mypy takes each flag in its inverted spelling too. */
  private static void flag(String key, boolean value, Settings settings) {
    String inverse =
        key.startsWith("no_")
            ? key.substring(3)
            : key.startsWith("allow") ? "dis" + key : key.replaceFirst("^disallow", "allow");
    if (key.equals("strict_concatenate")) {
      // This is the old name of a flag that `strict` sets.
      set("extra_checks", value, settings);
    } else if (LAX_WHEN_TRUE.contains(key)) {
      set(key, value, settings);
    } else if (LAX_WHEN_TRUE.contains(inverse)
        || (!inverse.equals(key) && STRICT_WHEN_TRUE.matcher(inverse).matches())) {
      set(inverse, !value, settings);
    } else if (STRICT_WHEN_TRUE.matcher(key).matches()) {
      set(key, value, settings);
    }
  }

  private static void set(String name, boolean value, Settings settings) {
    settings.rule(name, Rule.flag(value != LAX_WHEN_TRUE.contains(name), value));
  }

  private static void follow(String mode, Settings settings) {
    settings.rule(
        "follow_imports", new Rule(FOLLOWING.getOrDefault(mode, Level.OFF), mode, List.of()));
  }
}
