package dev.ironlint.linter;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.git.ProjectFiles;
import dev.ironlint.linter.kind.FindingsMemory;
import dev.ironlint.linter.kind.Formatter;
import dev.ironlint.linter.kind.PlainLinter;
import dev.ironlint.linter.kind.ProjectTool;
import dev.ironlint.linter.maven.Checkstyle;
import dev.ironlint.linter.maven.GoogleJavaFormat;
import dev.ironlint.linter.maven.Pmd;
import dev.ironlint.linter.maven.Spotless;
import dev.ironlint.linter.oxlint.Oxlint;
import dev.ironlint.linter.oxlint.OxlintGuard;
import dev.ironlint.linter.run.LintJob;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.Linter;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.linter.tools.Eslint;
import dev.ironlint.linter.tools.Mypy;
import dev.ironlint.linter.tools.Prettier;
import dev.ironlint.linter.tools.Rustfmt;
import dev.ironlint.linter.tools.Tsc;
import dev.ironlint.linter.tools.WorkspaceTests;
import dev.ironlint.linter.warm.WorkerPool;
import dev.ironlint.linter.warm.Workers;
import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.policy.ToolDefaults;
import dev.ironlint.text.Once;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The known linters, and the workers that stay warm for them. Thread-safe. */
public final class Linters implements AutoCloseable {

  private static final int SAMPLE_FILES = 50;

  private final WorkerPool pool;
  private final WarmUp warmUp;
  private final FindingsMemory memory = new FindingsMemory();

  /** Only a resident process gains from starting a worker. */
  public Linters(boolean keepWarm) {
    this(keepWarm ? WorkerPool.Bounds.DEFAULT : WorkerPool.Bounds.NONE);
  }

  Linters(WorkerPool.Bounds bounds) {
    pool = new WorkerPool(bounds);
    warmUp = new WarmUp(job -> lint(job, new Workers(pool, true)));
  }

  /** The defaults of each known linter, by the name that `uses` takes. */
  public static Map<String, ToolDefaults> presets() {
    return new Presets();
  }

  /**
   * Starts the workers of a policy's checks, and returns at once. It runs the project's code, so
   * the policy must be a trusted one. Outside the server it does nothing.
   */
  public void warmUp(Policy trusted, Invocation invocation) {
    if (pool.isOpen()) {
      warmUp.start(trusted, invocation);
    }
  }

  /** As {@link #warmUp}, for the files that an agent has just changed. */
  public void follow(Policy trusted, List<Path> files, Invocation invocation) {
    if (pool.isOpen() && !files.isEmpty()) {
      warmUp.follow(trusted, files, invocation);
    }
  }

  public List<WorkerPool.Status> workers() {
    return pool.workers();
  }

  /** The findings come in the order of file, line and column. */
  public LintResult lint(LintJob job) {
    return lint(job, new Workers(pool, false));
  }

  private LintResult lint(LintJob job, Workers workers) {
    Linter linter = linter(Specs.named(job.linter()), workers);
    if (job.event() == Event.AFTER_WRITE && job.judgedAtWrite() && !linter.hasMoreAfterWrite()) {
      return LintResult.CLEAN;
    }
    Map<String, List<ChangedFile>> byTool = new LinkedHashMap<>();
    for (ChangedFile subject : linter.subjects(job)) {
      byTool
          .computeIfAbsent(linter.linterOf(subject).tool().name(), _ -> new ArrayList<>())
          .add(subject);
    }
    LintResult result =
        LintResult.merged(
            byTool.values().stream()
                .map(
                    subjects ->
                        LintGroups.lint(job, linter.linterOf(subjects.getFirst()), subjects))
                .toList());
    return result.with(
        result.findings().stream()
            .sorted(
                Comparator.comparing(Finding::file)
                    .thenComparingInt(Finding::line)
                    .thenComparingInt(Finding::column)
                    .thenComparing(Finding::rule)
                    .thenComparing(Finding::message))
            .toList());
  }

  /**
   * The commands that repair the layout of a job's subjects; none if its tool has no such command.
   */
  public List<FixCommand> fixCommands(LintJob job) {
    return LintGroups.fixCommands(job, linter(Specs.named(job.linter()), new Workers(pool, false)));
  }

  /** What a job's subjects lack for its tool to start: the program or a config. Nothing is run. */
  public LintResult locate(LintJob job) {
    return LintGroups.locate(job, linter(Specs.named(job.linter()), new Workers(pool, false)));
  }

  /**
   * Why the tools of a policy cannot start for most of their files, by the id of the check. Nothing
   * is run.
   */
  public Map<String, Outcome.Broken> unready(Policy policy, Invocation invocation) {
    Map<String, Outcome.Broken> unready = new LinkedHashMap<>();
    Supplier<List<String>> files = Once.of(() -> ProjectFiles.below(policy.root(), invocation));
    for (Check check : policy.checks()) {
      if (check.method() instanceof Method.Uses(String tool)) {
        List<String> covered = files.get().stream().filter(check.scope()::covers).toList();
        List<ChangedFile> sample =
            IntStream.iterate(
                    0, i -> i < covered.size(), i -> i + 1 + covered.size() / SAMPLE_FILES)
                .mapToObj(i -> ChangedFile.whole(policy.root().resolve(covered.get(i))))
                .toList();
        Map<Path, Outcome.Broken> failures =
            locate(LintJob.of(check, policy, sample, invocation)).failures();
        if (2 * failures.size() > sample.size()) {
          unready.put(check.id(), new TreeMap<>(failures).firstEntry().getValue());
        }
      }
    }
    return unready;
  }

  @Override
  public void close() {
    pool.close();
    warmUp.close();
  }

  /** A tool has a class of its own only where its spec cannot say how to run it. */
  private Linter linter(LinterSpec spec, Workers workers) {
    return switch (spec.name()) {
      case "eslint" -> new Eslint(workers);
      case "mypy" -> new Mypy(workers);
      case "oxlint" -> new Oxlint(pool);
      case "oxlint-guard" -> new OxlintGuard(pool);
      case "prettier" -> new Prettier(workers);
      case "rustfmt" -> new Rustfmt();
      case "tsc", "vue-tsc" -> new Tsc(spec, workers);
      case "jest", "node-test", "vitest" -> new WorkspaceTests(new ProjectTool(spec, memory));
      case "checkstyle" -> new Checkstyle(pool);
      case "google-java-format" -> new GoogleJavaFormat();
      case "pmd" -> new Pmd();
      case "spotless" -> new Spotless();
      default ->
          switch (spec.kind()) {
            case FILES -> new PlainLinter(spec);
            case FORMATTER -> new Formatter(spec);
            case PROJECT, TESTS -> new ProjectTool(spec, memory);
          };
    };
  }
}
