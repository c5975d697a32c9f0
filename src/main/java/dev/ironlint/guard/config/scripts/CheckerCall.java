package dev.ironlint.guard.config.scripts;

import dev.ironlint.guard.config.model.Filter;
import dev.ironlint.guard.config.model.Loss;
import dev.ironlint.guard.config.model.PathPattern;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.linter.spec.ScriptUse;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * One start of a checker, and the files that it is given.
 *
 * @param decides whether a finding makes the script fail
 */
public record CheckerCall(
    Checker checker, Arguments arguments, String directory, boolean decides, boolean inBuild) {
  public static List<CheckerCall> among(List<ScriptCommand> commands) {
    List<CheckerCall> runs = new ArrayList<>();
    for (ScriptCommand command : commands) {
      for (Checker checker : Checker.ALL) {
        checker.arguments(command).ifPresent(words -> runs.add(of(checker, command, words)));
      }
    }
    return runs;
  }

  private static CheckerCall of(Checker checker, ScriptCommand command, List<String> words) {
    Arguments arguments = new Arguments(checker, command.directory(), words);
    boolean decides = command.decides() && arguments.askForAVerdict();
    return new CheckerCall(checker, arguments, command.directory(), decides, command.inBuild());
  }

  public List<Loss> lossesIn(CheckerCall now, boolean onlyOff) {
    return arguments.lossesIn(now.arguments, onlyOff);
  }

  public ScriptUse use() {
    return checker.use();
  }

  /** Whether it is given a part of the package, which may have gone. */
  boolean isForAPart() {
    return arguments.targets.isEmpty()
        ? !directory.isEmpty()
        : arguments.targets.stream()
            .noneMatch(target -> ProjectPaths.join(directory, target).isEmpty());
  }

  boolean hasTheFilesOf(CheckerCall other) {
    return directory.equals(other.directory)
        && (arguments.targets.isEmpty()
            || (!other.arguments.targets.isEmpty()
                && arguments.targets.containsAll(other.arguments.targets)))
        && other.arguments.ignores.containsAll(arguments.ignores);
  }

  /** Tests paths from the package's directory. */
  public Predicate<String> files() {
    List<PathPattern> given =
        (arguments.targets.isEmpty() ? List.of(".") : arguments.targets)
            .stream()
                .map(
                    target ->
                        ProjectPaths.join(directory, target).isEmpty()
                            ? "**"
                            : PathPattern.withoutExtglobs(target))
                .map(target -> PathPattern.anchored(target.equals("**") ? "" : directory, target))
                .toList();
    List<Filter> filters = Filter.of(arguments.ignores);
    return file ->
        checker.checks(file)
            && given.stream().anyMatch(pattern -> pattern.covers(file))
            && filters.stream().noneMatch(filter -> filter.hides().test(file));
  }

  /** As {@link #files}, less the types that "--ext" may leave out. */
  Predicate<String> certainFiles() {
    List<String> types = arguments.types();
    return files().and(file -> types.isEmpty() || types.contains(ProjectPaths.extension(file)));
  }
}
