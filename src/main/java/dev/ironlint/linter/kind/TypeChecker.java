package dev.ironlint.linter.kind;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.mirror.Mirror;
import dev.ironlint.linter.mirror.SourceCopy;
import dev.ironlint.linter.run.LintJob;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.Linter;
import dev.ironlint.linter.run.LinterFailure;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.warm.LastingCache;
import dev.ironlint.linter.warm.Overlays;
import dev.ironlint.linter.warm.Question;
import dev.ironlint.linter.warm.Workers;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.NewFindings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A linter that judges a whole project. Its findings are new if a copy of the project with the
 * baselines in place lacks them, also in files that nobody touched.
 */
public abstract class TypeChecker implements Linter {
  private final Workers workers;

  protected TypeChecker(Workers workers) {
    this.workers = workers;
  }

  /** All findings of the project, from a program that takes the command line's arguments. */
  protected abstract List<Finding> check(LinterRun run, Function<List<String>, Output> program);

  /** The arguments with which the command line keeps its cache in a directory. */
  protected abstract List<String> caching(LinterRun run, Path cache);

  /** The names of the files that the program reads. */
  protected abstract Pattern sources();

  /** Whether the program writes into the tree that it checks, which must then be a copy. */
  protected abstract boolean writes(LinterRun run);

  /** Whether a finding keeps the program from looking at types. */
  protected abstract boolean isSyntaxError(Finding finding);

  @Override
  public List<ChangedFile> subjects(LintJob job) {
    return ChangedPackages.subjects(job, this, this::isTyped);
  }

  /** Whether a file is in the program's own language. */
  protected abstract boolean isTyped(Path file);

  @Override
  public LintResult lint(LinterRun run, List<ChangedFile> subjects) {
    // Another project's subjects matter too, since this one may import them.
    List<ChangedFile> all =
        run.job().subjects().stream().filter(it -> it.path().startsWith(run.top())).toList();

    Map<Path, Bytes> proposed = new HashMap<>();
    all.stream()
        .filter(subject -> !subject.onDisk())
        .forEach(subject -> proposed.put(subject.path(), subject.current().bytes()));
    LintResult now = checkWith(run, Overlays.of(proposed));
    if (proposed.isEmpty()) {
      ChangedPackages.note(run, now.findings());
    }
    if (now.findings().isEmpty()) {
      return now;
    }
    LintResult added = againstBaselines(run, all, now);
    Optional<Finding> obstacle = now.findings().stream().filter(this::isSyntaxError).findFirst();
    if (obstacle.isPresent() && added.findings().isEmpty()) {
      throw run.failure(
          "an older syntax error keeps it from checking types: "
              + obstacle.get().describe(run.job().root()));
    }
    return added;
  }

  private LintResult againstBaselines(LinterRun run, List<ChangedFile> subjects, LintResult now) {
    Map<Path, Bytes> baselines = new HashMap<>();
    for (ChangedFile subject : subjects) {
      if (subject.hasBaseline()) {
        baselines.put(subject.path(), subject.baseline().bytes());
      }
    }
    if (baselines.isEmpty()) {
      return now;
    }
    Optional<LintResult> earlier =
        checkBaselines(run, new RenamedPaths(subjects).undone(baselines));
    boolean hidden =
        earlier.map(it -> it.findings().stream().anyMatch(this::isSyntaxError)).orElse(true);
    List<Finding> surelyOld =
        ChangedPackages.surelyOld(run, earlier.orElse(LintResult.CLEAN).findings());
    List<Finding> added =
        ProjectFindings.fileByFile(
            surelyOld,
            now.byFile(),
            subjects,
            (before, old, after, found) -> {
              List<Finding> fresh =
                  NewFindings.between(before, reordered(old, found), after, found);
              return hidden ? Unlinted.surelyNew(before, after, fresh, this::isSyntaxError) : fresh;
            });
    return hidden
        ? now.with(added).remarking(Unlinted.remark(tool().program()))
        : now.with(PastedCode.excuse(subjects, surelyOld, added));
  }

  /** Empty if the config was new or broken then. */
  private Optional<LintResult> checkBaselines(LinterRun run, Map<Path, Bytes> baselines) {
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
      return Optional.of(checkWith(run, new Overlays(present, absent)));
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

  /** A checker lists a union's members in the order in which it met them, which varies by run. */
  private static List<Finding> reordered(List<Finding> old, List<Finding> now) {
    Function<Finding, List<String>> words =
        it -> Stream.of(it.message().split("\\W+")).sorted().toList();
    Set<String> messages = now.stream().map(Finding::message).collect(Collectors.toSet());
    Map<List<String>, String> unions = new HashMap<>();
    now.stream()
        .filter(it -> it.message().contains(" | "))
        .forEach(it -> unions.put(words.apply(it), it.message()));
    return old.stream()
        .map(
            it ->
                messages.contains(it.message())
                    ? it
                    : it.withMessage(unions.getOrDefault(words.apply(it), it.message())).failing())
        .toList();
  }

  private LintResult checkWith(LinterRun run, Overlays overlays) {
    Function<List<String>, Output> worker =
        arguments ->
            workers.ask(run, List.of(Question.aboutProject(arguments)), overlays).getFirst();
    return workers.orElse(
        run, () -> LintResult.of(check(run, worker)), cold -> byCommandLine(cold, overlays));
  }

  private LintResult byCommandLine(LinterRun run, Overlays overlays) {
    boolean writes = writes(run);
    if (overlays.isEmpty() && !writes && !run.borrowsPackages()) {
      return withCache(run);
    }
    return Mirror.of(
        run,
        overlays.contents(),
        copy -> new SourceCopy(run, copy, sources(), overlays.absent(), writes).fill(),
        this::withCache);
  }

  private LintResult withCache(LinterRun run) {
    return LastingCache.using(
        run,
        cache -> {
          List<String> caching = caching(run, cache);
          return LintResult.of(
              check(
                  run,
                  arguments ->
                      run.execute(
                          Stream.concat(caching.stream(), arguments.stream()).toList(),
                          List.of(),
                          Bytes.EMPTY)));
        });
  }
}
