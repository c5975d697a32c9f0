package dev.ironlint.guard.verdicts.runners;

import dev.ironlint.guard.config.source.ProjectPaths;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Works out which files a runner's settings choose. */
public final class FileSelection {
  private FileSelection() {}

  /**
   * The test files. With inline projects, those of any of them.
   *
   * @param usual the files that are collected if no setting names any
   */
  static Predicate<String> of(
      List<RunnerSetting> settings, String directory, Predicate<String> usual) {
    List<RunnerSetting> shared = settings.stream().filter(one -> one.suite() == 0).toList();
    List<Predicate<String>> suites = new ArrayList<>();
    settings.stream()
        .filter(one -> one.suite() != 0)
        .collect(Collectors.groupingBy(RunnerSetting::suite))
        .values()
        .forEach(own -> suites.add(inSuite(withShared(own, shared), directory, usual)));
    List<RunnerSetting> projects = having(shared, SettingEffect.PROJECTS);
    if (!projects.isEmpty()) {
      suites.add(anyOf(projects, directory, _ -> true).and(usual));
    }
    return suites.stream().reduce(Predicate::or).orElseGet(() -> inSuite(shared, directory, usual));
  }

  /** The files that count for coverage. */
  public static Predicate<String> counted(List<RunnerSetting> settings, String directory) {
    List<RunnerSetting> counted = having(settings, SettingEffect.COUNTED);
    String base = base(settings, directory);
    return (counted.isEmpty() ? (Predicate<String>) _ -> true : anyOf(counted, base, _ -> true))
        .and(anyOf(having(settings, SettingEffect.UNCOUNTED), base, _ -> false).negate());
  }

  /** A project that names its own files takes only the shared directories. */
  private static List<RunnerSetting> withShared(
      List<RunnerSetting> own, List<RunnerSetting> shared) {
    boolean namesFiles = !having(own, SettingEffect.NAMES).isEmpty();
    List<RunnerSetting> all = new ArrayList<>(own);
    shared.stream()
        .filter(one -> own.stream().noneMatch(mine -> mine.name().equals(one.name())))
        .filter(one -> !namesFiles || one.effect() == SettingEffect.ROOTS)
        .forEach(all::add);
    return all;
  }

  private static Predicate<String> inSuite(
      List<RunnerSetting> settings, String directory, Predicate<String> usual) {
    String base = base(settings, directory);
    List<RunnerSetting> names = having(settings, SettingEffect.NAMES);
    List<RunnerSetting> roots = having(settings, SettingEffect.ROOTS);
    Predicate<String> inside = file -> ProjectPaths.isBelow(file, base);
    return (roots.isEmpty() ? inside : anyOf(roots, base, inside))
        .and(names.isEmpty() ? usual : anyOf(names, base, usual))
        .and(excluded(settings, base).negate());
  }

  static Predicate<String> excluded(List<RunnerSetting> settings, String directory) {
    return anyOf(having(settings, SettingEffect.EXCLUDE), directory, _ -> false);
  }

  private static String base(List<RunnerSetting> settings, String directory) {
    return having(settings, SettingEffect.BASE).stream()
        .filter(RunnerSetting::known)
        .map(one -> ProjectPaths.join(directory, one.value()))
        .findFirst()
        .orElse(directory);
  }

  /**
   * A pattern that starts with "!" takes back what earlier ones matched.
   *
   * @param unknown what a value that cannot be worked out is taken to match
   */
  private static Predicate<String> anyOf(
      List<RunnerSetting> patterns, String directory, Predicate<String> unknown) {
    List<Predicate<String>> matchers =
        patterns.stream()
            .map(
                one ->
                    one.known()
                        ? one.syntax().matcher(directory, one.value().replaceFirst("^!(?!\\()", ""))
                        : unknown)
            .toList();
    boolean onlyNegative =
        !patterns.isEmpty()
            && patterns.stream().allMatch(FileSelection::negates)
            && !EnumSet.of(SettingEffect.EXCLUDE, SettingEffect.UNCOUNTED)
                .contains(patterns.getFirst().effect());
    return file -> {
      for (int i = matchers.size() - 1; i >= 0; i--) {
        if (matchers.get(i).test(file)) {
          return !negates(patterns.get(i));
        }
      }
      return onlyNegative;
    };
  }

  private static boolean negates(RunnerSetting pattern) {
    return pattern.known() && pattern.value().matches("!(?!\\().*");
  }

  static List<RunnerSetting> having(List<RunnerSetting> settings, SettingEffect effect) {
    return settings.stream().filter(one -> one.effect() == effect).toList();
  }
}
