package dev.ironlint.guard.verdicts;

import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.verdicts.runners.FileSelection;
import dev.ironlint.guard.verdicts.runners.Runner;
import dev.ironlint.guard.verdicts.runners.RunnerConfig;
import dev.ironlint.guard.verdicts.runners.RunnerConfigs;
import dev.ironlint.guard.verdicts.runners.RunnerSetting;
import dev.ironlint.guard.verdicts.runners.SettingEffect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Judges the changes of runners' configs: their switches and floors, and the files that they
 * choose.
 */
final class ConfigReview {
  /** What one runner is told in one directory, and the changed file that has a part in it. */
  private record Place(
      Runner runner,
      String directory,
      String path,
      List<RunnerSetting> before,
      List<RunnerSetting> after) {}

  private final ReviewedChange evidence;
  private final SettingMoves moves;
  private final List<Place> places = new ArrayList<>();

  ConfigReview(ReviewedChange evidence, SettingMoves moves) {
    this.evidence = evidence;
    this.moves = moves;
    for (String path : evidence.changed.keySet()) {
      if (VerdictFiles.isConfig(path) && !listIfUnreadable(path)) {
        addPlaces(path, path);
      }
      if (VerdictFiles.mayBeImported(path)
          && evidence.before.has(path)
          && evidence.after.has(path)) {
        importers(path).forEach(config -> addPlaces(config, path));
      }
    }
  }

  /** The configs that stay as they were, and that name the module in a relative path. */
  private Stream<String> importers(String module) {
    String stem = ProjectPaths.last(module).replaceFirst("\\.\\w+$", "");
    Pattern named = Pattern.compile("[\"']\\.[\\w./-]*/" + Pattern.quote(stem) + "(\\.\\w+)?[\"']");
    return evidence.before.names().stream()
        .filter(path -> VerdictFiles.isConfig(path) && !evidence.changed.containsKey(path))
        .filter(path -> named.matcher(evidence.after.anyText(path)).find());
  }

  private void addPlaces(String config, String changed) {
    Runner.ALL.stream()
        .filter(runner -> runner.mayBeIn(ProjectPaths.last(config)))
        .forEach(runner -> addPlace(runner, config, changed));
  }

  private boolean listIfUnreadable(String path) {
    Optional<String> fault = evidence.newConfigs.fault(path);
    fault.ifPresent(
        reason ->
            evidence.raise(path, "unread", Answer.LIST, "changed, and cannot be read: " + reason));
    return fault.isPresent();
  }

  private void addPlace(Runner runner, String path, String changed) {
    String directory = RunnerConfig.directoryOf(path);
    Optional<RunnerConfig> own =
        Stream.of(evidence.oldConfigs, evidence.newConfigs)
            .flatMap(side -> side.in(runner, directory).stream())
            .filter(config -> config.path().equals(path))
            .findFirst();
    // A new config beside the others mostly runs a part of the tests, and one that goes shows in
    // its files.
    boolean beside =
        own.filter(RunnerConfig::variant).isPresent()
            && !path.contains("/.")
            && !path.startsWith(".");
    if (own.isPresent() && (!beside || (evidence.before.has(path) && evidence.after.has(path)))) {
      Place place =
          new Place(
              runner,
              directory,
              changed,
              settings(evidence.oldConfigs, own.get()),
              settings(evidence.newConfigs, own.get()));
      places.add(place);
      moves.note(place.before(), place.after());
    } else if (own.isPresent()) {
      places.add(new Place(runner, directory, changed, List.of(), List.of()));
    }
  }

  private static List<RunnerSetting> settings(RunnerConfigs side, RunnerConfig like) {
    return side.in(like.runner(), like.directory()).stream()
        .filter(config -> config.id().equals(like.id()))
        .findFirst()
        .or(
            () ->
                side.nearest(like.runner(), like.directory())
                    .filter(config -> !like.variant() && !like.runner().inherits()))
        .map(RunnerConfig::settings)
        .orElse(List.of());
  }

