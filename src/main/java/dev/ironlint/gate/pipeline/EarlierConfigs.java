package dev.ironlint.gate.pipeline;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.FileChange;
import dev.ironlint.check.CheckJob;
import dev.ironlint.check.RunContext;
import dev.ironlint.git.ProjectCopy;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.policy.Method;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * While a change to a linter's config is owed, the known linters run in a copy of the project that
 * has the config from before it. So a weakening that has landed lets no more code through than one
 * that was refused.
 */
record EarlierConfigs(
    List<FileChange> owed, BiFunction<RunContext, List<CheckJob>, List<Result>> runner)
    implements BiFunction<RunContext, List<CheckJob>, List<Result>> {
  static boolean concern(CheckJob job) {
    return job.check().method() instanceof Method.Uses(String tool)
        && Specs.named(tool).kind() != LinterSpec.Kind.TESTS;
  }

  @Override
  public List<Result> apply(RunContext context, List<CheckJob> jobs) {
    Map<Path, Bytes> earlier = new HashMap<>();
    owed.forEach(change -> earlier.put(change.path(), change.beforeOrEmpty()));
    List<CheckJob> inPlace = new ArrayList<>();
    List<CheckJob> inCopy = new ArrayList<>();
    for (CheckJob job : jobs) {
      List<ChangedFile> others =
          job.subjects().stream().filter(file -> !earlier.containsKey(file.path())).toList();
      if (!concern(job)) {
        inPlace.add(job);
      } else if (!others.isEmpty()) {
        inCopy.add(job.with(others));
      }
    }
    List<Result> results = new ArrayList<>(runner.apply(context, inPlace));
    if (!inCopy.isEmpty()) {
      try (ProjectCopy copy =
          ProjectCopy.ofWorkingTree(context.root(), earlier, context.invocation())) {
        inCopy.stream()
            .flatMap(job -> job.subjects().stream())
            .filter(file -> !file.onDisk() && file.current().exists())
            .forEach(file -> copy.put(file.path(), file.current().bytes()));
        results.addAll(new InCopy(copy).run(context, inCopy, runner));
      }
    }
    return results;
  }
}
