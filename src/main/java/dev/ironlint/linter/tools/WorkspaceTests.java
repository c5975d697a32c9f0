package dev.ironlint.linter.tools;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.linter.kind.ProjectTool;
import dev.ironlint.linter.run.LintJob;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.Linter;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A JavaScript test runner, which also runs in the packages that depend on a changed one. */
public record WorkspaceTests(ProjectTool runner) implements Linter {
  /** A config is code, so this is a guess. One that refers upwards may inherit its aliases. */
  private static final Pattern ALIASES =
      Pattern.compile("(?i)alias|moduleNameMapper|tsconfig-?paths|conditions|\\.\\./");

  @Override
  public LinterSpec tool() {
    return runner.tool();
  }

  @Override
  public List<ChangedFile> subjects(LintJob job) {
    Locator locator = new Locator(job, tool());
    Stream<ChangedFile> dependents =
        Workspace.dependents(
                job,
                locator.top(),
                (user, used) -> hasAliases(locator, user) || used.isBuiltAfter(job.subjects()))
            .stream()
            .filter(directory -> isCovered(job, directory))
            .map(directory -> directory.resolve(Workspace.MANIFEST))
            .filter(manifest -> isReady(locator, manifest))
            .map(ChangedFile::whole);
    return Stream.concat(runner.subjects(job).stream(), dependents).toList();
  }

  @Override
  public LintResult lint(LinterRun run, List<ChangedFile> subjects) {
    return runner.lint(run, subjects);
  }

  /** A person may have kept the check away from some tests, such as those that need a server. */
  private boolean isCovered(LintJob job, Path directory) {
    return directory.startsWith(job.root())
        && ProjectFiles.below(directory, job.invocation()).stream()
            .map(directory::resolve)
            .filter(file -> !tool().manifests().contains(RealPaths.name(file)))
            .anyMatch(file -> job.covers().test(RealPaths.relative(job.root(), file)));
  }

  /** Vitest reads Vite's config where it has none of its own. */
  private static boolean hasAliases(Locator locator, Path directory) {
    return Stream.concat(
            locator.place(directory).config().stream(),
            Stream.of("ts", "mts", "js", "mjs").map(it -> directory.resolve("vite.config." + it)))
        .flatMap(config -> Disk.read(config).stream())
        .anyMatch(content -> ALIASES.matcher(content.text()).find());
  }
}