  void run() {
    for (Place place : places) {
      Predicate<String> governed =
          file ->
              ProjectPaths.isBelow(file, place.directory())
                  && (place.runner().extensions().isEmpty() || place.runner().checks(file));
      try {
        if (evidence.firstKept(governed).isPresent()) {
          // A first config for coverage sets the floor, and so cannot lower it.
          boolean first =
              place.runner().job().equals("coverage")
                  && !evidence.before.has(place.path())
                  && place.before().isEmpty();
          moves
              .losses(
                  place.runner(),
                  place.directory(),
                  place.before(),
                  first ? List.of() : place.after())
              .forEach(
                  loss -> evidence.raise(place.path(), loss.what(), loss.answer(), loss.what()));
          compareTests(place, governed);
          compareCounted(place, governed);
          listIfUnreadable(place.path());
        }
      } catch (BrokenConfig broken) {
        evidence.raise(
            place.path(), "unread", Answer.LIST, "changed, and cannot be read: " + broken.reason());
      }
    }
  }

  private void compareTests(Place place, Predicate<String> governed) {
    if (!place.runner().runsTests()
        || (place.before().equals(place.after())
            && evidence.before.has(place.path()) == evidence.after.has(place.path()))) {
      return;
    }
    Optional<String> dropped =
        evidence
            .tests(
                governed.and(
                    file ->
                        !ids(evidence.newConfigs, file)
                            .containsAll(ids(evidence.oldConfigs, file))))
            .filter(file -> !place.runner().isForeign(evidence.after.anyText(file)))
            .min(Comparator.comparing(evidence.newConfigs::collects));
    dropped.ifPresent(
        file -> {
          Set<String> lost = ids(evidence.oldConfigs, file);
          lost.removeAll(ids(evidence.newConfigs, file));
          boolean stays =
              evidence.newConfigs.in(place.runner(), place.directory()).stream()
                  .anyMatch(config -> lost.contains(config.id()));
          List<RunnerConfig> left =
              evidence.newConfigs.collectors(file).stream()
                  .filter(config -> !config.runner().isForeign(evidence.after.anyText(file)))
                  .toList();
          // A package's own config does not run if the one above no longer names the package.
          boolean unreached =
              stays
                  && left.stream()
                      .noneMatch(config -> config.variant() || config.runner() != place.runner())
                  && ids(evidence.oldConfigs, file).containsAll(ids(evidence.newConfigs, file));
          if (left.isEmpty() || unreached) {
            // What an earlier runner without a config ran is only a guess.
            boolean guessed = lost.contains("") && isNewDependency(place);
            boolean removal = !evidence.after.has(place.path()) || place.after().isEmpty();
            evidence.raise(
                place.path(),
                "files",
                guessed ? Answer.LIST : removal ? Answer.OWE : Answer.REFUSE,
                "keeps the tests in "
                    + file
                    + " from running (if another config is to run them, write that first)");
          } else if (stays) {
            evidence.raise(
                place.path(),
                "files",
                Answer.LIST,
                "leaves the tests in " + file + " to another config");
          }
        });
  }

  private boolean isNewDependency(Place place) {
    String manifest = ProjectPaths.join(place.directory(), "package.json");
    String name = place.runner().name().toLowerCase(Locale.ROOT);
    return evidence.before.has(manifest)
        && !evidence.before.anyText(manifest).contains(name)
        && evidence.after.data(manifest).get("devDependencies").has(name);
  }

  private static Set<String> ids(RunnerConfigs side, String file) {
    return side.collectors(file).stream()
        .map(config -> config.path().isEmpty() ? "" : config.id())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private void compareCounted(Place place, Predicate<String> governed) {
    Predicate<String> lost =
        FileSelection.counted(place.before(), place.directory())
            .and(FileSelection.counted(place.after(), place.directory()).negate());
    // A first list of what counts mostly says where the source lies.
    boolean first =
        place.before().stream().noneMatch(one -> one.effect() == SettingEffect.COUNTED)
            && place.after().stream()
                .noneMatch(
                    one -> one.effect() == SettingEffect.UNCOUNTED || one.value().startsWith("!"));
    evidence
        .firstKept(governed.and(ReviewedChange::isSource).and(lost))
        .ifPresent(
            file ->
                evidence.raise(
                    place.path(),
                    "coverage",
                    !first && moves.hasFloor(place.directory(), place.before())
                        ? Answer.REFUSE
                        : Answer.LIST,
                    "leaves " + file + " out of the coverage count"));
  }
}
