package dev.ironlint.guard.config.model;

import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Judges a change of a rule's options. There are thousands of them, so it goes by the naming
 * conventions that linters share, and by {@link OptionFacts}.
 */
public final class RuleOptions {
  /** From best to worst. */
  enum Effect {
    SAFE,
    UNKNOWN,
    LOOSER;

    static Effect worst(Stream<Effect> effects) {
      return effects.max(Comparator.naturalOrder()).orElse(SAFE);
    }
  }

  private static final Pattern STRICT =
      Pattern.compile(
          "(?i)^(disallow|forbid|ban|deny|denied|restrict|enforce|require|check|report|strict|warn)"
              + "|(?-i:^no[A-Z])|^(props|typeof|builtinGlobals|detectObjects|terms)$");
  private static final Pattern LENIENT =
      Pattern.compile(
          "(?i)allow|ignore|except|exempt|exclu|skip|whitelist|suppress|^(filenameC|c)ases$");
  private static final Pattern LIMIT = Pattern.compile("(?i)max|limit|threshold|depth");
  private static final Pattern DEMAND = Pattern.compile("(?i)min|min.*length");
  private static final Pattern COSMETIC = Pattern.compile("(?i)message|reason|fix(Style|To\\w+)?");

  private static final Pattern LENIENT_WORD = Pattern.compile("off|none|ignore|allow.*");

  private RuleOptions() {}

  /**
   * @param maybeFromPreset whether a preset may have given the rule options that cannot be seen
   */
  static Effect ofRule(String rule, List<Json> before, List<Json> after, boolean maybeFromPreset) {
    if (before.equals(after)) {
      return Effect.SAFE;
    }
    String name = ProjectPaths.last(rule);
    if (Restrictions.areOptionsOf(name)) {
      return Restrictions.effect(before, after);
    }
    Json defaults = OptionFacts.defaults(name);
    if (maybeFromPreset && before.isEmpty()) {
      // Strict presets turn flags away from their defaults.
      defaults.members().values().removeIf(Json.Bool.class::isInstance);
    }
    Json old = Values.merge(defaults, byName(name, before));
    Json now = Values.merge(defaults, byName(name, after));
    // Such an object lists the constructs to check, where a mode held for all of them.
    boolean byConstruct = old.has("mode") && startsWithObject(after) && !startsWithObject(before);
    if (byConstruct && Conventions.areOptionsOf(name)) {
      return Effect.UNKNOWN;
    }
    return Effect.worst(keys(old, now).map(key -> ofOption(name, key, old.get(key), now.get(key))));
  }

  private static boolean startsWithObject(List<Json> options) {
    return !options.isEmpty() && options.getFirst() instanceof Json.Obj;
  }

  private static Effect ofOption(String rule, String key, Json before, Json after) {
    OptionalInt was = OptionFacts.laxity(rule, key, before);
    OptionalInt is = OptionFacts.laxity(rule, key, after);
    if (is.isPresent() && (is.getAsInt() == 0 || is.getAsInt() < was.orElse(0))) {
      return Effect.SAFE;
    }
    if (is.isPresent() && was.isPresent() && is.getAsInt() > was.getAsInt()) {
      return Effect.LOOSER;
    }
    if (OptionFacts.limitsTheSearch(rule, key)) {
      return effect(key, after, before);
    }
    Effect effect = effect(key, before, after);
    return effect == Effect.UNKNOWN
            && Conventions.areOptionsOf(rule)
            && Conventions.isSwap(key, before, after)
        ? Effect.SAFE
        : effect;
  }

  /**
   * Whether any value switches something off, for options that there is nothing to compare with.
   */
  static boolean soundLenient(Collection<Json> options) {
    return options.stream()
        .anyMatch(
            value ->
                value.equals(Json.of(false))
                    || Opaque.is(value)
                    || LENIENT_WORD.matcher(value.text().orElse("")).matches()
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
          : Effect.worst(keys(before, after).map(k -> effect(k, before.get(k), after.get(k))));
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

  /** Gives positional options names, so that {@code 3} and {@code {max: 3}} are the same. */
  public static Json byName(String rule, List<Json> options) {
    Map<String, Json> named = new LinkedHashMap<>();
    for (int i = 0; i < options.size(); i++) {
      Json option = options.get(i);
      if (option instanceof Json.Obj) {
        option.members().forEach((k, v) -> named.put(k.matches("maximum|code") ? "max" : k, v));
      } else {
        named.put(
            i > 0
                ? "option " + i
                : option instanceof Json.Num && !rule.endsWith("indent") ? "max" : "mode",
            option);
      }
    }
    if (rule.equals("eqeqeq")
        && Values.text(named.getOrDefault("mode", Values.NONE)).matches("smart|allow-null")) {
      named.put("null", Json.of("ignore"));
    }
    return new Json.Obj(named);
  }

  static Stream<String> keys(Json first, Json second) {
    return Stream.concat(first.members().keySet().stream(), second.members().keySet().stream())
        .distinct();
  }
}
