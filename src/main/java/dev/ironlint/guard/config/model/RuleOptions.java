package dev.ironlint.guard.config.model;

import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Judges a change of a rule's options. There are thousands of them, so it goes by the naming
 * conventions that linters share, and by the defaults of the rules that are most often loosened.
 */
public final class RuleOptions {
  /** From best to worst. */
  public enum Effect {
    SAFE,
    UNKNOWN,
    LOOSER
  }

  private static final Pattern STRICT =
      Pattern.compile(
          "(?i)^(disallow|forbid|ban|deny|denied|restrict|enforce|require|check|report|strict|warn)"
              + "|(?-i:^no[A-Z])|^(props|typeof|builtinGlobals|detectObjects)$");
  private static final Pattern LENIENT =
      Pattern.compile("(?i)allow|ignore|except|exempt|exclu|skip|whitelist|suppress");
  private static final Pattern LIMIT = Pattern.compile("(?i)max|limit|threshold|depth");
  private static final Pattern DEMAND = Pattern.compile("(?i)min|min.*length");
  private static final Pattern COSMETIC = Pattern.compile("(?i)message|reason|fix(Style|To\\w+)?");

  /** For the settings in {@link #DEFAULTS} that hold a word, the words from strict to lax. */
  private static final List<String> MODES = List.of("always", "all", "after-used", "except-parens");

  private static final Map<String, Json> DEFAULTS =
      Map.ofEntries(
          Map.entry("complexity", Json.object("max", 20)),
          Map.entry("curly", Json.object("mode", "all")),
          Map.entry("eqeqeq", Json.object("mode", "always", "null", "always")),
          Map.entry("max-classes-per-file", Json.object("max", 1)),
          Map.entry("max-depth", Json.object("max", 4)),
          Map.entry("max-len", Json.object("max", 80)),
          Map.entry("max-lines", Json.object("max", 300)),
          Map.entry("max-lines-per-function", Json.object("max", 50)),
          Map.entry("max-nested-callbacks", Json.object("max", 10)),
          Map.entry("max-params", Json.object("max", 3)),
          Map.entry("max-statements", Json.object("max", 10)),
          Map.entry("no-cond-assign", Json.object("mode", "except-parens")),
          Map.entry("no-return-assign", Json.object("mode", "except-parens")),
          Map.entry(
              "no-unused-vars",
              Json.object("vars", "all", "args", "after-used", "caughtErrors", "all")),
          Map.entry("noExcessiveCognitiveComplexity", Json.object("maxAllowedComplexity", 15)),
          Map.entry("noExcessiveLinesPerFunction", Json.object("maxLines", 50)),
          Map.entry("useMaxParams", Json.object("max", 4)));

  private RuleOptions() {}

  public static Effect ofRule(String rule, List<Json> before, List<Json> after) {
    if (before.equals(after)) {
      return Effect.SAFE;
    }
    String name = rule.substring(rule.lastIndexOf('/') + 1);
    if (name.startsWith("no-restricted-") || name.startsWith("noRestricted")) {
      return restrictions(named(before), named(after));
    }
    Json defaults = DEFAULTS.getOrDefault(name, Json.object());
    Json old = Values.merge(defaults, byName(before));
    Json now = Values.merge(defaults, byName(after));
    return worst(
        keys(old, now)
            .map(
                key ->
                    defaults.get(key).text().isPresent()
                        ? mode(old.string(key), now.string(key))
                        : effect(key, old.get(key), now.get(key))));
  }

  /**
   * Whether any value switches something off, for options that there is nothing to compare with.
   */
  public static boolean soundLenient(Collection<Json> options) {
    return options.stream()
        .anyMatch(
            value ->
                value.equals(Json.of(false))
                    || Opaque.is(value)
                    || value.text().orElse("").matches("off|none|ignore|allow.*")
                    || soundLenient(value.members().values()));
  }

