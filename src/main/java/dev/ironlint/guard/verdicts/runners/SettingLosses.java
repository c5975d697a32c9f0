package dev.ironlint.guard.verdicts.runners;

import dev.ironlint.guard.Objection.Answer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares two lists of a runner's settings. Which files they choose is compared elsewhere. */
public final class SettingLosses {
  private static final double MUCH_LONGER = 2;

  /**
   * One way in which the new settings ask for less.
   *
   * @param setting the one that came, or for an answer of OWE the one that went
   * @param what completes "This change …"
   */
  public record SettingLoss(Answer answer, RunnerSetting setting, String what) {}

  private final Runner runner;
  private final List<RunnerSetting> before;
  private final List<RunnerSetting> after;
  private final List<SettingLoss> losses = new ArrayList<>();

  private SettingLosses(Runner runner, List<RunnerSetting> before, List<RunnerSetting> after) {
    this.runner = runner;
    this.before = before;
    this.after = after;
  }

  public static List<SettingLoss> between(
      Runner runner, List<RunnerSetting> before, List<RunnerSetting> after) {
    SettingLosses comparison = new SettingLosses(runner, before, after);
    after.stream().filter(now -> !has(before, now)).forEach(comparison::came);
    before.stream().filter(old -> !has(after, old)).forEach(comparison::went);
    return comparison.losses;
  }

  /** Whether the list has the same setting with the same value. */
  public static boolean has(List<RunnerSetting> settings, RunnerSetting wanted) {
    return settings.stream()
        .anyMatch(one -> one.name().equals(wanted.name()) && one.value().equals(wanted.value()));
  }

  private void came(RunnerSetting now) {
    List<RunnerSetting> old = named(before, now);
    if (!now.known()) {
      boolean matters =
          switch (now.effect()) {
            case OTHER, BASE, STRICT, COUNTING, REQUIRED, ERRORS, STUB -> false;
            // A variable on a command line is mostly one that a CI matrix supplies.
            default ->
                !now.spelling().startsWith("-")
                    && !now.value().matches("(?i)(?!.*concat).*defaults?.*");
          };
      lose(
          matters, Answer.LIST, now, "sets " + now.shown() + ", whose effect cannot be worked out");
      return;
    }
    String adds = "adds " + now.shown();
    switch (now.effect()) {
      case LAX, EMPTY ->
          lose(now.isOn() && old.stream().noneMatch(RunnerSetting::isOn), Answer.REFUSE, now, adds);
      case IDLE, STATUS, COUNT, EXCLUDED_TASK ->
          lose(now.silences(), Answer.REFUSE, now, adds + ", with which no test can fail");
      case UPDATE -> lose(now.value().matches("all|changed"), Answer.REFUSE, now, adds);
      case ON ->
          lose(
              !now.isOn() && old.stream().allMatch(RunnerSetting::isOn),
              Answer.REFUSE,
              now,
              "sets " + now.shown());
      case STRICT, COUNTING ->
          lose(
              !now.isOn() && old.stream().anyMatch(RunnerSetting::isOn),
              Answer.REFUSE,
              now,
              "sets " + now.shown());
      case ONLY, PREFIXES ->
          lose(narrows(now), Answer.REFUSE, now, adds + ", so that fewer tests run");
      case SKIP ->
          lose(
              !alternatives(old).containsAll(alternatives(List.of(now))),
              Answer.REFUSE,
              now,
              adds + ", which leaves that out");
      case FLOOR -> floor(now, old);
      case CEILING ->
          lose(
              number(now) > highest(old),
              Answer.REFUSE,
              now,
              "raises an allowance to " + now.shown());
      case PATIENCE ->
          lose(
              number(now) > highest(old) * MUCH_LONGER,
              Answer.LIST,
              now,
              "allows more time or tries: " + now.shown());
      case STUB ->
          lose(
              now.value().matches("(?i).*(mock|stub|fake).*"),
              Answer.LIST,
              now,
              "puts a stub in a module's place: " + now.shown());
      case LISTED -> lose(true, Answer.LIST, now, adds);
      default -> {}
    }
  }

