package dev.ironlint.guard.config.model;

import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.Arrays;
import java.util.HashSet;

/** Which way a setting gets weaker. A missing setting reads as null. */
public enum Direction {
  STRICT_WHEN_TRUE,
  LAX_WHEN_TRUE,
  /** True is strict and false is lax, and neither can be compared with no setting at all. */
  STRICT_IF_SET,
  /** A larger number is weaker, and none at all is the weakest. */
  LIMIT,
  /** A larger number is weaker, and none at all is zero. */
  QUOTA,
  /** A lower number or version is weaker. */
  FLOOR,
  /** A severity in ESLint's notation. */
  SEVERITY,
  /** A list of what is let through. */
  ALLOWED,
  /** A list of what is enforced. */
  REQUIRED,
  /** May be introduced, but what a later change does cannot be worked out. */
  KEPT,
  /** What any change does cannot be worked out. */
  FIXED,
  /** Settings of all sorts; only those whose names show a loosening count. */
  BY_NAME;

  public boolean weakens(String name, Json before, Json after) {
    if (before.equals(after)) {
      return false;
    }
    boolean wasUnset = before instanceof Json.Null;
    return switch (this) {
      case STRICT_WHEN_TRUE -> mayBeTrue(before) && !after.isTrue();
      case LAX_WHEN_TRUE -> !before.isTrue() && mayBeTrue(after);
      case STRICT_IF_SET -> before.isTrue() && after.equals(Json.of(false));
      case LIMIT -> !wasUnset && after.whole(Long.MAX_VALUE) > before.whole(Long.MIN_VALUE);
      case QUOTA -> after.whole(0) > before.whole(0);
      case FLOOR ->
          !(after instanceof Json.Null) && Arrays.compare(parts(after), parts(before)) < 0;
      case SEVERITY ->
          Rule.severity(after)
              .orElse(Level.OFF)
              .below(Rule.severity(before).orElse(wasUnset ? Level.OFF : Level.ERROR));
      case ALLOWED -> !new HashSet<>(Values.list(before)).containsAll(Values.list(after));
      case REQUIRED -> !new HashSet<>(Values.list(after)).containsAll(Values.list(before));
      case KEPT -> !wasUnset;
      case FIXED -> true;
      case BY_NAME ->
          RuleOptions.effect(name.substring(name.lastIndexOf('.') + 1), before, after)
              == RuleOptions.Effect.LOOSER;
    };
  }

  private static boolean mayBeTrue(Json value) {
    return value.isTrue() || Opaque.is(value);
  }

  /** The numbers in "1.70", "py311" or 4096, so that 1.70 equals 1.70.0. */
  private static double[] parts(Json version) {
    double[] numbers =
        Arrays.stream(Opaque.term(version).split("[^0-9]+", -1))
            .filter(digits -> !digits.isEmpty())
            .mapToDouble(Double::parseDouble)
            .toArray();
    return Arrays.copyOf(numbers, 3);
  }
}
