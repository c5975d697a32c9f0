package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.log.LogFiles;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.report.StatusReport;
import dev.ironlint.report.review.Since;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Show what agents owe, gave up on, or left for you to judge.")
final class StatusCommand implements Subcommand {
  @Mixin private final DirectoryOption dir = new DirectoryOption();

  @Option(
      names = "--since",
      paramLabel = "WHEN",
      description = "How far back to show what was listed or refused. Default: 24h.")
  private String since = "24h";

  @Option(names = "--format", paramLabel = "human|json|markdown", description = "Default: human.")
  private StatusReport.Format format = StatusReport.Format.HUMAN;

  @Override
  public int run(Invocation invocation, Caches caches) {
    Path root = LogFiles.nearest(RealPaths.of(dir.find(invocation))).root();
    Instant start = Since.parse(since, Instant.now(), ZoneId.systemDefault());
    StatusReport report = new StatusReport(root, start, caches, invocation);
    invocation.out().print(report.text(format));
    return report.fails() ? Exit.BLOCKED : Exit.OK;
  }

  @Override
  public boolean wantsJson() {
    return format == StatusReport.Format.JSON;
  }
}