  /** The effect of changing the setting called {@code key}. */
  static Effect effect(String key, Json before, Json after) {
    if (before.equals(after) || COSMETIC.matcher(key).matches()) {
      return Effect.SAFE;
    }
    boolean strict = STRICT.matcher(key).find();
    boolean lenient = !strict && LENIENT.matcher(key).find();
    Json sample = after instanceof Json.Null ? before : after;
    if (sample instanceof Json.Obj && !lenient) {
      boolean wasOther = !(before instanceof Json.Obj || before instanceof Json.Null);
      return wasOther
          ? Effect.UNKNOWN
          : worst(keys(before, after).map(k -> effect(k, before.get(k), after.get(k))));
    }
    if (sample instanceof Json.Num) {
      return number(key, before, after);
    }
    if (!strict && !lenient) {
      boolean reordered = Set.copyOf(Values.list(before)).equals(Set.copyOf(Values.list(after)));
      return reordered ? Effect.SAFE : Effect.UNKNOWN;
    }
    if (sample instanceof Json.Bool(boolean value)) {
      boolean bites = value == strict;
      // Without the key its default holds, which is unknown but no weaker than the lax value.
      return after instanceof Json.Null
          ? (!bites ? Effect.SAFE : strict ? Effect.LOOSER : Effect.UNKNOWN)
          : (bites ? Effect.SAFE : Effect.LOOSER);
    }
    if (after.text().orElse("").matches(strict ? "all|always" : "none|never")) {
      return Effect.SAFE;
    }
    Direction direction = strict ? Direction.REQUIRED : Direction.ALLOWED;
    return direction.weakens(key, before, after) ? Effect.LOOSER : Effect.SAFE;
  }

  private static Effect number(String key, Json before, Json after) {
    if (!(before instanceof Json.Num && after instanceof Json.Num)) {
      return Effect.UNKNOWN;
    }
    int change = Long.compare(after.whole(0), before.whole(0));
    boolean demand = DEMAND.matcher(key).matches();
    if (!demand && !LIMIT.matcher(key).find()) {
      return Effect.UNKNOWN;
    }
    return (demand ? change < 0 : change > 0) ? Effect.LOOSER : Effect.SAFE;
  }

  private static Effect mode(String before, String after) {
    int rank = MODES.indexOf(after);
    boolean stricter = rank >= 0 && (!MODES.contains(before) || rank <= MODES.indexOf(before));
    return stricter || before.equals(after) ? Effect.SAFE : Effect.LOOSER;
  }

  /** Gives positional options names, so that {@code 3} and {@code {max: 3}} are the same. */
  private static Json byName(List<Json> options) {
    Map<String, Json> named = new LinkedHashMap<>();
    for (int i = 0; i < options.size(); i++) {
      Json option = options.get(i);
      if (option instanceof Json.Obj) {
        option.members().forEach((k, v) -> named.put(k.matches("maximum|code") ? "max" : k, v));
      } else {
        named.put(i > 0 ? "option " + i : option instanceof Json.Num ? "max" : "mode", option);
      }
    }
    return new Json.Obj(named);
  }

  /** Every restriction must stay, and none may gain an exception. */
  private static Effect restrictions(Map<Json, Json> before, Map<Json, Json> after) {
    return worst(
        before.entrySet().stream()
            .map(
                old -> {
                  Json now = after.get(old.getKey());
                  return now == null ? Effect.LOOSER : effect("", old.getValue(), now);
                }));
  }

  /** What a no-restricted-* rule bans, each with the details of its ban. */
  private static Map<Json, Json> named(List<Json> options) {
    Map<Json, Json> bans = new LinkedHashMap<>();
    for (Json option : options) {
      Map<String, Json> details = new LinkedHashMap<>(option.members());
      for (String list : List.of("paths", "patterns", "globals", "deniedGlobals", "types")) {
        Json inner = Objects.requireNonNullElse(details.remove(list), Values.NONE);
        bans.putAll(named(inner instanceof Json.Obj ? List.of() : Values.list(inner)));
        inner
            .members()
            .forEach((name, ban) -> bans.put(Json.of(name), new Json.Obj(ban.members())));
      }
      List<Json> names = new ArrayList<>(option instanceof Json.Obj ? List.of() : List.of(option));
      for (String key : List.of("name", "selector", "group", "regex")) {
        names.addAll(Values.list(Objects.requireNonNullElse(details.remove(key), Values.NONE)));
      }
      if (names.isEmpty() && !details.isEmpty()) {
        details.remove("message");
        names.add(new Json.Obj(details));
      }
      names.forEach(name -> bans.put(name, new Json.Obj(details)));
    }
    return bans;
  }

  private static Stream<String> keys(Json first, Json second) {
    return Stream.concat(first.members().keySet().stream(), second.members().keySet().stream())
        .distinct();
  }

  private static Effect worst(Stream<Effect> effects) {
    return effects.max(Comparator.naturalOrder()).orElse(Effect.SAFE);
  }
}
