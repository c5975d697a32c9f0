package dev.ironlint.guard.config;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Objection;
import dev.ironlint.guard.config.model.Loss;
import dev.ironlint.guard.config.scripts.ScriptCommand;
import dev.ironlint.guard.config.scripts.ScriptReview;
import dev.ironlint.guard.config.scripts.Weight;
import dev.ironlint.guard.config.source.BrokenConfig;
import dev.ironlint.guard.config.source.Formats;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.verdicts.runners.ProjectVersion;
import dev.ironlint.guard.verdicts.tasks.Caller;
import dev.ironlint.guard.verdicts.tasks.Makefile;
import dev.ironlint.guard.verdicts.tasks.TaskCommand;
import dev.ironlint.guard.verdicts.tasks.Tasks;
import dev.ironlint.json.Json;
import dev.ironlint.linter.spec.ConfigName;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Once;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a change of a package.json means for the guard. */
final class Manifests {
  static final String NAME = "package.json";

  private Manifests() {}

  /**
   * What is held against a change that weakens a script. A package that comes or goes is let be.
   */
  static Optional<Blame> review(String path, FileChange file, ChangeSet change, boolean onlyOff) {
    if (!ProjectPaths.last(path).equals(NAME)
        || file.before() == null
        || path.contains("node_modules/")) {
      return Optional.empty();
    }
    // While it does not parse, no script runs. Its repair is compared with the last one that did.
    Optional<Json> after = Optional.ofNullable(file.after()).flatMap(Manifests::parsed);
    Optional<Json> before =
        after.flatMap(_ -> parsed(file.beforeOrEmpty()).or(() -> lastThatParses(file, change)));
    if (before.isEmpty() || after.isEmpty()) {
      return Optional.empty();
    }
    String prefix = path.substring(0, path.length() - NAME.length());
    Function<Predicate<String>, Optional<String>> firstFile =
        wanted ->
            change.trackedFiles().get().stream()
                .filter(name -> name.startsWith(prefix))
                .map(name -> name.substring(prefix.length()))
                .filter(wanted)
                .filter(name -> change.keeps(prefix + name))
                .findFirst();
    List<Loss> losses;
    try {
      losses =
          new ScriptReview(
                  before.get(),
                  after.get(),
                  firstFile,
                  Once.of(() -> targets(prefix, change)),
                  tool -> configs(tool, prefix, change),
                  onlyOff)
              .losses();
    } catch (BrokenConfig pastALimit) {
      losses = List.of(new Loss("scripts", "as they were", pastALimit.reason(), Loss.Kind.UNKNOWN));
    }
    Weakening weakening = new Weakening(path, losses, Set.of(path));
    return losses.isEmpty()
        ? Optional.empty()
        : Optional.of(
            weakening.isAll(Loss.Kind.REMOVED)
                ? new Blame(
                    Objection.Answer.OWE,
                    weakening.account("linting")
                        + "Before you stop, give the check another script or a make target. Otherwise put it back, and fix the code instead.")
                : new Blame(Objection.Answer.REFUSE, weakening.refusal("linting")));
  }

  private static List<String> configs(String tool, String prefix, ChangeSet change) {
    ProjectVersion project = ProjectVersion.after(change);
    List<ConfigName> known = Specs.named(tool).configs();
    return project.names().stream()
        .filter(
            file ->
                known.stream()
                    .anyMatch(
                        name ->
                            name.name().equals(ProjectPaths.last(file))
                                && project.has(file)
                                && name.hasPartIn(Bytes.of(project.anyText(file)))))
        .filter(
            file ->
                file.startsWith(prefix)
                    || ProjectPaths.isBelow(prefix, ProjectPaths.directory(file)))
        .map(file -> file.startsWith(prefix) ? file.substring(prefix.length()) : "../" + file)
        .toList();
  }

  /** The commands that are sure to fail a make target beside the package's manifest. */
  private static List<ScriptCommand> targets(String prefix, ChangeSet change) {
    return new Tasks(ProjectVersion.after(change))
            .collect(
                tasks ->
                    Stream.concat(Makefile.NAMES.stream(), Makefile.JUST_NAMES.stream())
                        .forEach(
                            name ->
                                tasks
                                    .makefile(prefix + name)
                                    .targets()
                                    .forEach(
                                        target ->
                                            tasks.target(prefix + name, target, Caller.ROOT))))
            .stream()
            .filter(task -> task.caller().weight() == Weight.SURE)
            .map(TaskCommand::command)
            .toList();
  }

  /** Whether a change may alter which file a config gets by importing the package. */
  static boolean movesEntry(FileChange file) {
    Optional<Json> before = parsed(file.beforeOrEmpty());
    Optional<Json> after = parsed(file.afterOrEmpty());
    return Stream.of("main", "exports")
        .anyMatch(key -> !before.map(one -> one.get(key)).equals(after.map(one -> one.get(key))));
  }

  /** Nothing runs until such a file is repaired, so it hides no finding. */
  static boolean isUnreadable(String path, ChangeSet change) {
    return ProjectPaths.last(path).equals(NAME)
        && change.after().read(change.root().resolve(path)).flatMap(Manifests::parsed).isEmpty();
  }

  private static Optional<Json> lastThatParses(FileChange file, ChangeSet change) {
    return change
        .history()
        .apply(file.path())
        .flatMap(content -> parsed(content).stream())
        .findFirst();
  }

  private static Optional<Json> parsed(Bytes content) {
    try {
      return Optional.of(Formats.jsonObject(content));
    } catch (BrokenConfig broken) {
      return Optional.empty();
    }
  }
}