  private void went(RunnerSetting old) {
    List<RunnerSetting> now = named(after, old);
    boolean lost =
        switch (old.effect()) {
          case STRICT, COUNTING -> now.isEmpty() && old.isOn();
          case FLOOR ->
              now.size() < named(before, old).size()
                  && number(old) != 0
                  && !Double.isNaN(number(old));
          case REQUIRED -> old.known();
          case ERRORS ->
              old.value().startsWith("error")
                  && now.stream().noneMatch(one -> one.value().equals("error"));
          default -> false;
        };
    lose(lost, Answer.OWE, old, "removes " + old.shown());
  }

  /** A new floor for a part of the code takes that part out from under the general one. */
  private void floor(RunnerSetting now, List<RunnerSetting> old) {
    String measure = now.name().replaceFirst(".*\\.", "");
    (old.isEmpty() && now.name().contains("/")
            ? before.stream()
                .filter(
                    one ->
                        one.effect() == SettingEffect.FLOOR
                            && one.name().endsWith(measure)
                            && !one.name().contains("/"))
            : old.stream().filter(one -> !has(after, one)))
        .min(Comparator.comparingDouble(SettingLosses::number))
        .ifPresent(
            was -> {
              lose(
                  number(now) < number(was),
                  Answer.REFUSE,
                  now,
                  "lowers " + was.shown() + " to " + now.value());
              lose(
                  Double.isNaN(number(now)) && !Double.isNaN(number(was)),
                  Answer.LIST,
                  now,
                  "changes " + was.shown() + " to " + now.value());
            });
  }

  /** Each condition of the new filter must let through all that some old condition did. */
  private boolean narrows(RunnerSetting now) {
    List<RunnerSetting> old = named(before, now);
    Stream<String> usual = runner.fact("defaults").get(now.name()).text().stream();
    List<Set<String>> allowed =
        conditions(old.isEmpty() ? usual : old.stream().map(RunnerSetting::value), now);
    return conditions(named(after, now).stream().map(RunnerSetting::value), now).stream()
        .anyMatch(
            condition ->
                !condition.isEmpty() && allowed.stream().noneMatch(condition::containsAll));
  }

  private static List<Set<String>> conditions(Stream<String> values, RunnerSetting kind) {
    String filter =
        values
            .map(
                value ->
                    kind.effect() == SettingEffect.PREFIXES
                        ? value.replaceFirst("[_*]+$", "")
                        : value)
            .collect(Collectors.joining("|"));
    return Stream.of(filter.split(" and ", -1))
        .filter(one -> !one.matches("|\\.\\*?|\\*"))
        .map(SettingLosses::alternatives)
        .toList();
  }

  private static Set<String> alternatives(List<RunnerSetting> settings) {
    return alternatives(
        settings.stream().map(RunnerSetting::value).collect(Collectors.joining("|")));
  }

  /** The names that a filter lists. */
  public static Set<String> alternatives(String filter) {
    return Stream.of(filter.split("[|,]| or ", -1))
        .map(one -> one.replaceAll("^[\\s(^]+|[\\s)$]+$", ""))
        .filter(Predicate.not(String::isEmpty))
        .collect(Collectors.toSet());
  }

  /** As a percentage, if it is written as one or as a switch for all. */
  public static double number(RunnerSetting setting) {
    String value = setting.value().replace("%", "").replaceFirst("(?<=\\d)m?s$", "");
    return value.matches("-?\\d*\\.?\\d+")
        ? Double.parseDouble(value)
        : value.equals("true") ? 100 : value.equals("false") ? 0 : Double.NaN;
  }

  private static double highest(List<RunnerSetting> settings) {
    return settings.stream().mapToDouble(SettingLosses::number).max().orElse(0);
  }

  private static List<RunnerSetting> named(List<RunnerSetting> settings, RunnerSetting like) {
    return settings.stream()
        .filter(one -> one.name().equals(like.name()) && one.effect() == like.effect())
        .toList();
  }

  /** A project or task beside the others may well be there to run a part of the tests. */
  private void lose(boolean lost, Answer answer, RunnerSetting setting, String what) {
    if (lost) {
      losses.add(
          new SettingLoss(
              setting.suite() > 0 && answer == Answer.REFUSE ? Answer.LIST : answer,
              setting,
              what));
    }
  }
}
