package dev.ironlint.gate;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.check.CheckJob;
import dev.ironlint.check.CheckRunner;
import dev.ironlint.check.RunContext;
import dev.ironlint.gate.pipeline.CheckPlan;
import dev.ironlint.git.ProjectCopy;
import dev.ironlint.guard.config.model.PathPattern;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Method;
import dev.ironlint.text.Bytes;
import dev.ironlint.trust.TrustedPolicy;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * One of a check's examples, tried.
 *
 * @param number its place among the check's examples of the same kind, from 1
 * @param mustBlock whether it is listed under `block`
 */
public record ExampleRun(
    Check check, boolean mustBlock, int number, String content, Outcome outcome) {
  /** Tries each example as a new file in the check's scope. Nothing is logged. */
  public static List<ExampleRun> of(
      Check check, TrustedPolicy trusted, Caches caches, Invocation invocation) {
    List<ExampleRun> runs = new ArrayList<>();
    Path root = trusted.policy().root();
    Path file = root.resolve(nameWithin(check));
    for (boolean mustBlock : List.of(true, false)) {
      List<String> examples = mustBlock ? check.examples().block() : check.examples().pass();
      for (int i = 0; i < examples.size(); i++) {
        String example = examples.get(i);
        Bytes content =
            Bytes.of(example.isEmpty() || example.endsWith("\n") ? example : example + "\n");
        runs.add(
            new ExampleRun(
                check,
                mustBlock,
                i + 1,
                example,
                outcome(check, file, content, trusted, caches, invocation)));
      }
    }
    return runs;
  }

  public boolean holds() {
    return mustBlock ? outcome instanceof Outcome.Blocked : outcome instanceof Outcome.Passed;
  }

  /** A check that opens its files by name gets a copy of the project with the example in it. */
  private static Outcome outcome(
      Check check,
      Path file,
      Bytes content,
      TrustedPolicy trusted,
      Caches caches,
      Invocation invocation) {
    Event event =
        Arrays.stream(Event.values()).filter(check.events()::contains).findFirst().orElseThrow();
    BiFunction<Path, ChangedFile, Outcome> run =
        (root, subject) ->
            new CheckRunner(RunContext.plain(trusted, root, invocation), caches.linters())
                    .run(
                        List.of(new CheckJob(check, event, List.of(subject))),
                        CheckRunner.Progress.NONE)
                    .stream()
                    .map(Result::outcome)
                    .filter(each -> !(each instanceof Outcome.Passed))
                    .findFirst()
                    .orElse(Outcome.Passed.CLEAN);
    Path root = trusted.policy().root();
    if (event == Event.WRITE || check.method() instanceof Method.Forbid) {
      return run.apply(root, ChangedFile.proposed(file, content));
    }
    try (ProjectCopy copy = ProjectCopy.ofWorkingTree(root, Map.of(), invocation)) {
      Path inCopy = copy.counterpart(file);
      if (!RealPaths.of(inCopy).equals(inCopy)) {
        return new Outcome.Broken(null, "ignored", "its files lie in a directory that git ignores");
      }
      Disk.replace(inCopy, content);
      return run.apply(
          copy.counterpart(root),
          ChangedFile.whole(inCopy).measuredAgainst(Content.of(Bytes.EMPTY)));
    }
  }

  /** Makes up a file name that the check covers. */
  private static String nameWithin(Check check) {
    List<String> names =
        check.scope().files().stream()
            .map(glob -> glob.pattern().replaceFirst("^\\.?/", "").replaceFirst("/$", "/*"))
            .flatMap(pattern -> PathPattern.anchored("", pattern).samples().stream())
            .toList();
    return names.stream()
        .filter(name -> CheckPlan.covers(check, name))
        .findFirst()
        .orElse(names.getFirst());
  }
}
