package dev.ironlint.guard.config.model;

import dev.ironlint.guard.config.model.Loss.Kind;
import dev.ironlint.guard.config.model.RuleOptions.Effect;
import dev.ironlint.guard.config.model.Settings.Option;
import dev.ironlint.guard.config.source.Opaque;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.config.source.Values;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds what got weaker between two settings of the same file. It knows no linter.
 *
 * @param onlyOff whether only a rule that is left off counts
 */
public record SettingsComparison(Settings before, Settings after, boolean onlyOff) {
  /** The losses, led by the settings that may have caused them. */
  public List<Loss> losses() {
    List<Loss> losses = new ArrayList<>();
    if (!after.delegates) {
      for (String name : union(before.rules.keySet(), after.rules.keySet())) {
        rule(name, name)
            .filter(_ -> successors(name).allMatch(other -> rule(name, other).isPresent()))
            .ifPresent(losses::add);
      }
    }
    if (!losses.isEmpty()) {
      losses.addAll(0, causes());
    }
    if (presetsDiffer()) {
      losses.addFirst(Loss.of("presets and code", terms(before), terms(after), Kind.OPAQUE));
    }
    for (String fault : after.faults) {
      if (!before.faults.contains(fault)) {
        losses.add(
            new Loss(fault, "not there", "rejected by the linter, which then checks nothing"));
      }
    }
    if (!onlyOff) {
      for (String name : union(before.options.keySet(), after.options.keySet())) {
        option(name).ifPresent(losses::add);
      }
    }
    return losses;
  }

  /**
   * The rules that may do a rule's job from now on: a plugin's rule of the same name that has come
   * on, or typescript-eslint's extension of a core rule, which is meant to replace it.
   */
  private Stream<String> successors(String name) {
    String ending = "/" + ProjectPaths.last(name);
    return after.rules.keySet().stream()
        .filter(other -> other.endsWith(ending) && after.rule(other).mayBeOn())
        .filter(other -> !before.mayBeOn(other) || other.equals("@typescript-eslint/" + name));
  }

  /** What is lost if {@code successor} stands for the rule after the change. */
  private Optional<Loss> rule(String name, String successor) {
    Rule old = before.rule(name);
    Rule now = after.rule(successor);
    Optional<Preset> enabler = before.enabler(name, after.presetsBefore(successor));
    Level assumed = before.rules.containsKey(name) ? Level.OFF : before.ceiling.apply(name);
    Level was = old.level() == null ? Level.ERROR : old.level();
    String wasShown = old.shown();
    if (enabler.isPresent() && was.below(Level.ERROR)) {
      was = Level.ERROR;
      wasShown = "as " + enabler.get().term() + " sets it";
    } else if (was.below(assumed)) {
      was = assumed;
      wasShown = "its default";
    }
    if (was == Level.OFF) {
      return Optional.empty();
    }
    int position = after.presetsBefore(successor);
    if (position < Math.min(before.presetsBefore(name), after.presets.size()) && !presetsDiffer()) {
      String preset = after.presets.get(position).term();
      return Optional.of(new Loss(name, wasShown, "as " + preset + " sets it", Kind.OPAQUE));
    }
    Level level = now.level();
    boolean lower =
        level == null
            ? !now.shown().equals(wasShown)
            : onlyOff ? level == Level.OFF : level.below(was);
    if (lower) {
      // The old preset may not have had the rule, and a new one may have it.
      boolean opaque =
          level == null
              || (level == Level.WARN && enabler.isPresent() && !old.mayBeOn())
              || (enabler.isPresent() && onlyPresetsMoved(name))
              || after.presets.stream()
                  .skip(position)
                  .anyMatch(preset -> isNew(preset) && preset.mayEnable().test(name));
      return Optional.of(new Loss(name, wasShown, now.shown(), opaque ? Kind.OPAQUE : Kind.WEAKER));
    }
    return onlyOff ? Optional.empty() : ruleOptions(name, old, now);
  }

  /** A rule's place among the presets cannot be compared once another preset comes before it. */
  private boolean onlyPresetsMoved(String name) {
    return before.rules.containsKey(name)
        && before.rule(name).shown().equals(after.rule(name).shown())
        && after.presets.stream().limit(after.presetsBefore(name)).anyMatch(this::isNew);
  }

  private Optional<Loss> ruleOptions(String name, Rule old, Rule now) {
    boolean maybeFromPreset = before.presets.stream().anyMatch(one -> one.mayEnable().test(name));
    Effect effect = RuleOptions.ofRule(name, old.options(), now.options(), maybeFromPreset);
    // A rule that is spelled out for the first time needs its options; only lenient ones count.
    if (effect == Effect.SAFE
        || (effect == Effect.UNKNOWN
            && !old.mayBeOn()
            && !RuleOptions.soundLenient(now.options()))) {
      return Optional.empty();
    }
    // The preset may not have had the rule on at all.
    Kind kind = maybeFromPreset && !old.mayBeOn() ? Kind.OPAQUE : Kind.of(effect == Effect.LOOSER);
    return Optional.of(Loss.of(name, shown(old), shown(now), kind));
  }

  private static Json shown(Rule rule) {
    return switch (rule.options().size()) {
      case 0 -> Opaque.of("default options");
      case 1 -> rule.options().getFirst();
      default -> new Json.Arr(rule.options());
    };
  }

  private Optional<Loss> option(String name) {
    Option option =
        Objects.requireNonNull(after.options.getOrDefault(name, before.options.get(name)));
    Direction direction = option.direction();
    boolean matters = option.rules().isEmpty() || option.rules().stream().anyMatch(before::mayBeOn);
    if (!matters
        || after.superseded.contains(name)
        || !direction.weakens(name, before.value(name), after.value(name))) {
      return Optional.empty();
    }
    boolean certain = direction != Direction.FIXED && direction != Direction.KEPT;
    String shown = after.spellings.getOrDefault(name, name);
    return Optional.of(Loss.of(shown, before.value(name), after.value(name), Kind.of(certain)));
  }

  private boolean isNew(Preset preset) {
    return before.presets.stream().noneMatch(old -> old.term().equals(preset.term()));
  }

  private boolean presetsDiffer() {
    if (before.presets.isEmpty()) {
      return !after.presets.isEmpty()
          && before.rules.values().stream().anyMatch(entry -> entry.rule().mayBeOn());
    }
    return before.presets.size() != after.presets.size()
        || IntStream.range(0, before.presets.size())
            .anyMatch(i -> !before.presets.get(i).isKeptBy(after.presets.get(i)));
  }

  private List<Loss> causes() {
    List<Loss> causes = new ArrayList<>();
    for (String name : union(before.causes.keySet(), after.causes.keySet())) {
      Json old = before.causes.getOrDefault(name, Values.NONE);
      Json now = after.causes.getOrDefault(name, Values.NONE);
      if (!old.equals(now)) {
        causes.add(Loss.of(name, old, now, Kind.CAUSE));
      }
    }
    return causes;
  }

  private static Json terms(Settings settings) {
    return Json.of(settings.presets.stream().map(preset -> Opaque.of(preset.term())).toList());
  }

  private static Set<String> union(Set<String> first, Set<String> second) {
    Set<String> names = new LinkedHashSet<>(first);
    names.addAll(second);
    return names;
  }
}
