package dev.ironlint.guard.verdicts;

import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.verdicts.runners.PathSyntax;
import dev.ironlint.guard.verdicts.runners.Runner;
import dev.ironlint.guard.verdicts.runners.RunnerSetting;
import dev.ironlint.guard.verdicts.runners.SettingEffect;
import dev.ironlint.guard.verdicts.runners.SettingLosses;
import dev.ironlint.guard.verdicts.runners.SettingLosses.SettingLoss;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tells the losses that the rest of the change makes up for: a setting may move between configs and
 * command lines, and a filter may leave out only what the change adds.
 */
final class SettingMoves {
  private final ReviewedChange evidence;
  private final List<RunnerSetting> gone = new ArrayList<>();
  private final List<RunnerSetting> come = new ArrayList<>();

  SettingMoves(ReviewedChange evidence) {
    this.evidence = evidence;
  }

  /** Notes the settings of one place. Every place must be noted before any is compared. */
  void note(List<RunnerSetting> before, List<RunnerSetting> after) {
    before.stream().filter(old -> !SettingLosses.has(after, old)).forEach(gone::add);
    after.stream().filter(now -> !SettingLosses.has(before, now)).forEach(come::add);
  }

  List<SettingLoss> losses(
      Runner runner, String directory, List<RunnerSetting> before, List<RunnerSetting> after) {
    Predicate<String> here = file -> ProjectPaths.isBelow(file, directory) && runner.checks(file);
    return SettingLosses.between(runner, before, after).stream()
        .filter(
            loss ->
                loss.answer() == Answer.OWE
                    ? !isKept(loss.setting(), directory, before)
                    : !isHarmless(loss.setting(), runner, here))
        .toList();
  }

  private boolean isKept(RunnerSetting old, String directory, List<RunnerSetting> beside) {
    if (old.effect() == SettingEffect.COUNTING) {
      return come.stream().anyMatch(now -> now.effect() == old.effect())
          || !hasFloor(directory, beside);
    }
    if (old.effect() != SettingEffect.FLOOR) {
      return come.stream()
          .anyMatch(
              now ->
                  now.effect() == old.effect()
                      && now.value().equals(old.value())
                      && (now.name().equals(old.name()) || old.effect() != SettingEffect.STRICT));
    }
    String part =
        old.name().replaceFirst("^(coverageThreshold|coverage\\.thresholds)\\.(.*)\\.\\w+$", "$2");
    return (part.contains("/")
            && evidence.firstKept(PathSyntax.GLOB.matcher(directory, part)).isEmpty())
        || come.stream()
            .anyMatch(
                now ->
                    now.effect() == old.effect()
                        && !SettingLosses.has(beside, now)
                        && SettingLosses.number(now) >= SettingLosses.number(old));
  }

  /** Whether coverage has a floor in a directory, so that what is counted decides a verdict. */
  boolean hasFloor(String directory, List<RunnerSetting> beside) {
    return Stream.concat(
            beside.stream(),
            Runner.ALL.stream()
                .flatMap(runner -> evidence.oldConfigs.nearest(runner, directory).stream())
                .flatMap(config -> config.settings().stream()))
        .anyMatch(one -> one.effect() == SettingEffect.FLOOR);
  }

  private boolean isHarmless(RunnerSetting now, Runner runner, Predicate<String> here) {
    boolean filter = now.effect() == SettingEffect.ONLY || now.effect() == SettingEffect.SKIP;
    boolean moved =
        gone.stream()
            .anyMatch(
                old ->
                    old.value().equals(now.value())
                        && old.effect() == now.effect()
                        && (filter || old.name().equals(now.name())));
    return moved
        || (now.effect() == SettingEffect.EMPTY && evidence.firstTest(here).isEmpty())
        || runner
            .reachOf(now)
            .filter(
                reach ->
                    evidence
                        .firstKept(
                            here.and(
                                path ->
                                    reach
                                        .matcher(path + "\n" + evidence.after.anyText(path))
                                        .find()))
                        .isEmpty())
            .isPresent()
        || (filter
            && runner.runsTests()
            && !runner.name().equals("cargo test")
            && leavesOutOnlyNewTests(now, here));
  }

  private boolean leavesOutOnlyNewTests(RunnerSetting filter, Predicate<String> here) {
    boolean negative = filter.effect() == SettingEffect.SKIP || filter.value().matches("not \\w+");
    Set<String> names = SettingLosses.alternatives(filter.value().replaceFirst("^not ", ""));
    // A marker's name may well be a common word.
    String prefix = filter.spelling().matches("-m\\b.*") ? "mark." : "";
    return negative
        && names.stream().allMatch(name -> name.matches("@?\\w+"))
        && evidence
            .tests(here)
            .map(path -> (path + evidence.after.anyText(path)).toLowerCase(Locale.ROOT))
            .noneMatch(
                text ->
                    names.stream()
                        .anyMatch(name -> text.contains(prefix + name.toLowerCase(Locale.ROOT))));
  }
}
