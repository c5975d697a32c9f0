package dev.ironlint.guard.verdicts;

import dev.ironlint.guard.config.scripts.CheckerCall;
import dev.ironlint.guard.config.scripts.Weight;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.verdicts.runners.Runner;
import dev.ironlint.guard.verdicts.runners.RunnerCall;
import dev.ironlint.guard.verdicts.runners.RunnerSetting;
import dev.ironlint.guard.verdicts.tasks.Caller;
import dev.ironlint.guard.verdicts.tasks.TaskCommand;
import dev.ironlint.text.Printable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A command that gives a verdict. It is either a runner's call or a known linter's.
 *
 * @param job test, lint, types, format or coverage
 * @param extensions the types of file that it checks; none if only its name is known
 * @param cause what made the weight less than sure, or ""
 */
record CheckRun(
    TaskCommand task,
    String tool,
    String job,
    List<String> extensions,
    Weight weight,
    String cause,
    @Nullable RunnerCall runner,
    @Nullable CheckerCall linter) {

  static List<CheckRun> among(List<TaskCommand> commands) {
    List<CheckRun> runs = new ArrayList<>();
    for (TaskCommand task : commands) {
      List<CheckerCall> linters = CheckerCall.among(List.of(task.command()));
      linters.forEach(linter -> runs.add(of(task, linter)));
      if (linters.isEmpty()) {
        RunnerCall.of(task.command()).ifPresent(call -> runs.add(of(task, call)));
      }
    }
    return runs;
  }

  private static CheckRun of(TaskCommand task, CheckerCall linter) {
    String name = linter.use().name();
    String job =
        name.matches("tsc|mypy") ? "types" : name.matches("prettier|.*format") ? "format" : "lint";
    // In a hook, a formatter that repairs does its job too.
    boolean decides = linter.decides() || (task.caller().mayRewrite() && job.equals("format"));
    return new CheckRun(
        task,
        name,
        job,
        List.copyOf(linter.use().extensions()),
        task.caller().weight().onlyIf(decides),
        task.caller().cause(),
        null,
        linter);
  }

  private static CheckRun of(TaskCommand task, RunnerCall call) {
    Runner runner = call.runner();
    return new CheckRun(
        task,
        runner.extensions().isEmpty() ? call.start() : runner.name(),
        runner.job(),
        runner.extensions(),
        task.caller().weight().onlyIf(call.silencer().isEmpty()),
        call.silencer().map(RunnerSetting::shown).orElse(task.caller().cause()),
        call,
        null);
  }

  boolean counts() {
    return weight != Weight.NONE;
  }

  boolean isOpaque() {
    return extensions.isEmpty();
  }

  boolean runsTests() {
    return job.equals("test");
  }

  boolean doesTheJobOf(CheckRun other) {
    return (isOpaque() || other.isOpaque())
        ? runsTests() == other.runsTests()
        : job.equals(other.job) && !Collections.disjoint(extensions, other.extensions);
  }

  List<RunnerSetting> settings() {
    return runner == null ? List.of() : runner.settings();
  }

  /** Equal for two runs that check the same in the same way, whatever they weigh. */
  List<Object> identity() {
    return List.of(
        tool,
        task.identity(),
        settings(),
        task.caller().filters().stream().map(Caller.PathFilter::text).toList());
  }

  /** The files that it is given, as far as its arguments tell. */
  Predicate<String> files() {
    Predicate<String> given =
        linter != null
            ? linter.files()
            : Objects.requireNonNull(runner).files(task.caller().directory());
    return given.and(this::checks);
  }

  boolean checks(String file) {
    return extensions.contains(ProjectPaths.extension(file));
  }

  String shown() {
    return "`" + Printable.shortened(task.line(), 100) + "`";
  }
}
