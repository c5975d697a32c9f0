package dev.ironlint.linter;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.oxlint.Oxlint;
import dev.ironlint.linter.oxlint.OxlintSetups;
import dev.ironlint.linter.run.ConfigName;
import dev.ironlint.linter.run.LintJob;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.Linter;
import dev.ironlint.linter.tools.Biome;
import dev.ironlint.linter.tools.DenoScript;
import dev.ironlint.linter.tools.Eslint;
import dev.ironlint.linter.tools.Gofmt;
import dev.ironlint.linter.tools.Mypy;
import dev.ironlint.linter.tools.Prettier;
import dev.ironlint.linter.tools.Ruff;
import dev.ironlint.linter.tools.RuffFormat;
import dev.ironlint.linter.tools.Rustfmt;
import dev.ironlint.linter.tools.Shellcheck;
import dev.ironlint.linter.tools.Tsc;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.ToolDefaults;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The known linters, and the language servers that stay warm for them. Thread-safe. */
public final class Linters implements AutoCloseable {
  private static final Duration IDLE_TIME = Duration.ofMinutes(10);

  /** Directories whose configs belong to other people's code, or to test data. */
  private static final Set<String> NOT_THE_PROJECTS =
      Set.of("node_modules", "vendor", "third_party", "fixtures", "__fixtures__", "testdata");

  private final OxlintSetups oxlintSetups;

  /** Only a resident process gains from starting a language server. */
  public Linters(boolean keepWarm) {
    this(keepWarm, IDLE_TIME);
  }

  Linters(boolean keepWarm, Duration idleTime) {
    oxlintSetups = new OxlintSetups(keepWarm, idleTime);
  }

  /** The defaults of each known linter, by the name that `uses` takes. */
  public static Map<String, ToolDefaults> presets() {
    return Presets.ALL;
  }

  /** The findings come in the order of file, line and column. */
  public LintResult lint(LintJob job) {
    Linter linter = named(job.linter(), job.oxlintGuard());
    if (job.event() == Event.AFTER_WRITE && job.judgedAtWrite() && !linter.hasMoreAfterWrite()) {
      return LintResult.CLEAN;
    }
    LintResult result =
        job.oxlintGuard()
            ? asOxlintGuard(job, linter)
            : LintGroups.lint(job, linter, job.subjects());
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

  /** The linters that have a config somewhere among a project's files, by name. */
  public static List<String> configuredIn(Path root, List<String> relativeFiles) {
    try (Linters linters = new Linters(false)) {
      Map<String, List<String>> byName =
          relativeFiles.stream()
              .collect(Collectors.groupingBy(file -> file.substring(file.lastIndexOf('/') + 1)));
      Predicate<ConfigName> present =
          config ->
              byName.getOrDefault(config.name(), List.of()).stream()
                  .filter(file -> Stream.of(file.split("/")).noneMatch(NOT_THE_PROJECTS::contains))
                  .anyMatch(file -> config.isIn(RealPaths.parent(root.resolve(file))));
      return presets().keySet().stream()
          .filter(name -> linters.named(name, false).evidence().stream().anyMatch(present))
          .sorted()
          .toList();
    }
  }

  @Override
  public void close() {
    oxlintSetups.close();
  }

  private static LintResult asOxlintGuard(LintJob job, Linter oxlint) {
    List<ChangedFile> denoScripts = new ArrayList<>();
    List<ChangedFile> others = new ArrayList<>();
    job.subjects().forEach(it -> (DenoScript.isOne(it) ? denoScripts : others).add(it));
    return LintResult.merged(
        List.of(
            LintGroups.lint(job, new DenoScript(), denoScripts),
            LintGroups.lint(job, oxlint, others)));
  }

  private Linter named(String name, boolean oxlintGuard) {
    return switch (name) {
      case "biome" -> new Biome();
      case "eslint" -> new Eslint();
      case "gofmt" -> new Gofmt();
      case "mypy" -> new Mypy();
      case "oxlint", "oxlint-guard" -> new Oxlint(oxlintSetups, oxlintGuard);
      case "prettier" -> new Prettier();
      case "ruff" -> new Ruff();
      case "ruff-format" -> new RuffFormat();
      case "rustfmt" -> new Rustfmt();
      case "shellcheck" -> new Shellcheck();
      case "tsc" -> new Tsc();
      default -> throw new IllegalArgumentException("not a known linter: " + name);
    };
  }
}
