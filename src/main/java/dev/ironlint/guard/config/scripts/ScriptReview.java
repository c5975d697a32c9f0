package dev.ironlint.guard.config.scripts;

import dev.ironlint.guard.config.model.Loss;
import dev.ironlint.guard.config.source.ProjectPaths;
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
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what a change of package.json's scripts costs the checks that they run. */
public final class ScriptReview {
  private static final Pattern FAN_OUT =
      Pattern.compile("\\b(turbo|nx|lerna) |\\bpnpm (-r|--recursive|--filter)\\b");
  private static final Pattern LEFT_OUT =
      Pattern.compile(" (?:(?:--filter|-F)[= ][\"'\\\\]*+!|--exclude[= ][\"']?)([^\\s\"']++)");

  private final Map<String, String> before;
  private final Map<String, String> after;
  private final Function<Predicate<String>, Optional<String>> firstFile;
  private final Supplier<List<ScriptCommand>> outside;
  private final Function<String, List<String>> configs;
  private final boolean onlyOff;
  private final Map<String, List<CheckerCall>> runsAfter = new HashMap<>();

  /**
   * @param firstFile finds one of the package's tracked files, by its path from there
   * @param outside the commands of other tasks, which may take over from a script that goes
   * @param configs finds a tool's configs in the package and above it, by their path from there
   * @param onlyOff whether only a check that can no longer fail counts
   */
  public ScriptReview(
      Json before,
      Json after,
      Function<Predicate<String>, Optional<String>> firstFile,
      Supplier<List<ScriptCommand>> outside,
      Function<String, List<String>> configs,
      boolean onlyOff) {
    this.configs = configs;
    this.outside = outside;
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
        before.keySet().stream()
            .sorted(
                Comparator.comparing((String name) -> !after.containsKey(name))
                    .thenComparing(name -> !isEdited(name)))
            .toList();
    for (String name : changedFirst) {
      List<Loss> losses = new ArrayList<>(losses(name));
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

  private List<Loss> losses(String name) {
    Purpose purpose = Purpose.of(name);
    if (purpose == Purpose.AID) {
      return List.of();
    }
    ScriptEdit edit =
        new ScriptEdit(
            name, purpose, ScriptCommands.of(name, before), ScriptCommands.of(name, after));
    if (edit.old().equals(edit.now())) {
      return List.of();
    }
    Set<Loss> losses = new LinkedHashSet<>();
    for (CheckerCall run : CheckerCall.among(edit.old())) {
      if (run.decides()) {
        losses.addAll(
            purpose.isCheck() && !run.inBuild() ? inCheck(edit, run) : inOther(edit, run));
      }
    }
    if (losses.isEmpty() && purpose.isCheck() && after.containsKey(name)) {
      edit.silencedPrograms().forEach(program -> losses.add(silenced(program)));
      losses.addAll(packagesLeftOut(before.getOrDefault(name, ""), after.getOrDefault(name, "")));
    }
    return List.copyOf(losses);
  }

  /** A command that fans out over a workspace is not followed, but may not skip more of it. */
  private List<Loss> packagesLeftOut(String old, String now) {
    if (onlyOff || !FAN_OUT.matcher(old).find()) {
      return List.of();
    }
    return leftOut(now)
        .filter(name -> leftOut(old).noneMatch(name::equals))
        .map(name -> new Loss("the package " + name, "run", "left out"))
        .toList();
  }

  private static Stream<String> leftOut(String script) {
    return LEFT_OUT
        .matcher(script)
        .results()
        .flatMap(found -> Stream.of(found.group(1).split(",")));
  }

  private List<Loss> inCheck(ScriptEdit edit, CheckerCall old) {
    List<CheckerCall> own = runs(edit.name(), old.checker()).toList();
    if (!own.isEmpty()) {
      return compare(old, own, edit.delegates());
    }
    boolean removed = !after.containsKey(edit.name());
    List<CheckerCall> successors = edit.successorsOf(old);
    if (!successors.isEmpty()) {
      return missedFiles(old, successors);
    }
    boolean goesOn = runs(edit.name()).stream().anyMatch(CheckerCall::decides);
    if (edit.delegates() || ((removed || goesOn) && hasNoFiles(old))) {
      return List.of();
    }
    return removed
        ? inItsPlace(old)
        : compare(old, elsewhere(old, other -> goesOn && mayTakeOver(edit, other)), false);
  }

  /**
   * A script that goes may leave its check to any other task, or to a new script's other checker.
   */
  private List<Loss> inItsPlace(CheckerCall old) {
    List<CheckerCall> same =
        Stream.concat(
                elsewhere(old, _ -> true).stream(),
                CheckerCall.among(outside.get()).stream()
                    .filter(run -> run.checker().equals(old.checker())))
            .toList();
    List<CheckerCall> others =
        after.keySet().stream()
            .filter(name -> isEdited(name) && Purpose.of(name).isCheck())
            .flatMap(name -> runs(name).stream())
            .filter(
                run ->
                    run.decides()
                        && !run.checker().equals(old.checker())
                        && run.checker().replaces(old.checker()))
            .toList();
    if (!others.isEmpty() && missedFiles(old, others).isEmpty()) {
      return List.of();
    }
    return same.stream().noneMatch(CheckerCall::decides)
        ? List.of(
            new Loss(old.checker().word(), "can fail the script", "is not run", Loss.Kind.REMOVED))
        : compare(old, same, false);
  }

  /** A run for the whole package has nothing left only once all its code is gone, configs aside. */
  private boolean hasNoFiles(CheckerCall run) {
    Predicate<String> code =
        file ->
            Checker.ALL.stream().anyMatch(checker -> checker.checks(file))
                && !file.matches(".*\\.json|[^/]*(\\.config|rc)\\.\\w+");
    return firstFile.apply(run.isForAPart() ? run.certainFiles() : code).isEmpty();
  }

  /** A gate must not leave a check to a script that was there all along. */
  private boolean mayTakeOver(ScriptEdit edit, String other) {
    return edit.purpose() == Purpose.CHECK || (Purpose.of(other).isCheck() && isEdited(other));
  }

  /** Such a script may change its tools, its config and its files, but not just stop checking. */
  private List<Loss> inOther(ScriptEdit edit, CheckerCall old) {
    List<CheckerCall> own = runs(edit.name(), old.checker()).toList();
    if (own.isEmpty() && (edit.hasNewTool() || !after.containsKey(edit.name()))) {
      return List.of();
    }
    boolean masked = !own.isEmpty() && own.stream().noneMatch(CheckerCall::decides);
    return Stream.concat(own.stream(), elsewhere(old, _ -> !masked).stream())
        .filter(CheckerCall::decides)
        .map(
            now ->
                lossesIn(old, now).stream()
                    .filter(loss -> !loss.name().matches("--config|--build"))
                    .toList())
        .min(Comparator.comparingInt(List::size))
        .orElseGet(() -> List.of(silenced(old.checker().word())));
  }

  /**
   * @param delegates whether the script now leaves some files to a program that we do not know
   */
  private List<Loss> compare(CheckerCall old, List<CheckerCall> candidates, boolean delegates) {
    List<CheckerCall> deciding = candidates.stream().filter(CheckerCall::decides).toList();
    if (deciding.isEmpty()) {
      return List.of(silenced(old.checker().word()));
    }
    List<CheckerCall> asStrict =
        deciding.stream().filter(now -> lossesIn(old, now).isEmpty()).toList();
    if (asStrict.isEmpty()) {
      return lossesIn(old, deciding.getFirst());
    }
    return delegates ? List.of() : missedFiles(old, asStrict);
  }

  private List<Loss> lossesIn(CheckerCall old, CheckerCall now) {
    return old.lossesIn(now, onlyOff).stream()
        .filter(loss -> !(now.use().noLookup().contains(loss.name()) && isGivenItsOnlyConfig(now)))
        .toList();
  }

  /** Whether a search would find nothing for the run's files but the config that it names. */
  private boolean isGivenItsOnlyConfig(CheckerCall run) {
    String named = run.arguments().config;
    List<String> all = configs.apply(run.use().name());
    Predicate<String> underAnother =
        file ->
            all.stream()
                .anyMatch(
                    other ->
                        !other.equals(named)
                            && (other.startsWith("../")
                                || ProjectPaths.isBelow(file, ProjectPaths.directory(other))));
    return all.contains(named)
        && ProjectPaths.directory(named).equals(run.directory())
        && firstFile.apply(run.files().and(underAnother)).isEmpty();
  }

  private List<Loss> missedFiles(CheckerCall old, List<CheckerCall> runs) {
    if (onlyOff || runs.stream().anyMatch(now -> now.hasTheFilesOf(old))) {
      return List.of();
    }
    Predicate<String> stillChecked =
        runs.stream().map(CheckerCall::files).reduce(_ -> false, Predicate::or);
    return firstFile.apply(old.certainFiles().and(stillChecked.negate())).stream()
        .map(file -> new Loss(file, "checked", "not given to " + runs.getFirst().checker().word()))
        .toList();
  }

  private List<CheckerCall> elsewhere(CheckerCall old, Predicate<String> scripts) {
    return after.keySet().stream()
        .filter(other -> Purpose.of(other) != Purpose.AID || isEdited(other))
        .filter(scripts)
        .flatMap(other -> runs(other, old.checker()))
        .toList();
  }

  private List<CheckerCall> runs(String script) {
    return runsAfter.computeIfAbsent(
        script, _ -> CheckerCall.among(ScriptCommands.of(script, after)));
  }

  private Stream<CheckerCall> runs(String script, Checker checker) {
    return runs(script).stream().filter(run -> run.checker().equals(checker));
  }

  private static Loss silenced(String program) {
    return new Loss(program, "can fail the script", "cannot, as far as its text shows");
  }
}
