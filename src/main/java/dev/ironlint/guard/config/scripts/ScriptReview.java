package dev.ironlint.guard.config.scripts;

import dev.ironlint.guard.config.model.Loss;
import dev.ironlint.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what a change of package.json's scripts costs the checks that they run. */
public final class ScriptReview {
  private static final Pattern CHECKS =
      Pattern.compile("(?i)lint|check|tsc|\\b(types|ci|verify|validate)\\b");
  private static final Pattern TESTS = Pattern.compile("(?i)test");
  private static final Pattern AIDS =
      Pattern.compile("(?i)\\b(fix|write|watch|dev|staged|report)\\b");

  private final Map<String, String> before;
  private final Map<String, String> after;
  private final Function<Predicate<String>, Optional<String>> firstFile;
  private final boolean onlyOff;
  private final Map<String, List<Run>> runsAfter = new HashMap<>();

  /**
   * @param firstFile finds one of the package's tracked files, by its path from there
   * @param onlyOff whether only a check that can no longer fail counts
   */
  public ScriptReview(
      Json before,
      Json after,
      Function<Predicate<String>, Optional<String>> firstFile,
      boolean onlyOff) {
    this.before = scripts(before);
    this.after = scripts(after);
    this.firstFile = firstFile;
    this.onlyOff = onlyOff;
  }

  private static Map<String, String> scripts(Json manifest) {
    Map<String, String> scripts = new LinkedHashMap<>();
    manifest
        .get("scripts")
        .members()
        .forEach((name, text) -> scripts.put(name, text.text().orElse("")));
    return scripts;
  }

  /** The losses of the first script that has any, led by the edits that may have caused them. */
  public List<Loss> losses() {
    if (after.entrySet().equals(before.entrySet())) {
      return List.of();
    }
    List<String> changedFirst =
        before.keySet().stream().sorted(Comparator.comparing(name -> !isEdited(name))).toList();
    for (String name : changedFirst) {
      List<Loss> losses = new ArrayList<>(AIDS.matcher(name).find() ? List.of() : losses(name));
      if (!losses.isEmpty()) {
        losses.addFirst(
            Loss.of(
                "scripts." + name,
                Json.of(before.get(name)),
                Json.of(after.get(name)),
                Loss.Kind.CAUSE));
        return losses;
      }
    }
    return List.of();
  }

  private boolean isEdited(String name) {
    return !Objects.equals(before.get(name), after.get(name));
  }

  private static boolean isCheck(String name) {
    return CHECKS.matcher(name).find() && !TESTS.matcher(name).find() && !AIDS.matcher(name).find();
  }

  private List<Loss> losses(String name) {
    List<Command> old = Commands.of(name, before);
    List<Command> now = Commands.of(name, after);
    if (old.equals(now)) {
      return List.of();
    }
    Set<Loss> losses = new LinkedHashSet<>();
    for (Run run : Run.among(old)) {
      if (run.decides()) {
        losses.addAll(
            isCheck(name) ? inCheck(name, run) : inBuild(name, run, isReplaced(old, now)));
      }
    }
    if (losses.isEmpty() && isCheck(name) && after.containsKey(name)) {
      old.stream()
          .filter(command -> command.decides() && !command.isIdle() && isSilenced(command, now))
          .forEach(command -> losses.add(silenced(command.program())));
    }
    return List.copyOf(losses);
  }

  /** A run may move to another check script if its own is renamed, or goes on checking. */
  private List<Loss> inCheck(String name, Run old) {
    List<Run> own = runs(name, old.checker).toList();
    boolean renamed = !after.containsKey(name);
    if (!own.isEmpty() || !(renamed || runs(name).stream().anyMatch(Run::decides))) {
      return compare(old, own);
    }
    return compare(
        old,
        after.keySet().stream()
            .filter(other -> isCheck(other) && (renamed || isEdited(other)))
            .flatMap(other -> runs(other, old.checker))
            .toList());
  }

  /** A build may change its tools, its config and its files, but not just stop checking. */
  private List<Loss> inBuild(String name, Run old, boolean replaced) {
    List<Run> own = runs(name, old.checker).toList();
    if (own.isEmpty()
        && (replaced
            || !after.containsKey(name)
            || after.keySet().stream()
                .flatMap(other -> runs(other, old.checker))
                .anyMatch(Run::decides))) {
      return List.of();
    }
    return own.stream()
        .filter(Run::decides)
        .map(
            now ->
                old.lossesIn(now, onlyOff).stream()
                    .filter(loss -> !loss.name().matches("--config|--build"))
                    .toList())
        .min(Comparator.comparingInt(List::size))
        .orElseGet(() -> List.of(silenced(old.checker.word())));
  }

  private List<Loss> compare(Run old, List<Run> candidates) {
    List<Run> deciding = candidates.stream().filter(Run::decides).toList();
    if (deciding.isEmpty()) {
      return List.of(silenced(old.checker.word()));
    }
    List<Run> asStrict =
        deciding.stream().filter(now -> old.lossesIn(now, onlyOff).isEmpty()).toList();
    if (asStrict.isEmpty()) {
      return old.lossesIn(deciding.getFirst(), onlyOff);
    }
    if (onlyOff || asStrict.stream().anyMatch(now -> now.hasTheFilesOf(old))) {
      return List.of();
    }
    Predicate<String> stillChecked =
        asStrict.stream().map(Run::files).reduce(_ -> false, Predicate::or);
    return firstFile.apply(old.files().and(stillChecked.negate())).stream()
        .map(file -> new Loss(file, "checked", "not given to " + old.checker.word()))
        .toList();
  }

  private List<Run> runs(String script) {
    return runsAfter.computeIfAbsent(script, _ -> Run.among(Commands.of(script, after)));
  }

  private Stream<Run> runs(String script, Checker checker) {
    return runs(script).stream().filter(run -> run.checker == checker);
  }

  private static boolean isReplaced(List<Command> old, List<Command> now) {
    Set<String> known = old.stream().map(Command::program).collect(Collectors.toSet());
    return now.stream()
        .anyMatch(command -> !command.isIdle() && !known.contains(command.program()));
  }

  /** Of a program that we do not know, it can only be told that nothing fails in its place. */
  private static boolean isSilenced(Command old, List<Command> now) {
    List<Command> same =
        now.stream().filter(command -> command.program().equals(old.program())).toList();
    return (same.isEmpty() ? now : same)
        .stream().noneMatch(command -> command.decides() && !command.isIdle());
  }

  private static Loss silenced(String program) {
    return new Loss(program, "can fail the script", "cannot, as far as its text shows");
  }
}
