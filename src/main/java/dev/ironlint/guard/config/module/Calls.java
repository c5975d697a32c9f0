package dev.ironlint.guard.config.module;

import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The functions and methods whose result is known without running them. */
final class Calls {
  private static final Pattern IDENTITY =
      Pattern.compile(
          "Object\\.freeze|import\\(\"(oxlint|jest|vite|vitest/config|@playwright/test)\"\\)\\.define(Config|Project)"
              + "|import\\(\"@eslint/compat\"\\)\\.fixup(Config|Plugin)Rules");
  private static final Pattern CONCATENATION =
      Pattern.compile(
          "import\\(\"(eslint/config|@eslint/config-helpers)\"\\)\\.defineConfig"
              + "|import\\(\"typescript-eslint\"\\)\\.config"
              + "|import\\(\"eslint-define-config\"\\)\\.define(Flat)?Config");

  /** Wrappers that put configs of their own ahead of their arguments. */
  private static final Pattern WITH_PRESET =
      Pattern.compile(
          "import\\(\"[./]*\\.nuxt/eslint\\.config\\.mjs\"\\)"
              + "|import\\(\"@vue/eslint-config-typescript\"\\)\\.defineConfigWithVueTs");

  /** As {@link #WITH_PRESET}, but the `ignores` of the first argument hold for every config. */
  private static final Pattern WITH_OPTIONS =
      Pattern.compile("import\\(\"(@antfu/eslint-config|eslint-config-unjs)\"\\)");

  /** Presets that take the files to ignore as an option. */
  private static final Pattern WITH_IGNORES =
      Pattern.compile("import\\(\"neostandard\"\\)(\\.neostandard)?");

  private static final Pattern GLOBAL_IGNORES =
      Pattern.compile("import\\(\"(eslint/config|@eslint/config-helpers)\"\\)\\.globalIgnores");
  private static final Pattern LEGACY =
      Pattern.compile("new import\\(\"@eslint/eslintrc\"\\)\\.FlatCompat\\(.*\\.config");

  /** FlatCompat takes "eslint:recommended" from an option, which must be the usual one. */
  private static final Pattern LEGACY_EXTENDS =
      Pattern.compile(
          "new import\\(\"@eslint/eslintrc\"\\)\\.FlatCompat\\("
              + "(?!.*recommendedConfig:(?!import\\(\"@eslint/js\"\\)\\.configs\\.recommended))"
              + ".*\\)\\.extends");

  /** Leads the term of each preset that such a call names. */
  static final String LEGACY_PRESET = "FlatCompat extends ";

  private static final Pattern MERGE =
      Pattern.compile("import\\(\"(vite|vitest/config)\"\\)\\.mergeConfig");
  private static final String ASSIGN = "Object.assign";

  private Calls() {}

  static boolean knows(Json callee) {
    String term = Opaque.is(callee) ? Opaque.term(callee) : "";
    return term.equals(ASSIGN)
        || Stream.of(
                IDENTITY,
                CONCATENATION,
                WITH_PRESET,
                WITH_OPTIONS,
                WITH_IGNORES,
                GLOBAL_IGNORES,
                LEGACY,
                LEGACY_EXTENDS,
                MERGE)
            .anyMatch(pattern -> pattern.matcher(term).matches());
  }

