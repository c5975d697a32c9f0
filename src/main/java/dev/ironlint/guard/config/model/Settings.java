package dev.ironlint.guard.config.model;

import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What one linter enforces on one file, in terms common to all linters. A reader fills it in the
 * order in which the linter applies things: the later of two entries wins.
 */
public final class Settings {
  /**
   * @param presetsBefore how many presets came earlier; the others may have changed the rule
   */
  public record Entry(Rule rule, int presetsBefore) {}

  /**
   * @param rules those that it tunes, so that it counts only while one is on; none for all
   */
  public record Option(Json value, Direction direction, List<String> rules) {}

  public final Map<String, Entry> rules = new LinkedHashMap<>();
  public final Map<String, Option> options = new LinkedHashMap<>();
  public final List<Preset> presets = new ArrayList<>();

  /** Settings that switch many rules at once. They explain a loss, but never are one. */
  public final Map<String, Json> causes = new LinkedHashMap<>();

  /** How the config spells an option, if not by the name under which it is compared. */
  public final Map<String, String> spellings = new LinkedHashMap<>();

  /** Lists of what is enforced that another setting has made needless, by enforcing everything. */
  public final Set<String> superseded = new LinkedHashSet<>();

  /** Whether the config leaves its rules to others, which are compared in their own right. */
  public boolean delegates;

  /** What the linter would reject. Only a new fault is held against a change. */
  public final Set<String> faults = new LinkedHashSet<>();

  /** How high a rule without an entry might be, since the linter may know more than our tables. */
  public Function<String, Level> ceiling = _ -> Level.OFF;

  /** The setting that leaves the file unchecked, if one does. */
  public @Nullable String excludedBy;

  public void rule(String name, Rule rule) {
    rules.put(name, new Entry(rule, presets.size()));
  }

  /** Adds a preset. One that only adds rules to the one just before it counts as those rules. */
  public void preset(Preset preset) {
    boolean adjoins =
        !presets.isEmpty()
            && rules.values().stream().allMatch(entry -> entry.presetsBefore() < presets.size());
    List<String> additions = adjoins ? preset.additionsTo(presets.getLast()) : List.of();
    if (additions.isEmpty()) {
      presets.add(preset);
    }
    additions.forEach(name -> rules.put(name, new Entry(Rule.ON, 0)));
  }

  public Rule rule(String name) {
    Entry entry = rules.get(name);
    return entry == null ? Rule.OFF : entry.rule();
  }

  public void option(String name, Json value, Direction direction, String... tunedRules) {
    options.put(name, new Option(value, direction, List.of(tunedRules)));
  }

  /** Adds a value to a list of things that let findings through. */
  public void allow(String name, Json value, String... tunedRules) {
    List<Json> values = new ArrayList<>(value(name).items());
    values.add(value);
    option(name, new Json.Arr(values), Direction.ALLOWED, tunedRules);
  }

  public Json value(String name) {
    Option option = options.get(name);
    return option == null ? Values.NONE : option.value();
  }

  int presetsBefore(String rule) {
    Entry entry = rules.get(rule);
    return entry == null ? 0 : entry.presetsBefore();
  }

  /** The first preset after the rule's own entry, and before a position, that may turn it on. */
  Optional<Preset> enabler(String rule, int end) {
    for (int i = presetsBefore(rule); i < Math.min(end, presets.size()); i++) {
      if (presets.get(i).mayEnable().test(rule)) {
        return Optional.of(presets.get(i));
      }
    }
    return Optional.empty();
  }

  public boolean mayBeOn(String rule) {
    return rule(rule).mayBeOn() || enabler(rule, presets.size()).isPresent();
  }
}
