package dev.ironlint.guard.verdicts.tasks;

import dev.ironlint.guard.config.scripts.Weight;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The circumstances in which a command is started.
 *
 * @param directory from the project's root
 * @param cause what made the weight less than sure, or ""
 * @param files the files that lead to the command, outermost first
 * @param filters which changed files make it run, or are handed to it
 * @param mayRewrite whether it is a git hook's job, which may well repair what it finds
 */
public record Caller(
    String directory,
    Weight weight,
    String cause,
    List<String> files,
    List<PathFilter> filters,
    Map<String, String> variables,
    boolean mayRewrite) {
  public static final Caller ROOT =
      new Caller("", Weight.SURE, "", List.of(), List.of(), Map.of(), false);

  /**
   * @param text how its file spells it, and so equal for two that let the same through
   */
  public record PathFilter(String text, Predicate<String> admits) {}

  public Caller in(String place) {
    return new Caller(place, weight, cause, files, filters, variables, mayRewrite);
  }

  Caller through(String file) {
    return new Caller(directory, weight, cause, with(files, file), filters, variables, mayRewrite);
  }

  Caller atMost(Weight most, String why) {
    return most.compareTo(weight) < 0
        ? new Caller(directory, most, why, files, filters, variables, mayRewrite)
        : this;
  }

  Caller unless(boolean masked, String why) {
    return atMost(Weight.SURE.onlyIf(!masked), why);
  }

  Caller filtered(String text, Predicate<String> admits) {
    return new Caller(
        directory,
        weight,
        cause,
        files,
        with(filters, new PathFilter(text, admits)),
        variables,
        mayRewrite);
  }

  Caller setting(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(variables);
    all.putAll(more);
    return new Caller(directory, weight, cause, files, filters, all, mayRewrite);
  }

  Caller asHook() {
    return new Caller(directory, weight, cause, files, filters, variables, true);
  }

  public boolean admits(String file) {
    return filters.stream().allMatch(filter -> filter.admits().test(file));
  }

  private static <T> List<T> with(List<T> list, T item) {
    return Stream.concat(list.stream(), Stream.of(item)).toList();
  }
}