  static Optional<Json> function(Json callee, List<Json> arguments) {
    String term = Opaque.term(callee);
    Json first = arguments.isEmpty() ? Values.NONE : arguments.getFirst();
    if (term.equals(ASSIGN)) {
      if (!(first instanceof Json.Obj target)) {
        return Optional.empty();
      }
      arguments.stream().skip(1).forEach(source -> assign(target, source));
      return Optional.of(target);
    } else if (IDENTITY.matcher(term).matches()) {
      return Optional.of(first);
    } else if (MERGE.matcher(term).matches()) {
      return arguments.stream().limit(2).reduce(Values::merge);
    } else if (GLOBAL_IGNORES.matcher(term).matches()) {
      return Optional.of(Json.object("ignores", first));
    } else if (WITH_IGNORES.matcher(term).matches()) {
      return Optional.of(first)
          .filter(Json.Obj.class::isInstance)
          .map(options -> withIgnores(term, options));
    } else if (WITH_OPTIONS.matcher(term).matches()) {
      return Optional.of(withOptions(callee, arguments));
    } else if (LEGACY.matcher(term).matches()) {
      return Optional.of(fromLegacy(term, first));
    } else if (LEGACY_EXTENDS.matcher(term).matches()) {
      List<Json> presets = new ArrayList<>();
      Values.strings(new Json.Arr(arguments))
          .forEach(name -> presets.add(Opaque.of(LEGACY_PRESET + name)));
      return Optional.<Json>of(new Json.Arr(presets))
          .filter(_ -> presets.size() == arguments.size());
    }
    List<Json> configs =
        new ArrayList<>(WITH_PRESET.matcher(term).matches() ? List.of(callee) : List.of());
    configs.addAll(Values.flattened(arguments));
    return Optional.of(new Json.Arr(configs));
  }

  private static Json withOptions(Json callee, List<Json> arguments) {
    List<Json> configs = new ArrayList<>(Values.flattened(arguments));
    if (!configs.isEmpty() && configs.getFirst().has("ignores")) {
      Map<String, Json> rest = new LinkedHashMap<>(configs.getFirst().members());
      configs.set(0, Json.object("ignores", rest.remove("ignores")));
      configs.add(1, new Json.Obj(rest));
    }
    configs.addFirst(callee);
    return new Json.Arr(configs);
  }

  private static Json withIgnores(String callee, Json options) {
    Map<String, Json> rest = new TreeMap<>(options.members());
    Json ignores =
        Json.object(
            "ignores", Objects.requireNonNullElse(rest.remove("ignores"), Json.of(List.of())));
    return new Json.Arr(
        new ArrayList<>(
            List.of(ignores, Opaque.of(callee + "(" + Opaque.term(Json.of(rest)) + ")"))));
  }

  /** An .eslintrc object puts its rules after what it extends, and ahead of its overrides. */
  private static Json fromLegacy(String callee, Json config) {
    Map<String, Json> rest = new TreeMap<>(Values.members("the config", config));
    Json rules = Json.object("rules", rest.remove("rules"));
    Json overrides = rest.remove("overrides");
    List<Json> layers =
        new ArrayList<>(List.of(Opaque.of(callee + Opaque.term(Json.of(rest))), rules));
    Stream.ofNullable(overrides).forEach(list -> layers.add(Opaque.of(Opaque.term(list))));
    return new Json.Arr(layers);
  }

  static Optional<Json> method(Json.Arr list, String name, List<Json> arguments) {
    List<Json> items = new ArrayList<>(list.items());
    switch (name) {
      case "concat", "append" -> arguments.forEach(more -> items.addAll(Values.list(more)));
      case "flat" -> {
        return Optional.of(new Json.Arr(Values.flattened(items)));
      }
      case "filter" -> {
        if (!arguments.equals(List.of(Opaque.of("Boolean")))) {
          return Optional.empty();
        }
        items.removeIf(item -> item instanceof Json.Null || item.equals(Json.of(false)));
      }
      case "push", "unshift" -> {
        list.items().addAll(name.equals("push") ? items.size() : 0, arguments);
        return Optional.of(Json.of(list.items().size()));
      }
      default -> {
        return Optional.empty();
      }
    }
    return Optional.of(new Json.Arr(items));
  }

  /** Spreads a value into an object. */
  static void assign(Json.Obj target, Json source) {
    if (Opaque.is(source)) {
      put(target, Opaque.key(source), source);
    }
    new LinkedHashMap<>(source.members()).forEach((name, value) -> put(target, name, value));
  }

  /** The member moves to the end, so that the order tells which spreads may have replaced it. */
  static void put(Json.Obj target, String name, Json value) {
    target.members().remove(name);
    target.members().put(name, value);
  }
}
