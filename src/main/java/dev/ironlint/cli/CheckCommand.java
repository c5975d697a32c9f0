package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.gate.ManualRun;
import dev.ironlint.gate.NotInForce;
import dev.ironlint.gate.pipeline.CheckPlan;
import dev.ironlint.os.Invocation;
import dev.ironlint.report.ProgressBar;
import dev.ironlint.report.VerdictReport;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import dev.ironlint.verdict.Verdict;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Run the checks: on the whole project, one file, a diff, the index or a branch.")
final class CheckCommand implements Subcommand {
  @Mixin private final CheckOptions options = new CheckOptions();
  @Mixin private final ConfigOption config = new ConfigOption();

  @Option(
      names = "--format",
      paramLabel = "human|json|sarif|github|markdown",
      description = "Default: human.")
  private VerdictReport.Format format = VerdictReport.Format.HUMAN;

  @Option(names = "--explain", description = "Say on stderr what each check did.")
  private boolean explain;

  @Option(names = "--require-match", description = "Exit 2 if no check ran.")
  private boolean requireMatch;

  /**
   * Reads the forms that editors and git hooks call, which spares them picocli's start-up. Anything
   * else, a mistake included, is left to picocli.
   */
  static Optional<Subcommand> inUsualForm(List<String> arguments) {
    CheckCommand command = new CheckCommand();
    Set<String> seen = new HashSet<>();
    for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
      String option = words.next();
      boolean taken =
          option.equals("--staged") || (words.hasNext() && command.take(option, words.next()));
      if (!taken || !seen.add(option)) {
        return Optional.empty();
      }
    }
    command.options.staged = seen.contains("--staged");
    return Optional.of(command);
  }

  private boolean take(String option, String value) {
    switch (option) {
      case "--file" -> options.file = value;
      case "--content" -> options.content = value;
      case "--config" -> config.give(value);
      case "--format" -> {
        format = VerdictReport.Format.JSON;
        return value.equals("json");
      }
      default -> {
        return false;
      }
    }
    return value.equals("-") || !value.startsWith("-");
  }

  @Override
  public boolean wantsJson() {
    return format == VerdictReport.Format.JSON;
  }

  @Override
  public int run(Invocation invocation, Caches caches) {
    options.validate();
    Path named = config.isGiven() ? config.find(invocation) : null;
    ManualRun run;
    CheckedFiles files;
    Path root;
    try (ProgressBar bar = new ProgressBar(invocation)) {
      run =
          new ManualRun(
              named,
              new CheckPlan(Set.copyOf(options.checks), options.force, null, false),
              caches,
              invocation,
              bar::show);
      files = new CheckedFiles(options, run, caches.policies(), invocation);
      root = files.check();
    } catch (NotInForce e) {
      return Cli.fail(invocation, wantsJson(), Problem.describe(e), Exit.of(e));
    }
    Verdict verdict = run.verdict();
    run.warnings()
        .forEach(warning -> invocation.err().println("WARNING: " + Printable.block(warning)));
    new VerdictReport(verdict, root, file -> files.nameOf(file, root))
        .print(format, explain, invocation);
    if (requireMatch && verdict.ranNothing()) {
      invocation.err().println("error: no check matched, and --require-match is set");
      return Exit.BLOCKED;
    }
    return Exit.of(verdict);
  }
}
