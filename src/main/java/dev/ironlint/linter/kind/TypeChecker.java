package dev.ironlint.linter.kind;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.mirror.Mirror;
import dev.ironlint.linter.mirror.SourceCopy;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.Linter;
import dev.ironlint.linter.run.LinterFailure;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.NewFindings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A linter that judges a whole project. Its findings are new if a copy of the project with the
 * baselines in place lacks them, also in files that nobody touched.
 */
public abstract class TypeChecker implements Linter {
  /** All findings of the project. The program may keep a cache in the given directory. */
  protected abstract List<Finding> check(LinterRun run, Path cache);

  /** The names of the files that the program reads. */
  protected abstract Pattern sources();

  /** Whether the program writes into the tree that it checks, which must then be a copy. */
  protected abstract boolean writes(LinterRun run);

  /** Whether a finding keeps the program from looking at types. */
  protected abstract boolean isSyntaxError(Finding finding);

  @Override
  public LintResult lint(LinterRun run, List<ChangedFile> subjects) {
    Invocation invocation = run.job().invocation();
    // Another project's subjects matter too, since this one may import them.
    List<ChangedFile> all =
        run.job().subjects().stream().filter(it -> it.path().startsWith(run.top())).toList();
    try (Scratch cache = invocation.processes().scratchDirectory(invocation.environment())) {
      Map<Path, Bytes> proposed = new HashMap<>();
      all.stream()
          .filter(subject -> !subject.onDisk())
          .forEach(subject -> proposed.put(subject.path(), subject.current().bytes()));
      LintResult now = checkWith(run, proposed, Set.of(), cache.path());
      if (now.findings().isEmpty()) {
        return now;
      }
      LintResult added = againstBaselines(run, all, now, cache.path());
      Optional<Finding> obstacle = now.findings().stream().filter(this::isSyntaxError).findFirst();
      if (obstacle.isPresent() && added.findings().isEmpty()) {
        throw run.failure(
            "an older syntax error keeps it from checking types: "
                + obstacle.get().describe(run.job().root()));
      }
      return added;
    }
  }

  private LintResult againstBaselines(
      LinterRun run, List<ChangedFile> subjects, LintResult now, Path cache) {
    Map<Path, Bytes> baselines = new HashMap<>();
    Map<Path, ChangedFile> byPath = new HashMap<>();
    for (ChangedFile subject : subjects) {
      byPath.put(subject.path(), subject);
      if (subject.hasBaseline()) {
        baselines.put(subject.path(), subject.baseline().bytes());
      }
    }
    if (baselines.isEmpty()) {
      return now;
    }
    RenamedPaths moves = new RenamedPaths(subjects);
    Optional<LintResult> earlier = checkBaselines(run, moves.undone(baselines), cache);
    boolean hidden =
        earlier.map(it -> it.findings().stream().anyMatch(this::isSyntaxError)).orElse(true);
    Map<Path, List<Finding>> old = earlier.orElse(LintResult.CLEAN).byFile();
    List<Finding> added = new ArrayList<>();
    now.byFile()
        .forEach(
            (file, findings) -> {
              Bytes after = byPath.getOrDefault(file, ChangedFile.whole(file)).current().bytes();
              Bytes before = baselines.getOrDefault(file, after);
              if (byPath.containsKey(file) && !baselines.containsKey(file)) {
                added.addAll(findings);
                return;
              }
              List<Finding> then = old.getOrDefault(moves.origin(file), List.of());
              List<Finding> fresh =
                  NewFindings.between(before, moves.reworded(then, findings), after, findings);
              added.addAll(
                  hidden ? Unlinted.surelyNew(before, after, fresh, this::isSyntaxError) : fresh);
            });
    return hidden
        ? now.with(added)
            .remarking(
                tool().program()
                    + " could not check the project as it was before, so only findings on changed"
                    + " lines count.")
        : now.with(added);
  }

  /** Empty if the config was new or broken then. */
  private Optional<LintResult> checkBaselines(
      LinterRun run, Map<Path, Bytes> baselines, Path cache) {
    Map<Path, Bytes> present = new HashMap<>();
    Set<Path> absent = new HashSet<>();
    baselines.forEach(
        (file, before) -> {
          // An __init__.py is mostly empty, and without it the package is another.
          if (before.isEmpty() && !file.endsWith("__init__.py")) {
            absent.add(file);
          } else {
            present.put(file, before);
          }
        });
    try {
      return Optional.of(checkWith(run, present, absent, cache));
    } catch (LinterFailure failure) {
      boolean configChanged =
          baselines.keySet().stream().anyMatch(file -> file.toString().endsWith(".json"))
              || run.config().filter(baselines::containsKey).isPresent();
      if (failure.is(LinterFailure.FAILED) && configChanged) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  private LintResult checkWith(
      LinterRun run, Map<Path, Bytes> contents, Set<Path> absent, Path cache) {
    boolean writes = writes(run);
    if (contents.isEmpty() && absent.isEmpty() && !writes && !run.borrowsPackages()) {
      return LintResult.of(check(run, cache));
    }
    return Mirror.of(
        run,
        contents,
        copy -> new SourceCopy(run, copy, sources(), absent, writes).fill(),
        mirror -> LintResult.of(check(mirror, cache)));
  }
}
