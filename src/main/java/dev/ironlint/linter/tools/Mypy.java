package dev.ironlint.linter.tools;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.kind.TypeChecker;
import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.linter.run.Locator;
import dev.ironlint.linter.run.Output;
import dev.ironlint.linter.spec.LinterSpec;
import dev.ironlint.linter.spec.Specs;
import dev.ironlint.linter.warm.Workers;
import dev.ironlint.os.Disk;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** mypy, on what its config names, or else on everything below the config. */
public final class Mypy extends TypeChecker {
  private static final Pattern SOURCES =
      Pattern.compile("(?s).*\\.(pyi?|toml|ini|cfg|typed|gitignore)");
  private static final Pattern REPORTS = Pattern.compile("(?m)^\\s*(\\w+_report|junit_xml)\\s*=");
  private static final Pattern NOTHING_THERE = Pattern.compile("There are no \\.py");
  private static final Pattern NAME_CLASH = Pattern.compile("Duplicate module|found twice");
  private static final Pattern SECTION = Pattern.compile("(?m)^\\s*(?=\\[)");
  private static final Pattern TARGETS =
      Pattern.compile("(?ms)\\A\\[(tool\\.)?mypy].*^\\s*(files|packages|modules)\\s*[=:]");

  /** Every version prints this, whatever the config asks for. JSON came only with 1.11. */
  private static final List<String> PLAIN_TEXT =
      List.of("--no-pretty", "--no-color-output", "--show-column-numbers", "--show-error-codes");

  private static final Pattern ERROR =
      Pattern.compile(
          "(?m)^(?<file>.+?):(?:(?<line>\\d+):)?(?:(?<column>\\d+):)?(?:\\d+:\\d+:)? error: "
              + "(?<message>.*?)(?:  \\[(?<rule>[\\w-]+)])?\\r?$");

  public Mypy(Workers workers) {
    super(workers);
  }

  @Override
  public LinterSpec tool() {
    return Specs.named("mypy");
  }

  @Override
  protected Pattern sources() {
    return SOURCES;
  }

  @Override
  protected boolean isTyped(Path file) {
    return RealPaths.name(file).matches("(?s).*\\.pyi?");
  }

  @Override
  protected boolean writes(LinterRun run) {
    return REPORTS.matcher(configText(run)).find();
  }

  @Override
  protected boolean isSyntaxError(Finding finding) {
    return finding.rule().equals(SYNTAX);
  }

  @Override
  protected List<String> caching(LinterRun run, Path cache) {
    return List.of("--cache-dir=" + cache);
  }

  @Override
  protected List<Finding> check(LinterRun run, Function<List<String>, Output> program) {
    List<String> options = new ArrayList<>(PLAIN_TEXT);
    Function<List<Path>, Output> mypy =
        targets ->
            program.apply(
                Stream.concat(options.stream(), targets.stream().map(run::argument)).toList());
    run.config().ifPresent(config -> options.add("--config-file=" + RealPaths.name(config)));
    // A mypy from PATH would not see the project's packages.
    Locator.python(run).ifPresent(python -> options.add("--python-executable=" + python));
    boolean named = SECTION.splitAsStream(configText(run)).anyMatch(TARGETS.asPredicate());
    Output output = mypy.apply(named ? List.of() : List.of(run.directory()));
    if (!named
        && output.status() == 2
        && NAME_CLASH.matcher(output.stdout() + output.stderr()).find()) {
      // Two conftest.py are enough for that, in a project that only ever checks its packages.
      List<Path> packages = changedPackages(run);
      return packages.isEmpty() ? List.of() : read(mypy.apply(packages));
    }
    return NOTHING_THERE.matcher(output.stdout() + output.stderr()).find() && output.status() == 2
        ? List.of()
        : read(output);
  }

  private List<Finding> read(Output output) {
    // mypy complains about a broken config, and then goes on without it.
    String complaint = output.run().config().map(RealPaths::name).orElse("\0") + ":";
    if (output.stderr().lines().anyMatch(it -> it.startsWith(complaint) && !it.contains("note:"))) {
      throw output.failure();
    }
    if (output.stderr().contains("INTERNAL ERROR")) {
      throw output.failure();
    }
    List<Finding> findings = new ArrayList<>();
    for (Matcher error = ERROR.matcher(output.stdout() + "\n" + output.stderr()); error.find(); ) {
      findings.add(finding(output, error));
    }
    return output.status() == 2 && findings.stream().anyMatch(this::isSyntaxError)
        ? findings
        : output.explainedBy(findings).findings();
  }

  /** Whatever stops mypy at a line, as status 2 shows, is a syntax error in all but name. */
  private static Finding finding(Output output, Matcher error) {
    int line = Output.number(error, "line");
    return new Finding(
        output.file(error.group("file")),
        line,
        Output.number(error, "column"),
        output.status() == 2 && line > 0 ? SYNTAX : Objects.toString(error.group("rule"), ""),
        error.group("message"),
        true);
  }

  private List<Path> changedPackages(LinterRun run) {
    Set<Path> packages = new TreeSet<>();
    for (ChangedFile subject : subjects(run.job())) {
      Path outermost = subject.path();
      while (outermost.getNameCount() > run.directory().getNameCount() + 1
          && Files.exists(run.shown(outermost).resolveSibling("__init__.py"))) {
        outermost = RealPaths.parent(outermost);
      }
      if (outermost.startsWith(run.directory()) && Files.exists(run.shown(outermost))) {
        packages.add(outermost);
      }
    }
    return List.copyOf(packages);
  }

  private static String configText(LinterRun run) {
    return run.config().flatMap(Disk::read).orElse(Bytes.EMPTY).textWithoutBom();
  }
}
