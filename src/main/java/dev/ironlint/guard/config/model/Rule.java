package dev.ironlint.guard.config.model;

import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The state of something that reports findings.
 *
 * @param level null if it cannot be worked out
 * @param shown the level in the linter's own words
 */
public record Rule(@Nullable Level level, String shown, List<Json> options) {
  public static final Rule ON = new Rule(Level.ERROR, "on", List.of());
  public static final Rule OFF = at(Level.OFF);

  private static final Map<String, Level> SEVERITIES =
      Map.of(
          "off",
          Level.OFF,
          "allow",
          Level.OFF,
          "0",
          Level.OFF,
          "warn",
          Level.WARN,
          "1",
          Level.WARN,
          "error",
          Level.ERROR,
          "deny",
          Level.ERROR,
          "2",
          Level.ERROR);

  public static Rule at(Level level) {
    return new Rule(level, level.word(), List.of());
  }

  /** A check that a setting switches by holding {@code value}. */
  public static Rule flag(boolean on, boolean value) {
    return new Rule(on ? Level.ERROR : Level.OFF, String.valueOf(value), List.of());
  }

  /** Reads ESLint's notation, which oxlint shares: a severity, alone or ahead of the options. */
  public static Rule parse(String name, Json entry) {
    List<Json> parts = entry.items().isEmpty() ? List.of(entry) : entry.items();
    Json severity = parts.getFirst();
    List<Json> options = parts.subList(1, parts.size());
    if (Opaque.is(severity)) {
      return new Rule(null, Opaque.term(severity), options);
    }
    return severity(severity)
        .map(level -> at(level).with(options))
        .orElseThrow(() -> new BrokenConfig(Opaque.term(severity) + " is no severity for " + name));
  }

  static Optional<Level> severity(Json value) {
    return Optional.ofNullable(
        SEVERITIES.get(value.text().orElse(String.valueOf(value.whole(-1)))));
  }

  public Rule with(List<Json> otherOptions) {
    return new Rule(level, shown, otherOptions);
  }

  public boolean mayBeOn() {
    return level != Level.OFF;
  }
}
