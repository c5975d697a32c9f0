package dev.ironlint.cli;

import dev.ironlint.gate.BranchRun;
import dev.ironlint.gate.Caches;
import dev.ironlint.git.Git;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.report.VerdictReport;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import dev.ironlint.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Judge a branch by the policy of its base, with checks and guards.")
final class CiCommand implements Subcommand {
  @Option(
      names = "--base",
      required = true,
      paramLabel = "REF",
      description = "The branch that this one is to join.")
  private String base = "";

  @Option(names = "--advisory", description = "Report what the guards find without failing for it.")
  private boolean advisory;

  @Option(
      names = "--format",
      paramLabel = "human|json|sarif|github|markdown",
      description = "Default: human.")
  private VerdictReport.Format format = VerdictReport.Format.HUMAN;

  @Option(
      names = "--summary",
      paramLabel = "FILE",
      description = "Also append the Markdown summary to this file.")
  private @Nullable String summary;

  /** Reads `--base REF` alone, which spares it picocli's start-up. */
  static Optional<Subcommand> inUsualForm(List<String> arguments) {
    if (arguments.size() != 2
        || !arguments.getFirst().equals("--base")
        || arguments.getLast().startsWith("-")) {
      return Optional.empty();
    }
    CiCommand command = new CiCommand();
    command.base = arguments.getLast();
    return Optional.of(command);
  }

  @Override
  public boolean wantsJson() {
    return format == VerdictReport.Format.JSON;
  }

  @Override
  public int run(Invocation invocation, Caches caches) {
    Git git =
        Git.around(RealPaths.of(invocation.directory()), invocation)
            .orElseThrow(
                () ->
                    new Problem("`ci` needs a git repository. Run it in a clone of the project."));
    Path top = git.repository().top();
    BranchRun run = new BranchRun(git, base, caches, invocation);
    Verdict verdict = run.judge(advisory);
    VerdictReport report = new VerdictReport(verdict, top, file -> RealPaths.relative(top, file));
    // A workflow obeys lines that start with `::`, so a notice stays on one line.
    run.notices().forEach(notice -> invocation.err().println("notice: " + Printable.line(notice)));
    if (format == VerdictReport.Format.MARKDOWN) {
      invocation.out().print(report.markdown(run.notices()));
    } else {
      report.print(format, false, invocation);
    }
    if (summary != null) {
      Path file = invocation.resolve(summary);
      try {
        Files.write(
            file,
            Bytes.of(report.markdown(run.notices())).array(),
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
      } catch (IOException e) {
        throw Problem.cannot("write", file, e);
      }
    }
    return Exit.of(verdict);
  }
}
