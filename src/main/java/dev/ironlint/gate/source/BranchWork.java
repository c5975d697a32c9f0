package dev.ironlint.gate.source;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.check.CheckJob;
import dev.ironlint.check.CheckRunner;
import dev.ironlint.check.RunContext;
import dev.ironlint.gate.pipeline.EarlierWork;
import dev.ironlint.gate.pipeline.InCopy;
import dev.ironlint.git.Git;
import dev.ironlint.git.ProjectCopy;
import dev.ironlint.os.Disk;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Result;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/**
 * A branch's changes, for a judge that they cannot loosen: its new directives do not count, and the
 * checks run their own policy's scripts.
 */
public record BranchWork(Selection selection, Git git) implements EarlierWork {
  @Override
  public List<ChangedFile> files() {
    return selection.changed();
  }

  @Override
  public Optional<String> baseRevision(Path root) {
    return selection.base();
  }

  @Override
  public List<Result> runChecks(
      RunContext context,
      List<CheckJob> jobs,
      BiFunction<RunContext, List<CheckJob>, List<Result>> runner) {
    RunContext strict =
        new RunContext(
            context.trusted(),
            context.root(),
            false,
            context.variables(),
            files().stream().map(ChangedFile::path).collect(Collectors.toSet()),
            context.otherChanges(),
            context.invocation());
    Map<Boolean, List<CheckJob>> byShell =
        jobs.stream()
            .collect(
                Collectors.partitioningBy(job -> job.check().method() instanceof Method.Shell));
    List<CheckJob> commands = byShell.getOrDefault(true, List.of());
    Map<Path, Bytes> leftOut = commands.isEmpty() ? Map.of() : strayScripts(context);
    if (leftOut.isEmpty()) {
      return runner.apply(strict, jobs);
    }
    List<Result> results =
        new ArrayList<>(runner.apply(strict, byShell.getOrDefault(false, List.of())));
    try (ProjectCopy copy =
        ProjectCopy.ofWorkingTree(context.root(), leftOut, context.invocation())) {
      scripts(context).forEach(copy::putScript);
      results.addAll(new InCopy(copy).run(strict, commands, runner));
    }
    results.sort(CheckRunner.ORDER);
    return results;
  }

  private Map<Path, Bytes> scripts(RunContext context) {
    Map<Path, Bytes> scripts = new TreeMap<>(context.trusted().scripts());
    scripts.keySet().removeIf(script -> !script.startsWith(git.repository().top()));
    return scripts;
  }

  /**
   * What stands on disk in the place of a script, or beside the scripts, each mapped to no content.
   */
  private Map<Path, Bytes> strayScripts(RunContext context) {
    Map<Path, Bytes> scripts = scripts(context);
    Map<Path, Bytes> stray = new HashMap<>();
    scripts.forEach(
        (script, content) -> {
          if (!Disk.read(script).equals(Optional.of(content))) {
            stray.put(script, Bytes.EMPTY);
          }
        });
    Path directory = context.root().resolve(Policy.SCRIPTS);
    if (Files.isDirectory(directory, LinkOption.NOFOLLOW_LINKS)) {
      git
          .fields(
              "--literal-pathspecs",
              "ls-files",
              "-z",
              "-co",
              "--exclude-standard",
              "--",
              directory.toString())
          .stream()
          .map(git.repository().top()::resolve)
          .filter(file -> !scripts.containsKey(file) && Files.isRegularFile(file))
          .forEach(file -> stray.put(file, Bytes.EMPTY));
    }
    return stray;
  }
}
