package dev.ironlint.linter.tools;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.kind.TypeChecker;
import dev.ironlint.linter.mirror.SourceCopy;
import dev.ironlint.linter.run.LintJob;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.warm.Workers;
import dev.ironlint.os.RealPaths;
import dev.ironlint.verdict.Finding;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The TypeScript compiler, on the nearest tsconfig.json or the solution that refers to it. */
public final class Tsc extends TypeChecker {
  private static final Pattern DIAGNOSTIC =
      Pattern.compile(
          "(?m)^(?:(?<file>\\S.*?)\\((?<line>\\d+),(?<column>\\d+)\\): )?"
              + "error (?<rule>TS\\d+): (?<message>.*)");
  private static final Pattern PARSER_ERROR =
      Pattern.compile("TS(100[235]|1010|11(09|10|2[6-9]|3[1-7]|6[01])|143[45]|1700[28])");
  private static final String NO_INPUTS = "TS18003";

  private final LinterSpec spec;

  /** For tsc, or for a program that wraps it. */
  public Tsc(LinterSpec spec, Workers workers) {
    super(workers);
    this.spec = spec;
  }

  @Override
  public LinterSpec tool() {
    return spec;
  }

  /** A script outside every TypeScript project is none of the compiler's business. */
  @Override
  public boolean needsConfig(Path file) {
    return isTyped(file);
  }

  @Override
  protected boolean isTyped(Path file) {
    return RealPaths.name(file).matches("(?s).*\\.[cm]?tsx?");
  }

  @Override
  public Path projectOf(Path config, Path top) {
    return Tsconfig.outermostSolution(config, top);
  }

  @Override
  public LintResult lint(LinterRun run, List<ChangedFile> subjects) {
    if (run.config().isEmpty()) {
      return LintResult.CLEAN;
    }
    LintResult result = super.lint(run, subjects);
    return result.findings().isEmpty()
        ? result
        : result.with(
            Workspace.around(run.directory(), run.top(), run.job().invocation())
                .hintAtStaleBuilds(result.findings()));
  }

  /** Without references, no config says that a workspace's other packages import a changed one. */
  @Override
  public List<ChangedFile> subjects(LintJob job) {
    List<ChangedFile> subjects = new ArrayList<>(super.subjects(job));
    Locator locator = new Locator(job, tool());
    Workspace.dependents(
            job, locator.top(), (user, _) -> Tsconfig.hasPaths(user.resolve(Tsconfig.NAME)))
        .stream()
        .map(directory -> directory.resolve(Tsconfig.NAME))
        .filter(config -> Files.exists(config) && isReady(locator, config))
        .forEach(config -> subjects.add(ChangedFile.whole(config)));
    return subjects;
  }

  @Override
  protected Pattern sources() {
    return SourceCopy.SCRIPTS;
  }

  /** Only a build follows references, and it needs the output of one project for the next. */
  @Override
  protected boolean writes(LinterRun run) {
    return !Tsconfig.references(run.config().orElseThrow()).isEmpty();
  }

  @Override
  protected boolean isSyntaxError(Finding finding) {
    return PARSER_ERROR.matcher(finding.rule()).matches();
  }

  @Override
  protected List<String> caching(LinterRun run, Path cache) {
    // Even without emitting, an incremental or composite project writes its build info.
    return writes(run)
        ? List.of()
        : List.of("--incremental", "--tsBuildInfoFile", cache.resolve("tsbuildinfo").toString());
  }

  @Override
  protected List<Finding> check(LinterRun run, Function<List<String>, Output> program) {
    if (!writes(run)) {
      return read(program.apply(List.of("--noEmit", "--pretty", "false")));
    }
    // A worker builds in memory, and the command line in a mirror.
    if (!run.shownTop().equals(run.top())) {
      Tsconfig.keepOutputInside(run.shown(run.config().orElseThrow()), run.shownTop());
    }
    return read(program.apply(List.of("--build", "--force", "--pretty", "false")));
  }

  private static List<Finding> read(Output output) {
    List<Finding> findings = new ArrayList<>();
    boolean explained = output.status() == 0;
    for (Matcher match = DIAGNOSTIC.matcher(output.stdout()); match.find(); explained = true) {
      String file = match.group("file");
      if (NO_INPUTS.equals(match.group("rule"))) {
        continue;
      }
      if (file == null || RealPaths.name(output.file(file)).matches(".*tsconfig.*\\.json")) {
        throw output.run().failure(match.group());
      }
      findings.add(
          new Finding(
              output.file(file),
              Output.number(match, "line"),
              Output.number(match, "column"),
              match.group("rule"),
              match.group("message"),
              true));
    }
    if (!explained) {
      throw output.failure();
    }
    // A file that two projects share is reported by both.
    return findings.stream().distinct().toList();
  }
}
