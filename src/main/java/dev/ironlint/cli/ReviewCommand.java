package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.log.LogFiles;
import dev.ironlint.os.Invocation;
import dev.ironlint.report.review.Review;
import dev.ironlint.report.review.Since;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Sum up the log, and name broken, noisy, slow and dead checks.")
final class ReviewCommand implements Subcommand {
  @Mixin private final DirectoryOption dir = new DirectoryOption();

  @Option(
      names = "--since",
      paramLabel = "WHEN",
      description = "A duration (30m, 12h, 7d, 2w) or a date (2026-03-01). Default: the whole log.")
  private @Nullable String since;

  @Mixin private final HumanOrJson format = new HumanOrJson();

  @Override
  public int run(Invocation invocation, Caches caches) {
    Path root = LogFiles.nearest(dir.find(invocation)).root();
    ZoneId zone = ZoneId.systemDefault();
    Instant start = since == null ? null : Since.parse(since, Instant.now(), zone);
    Review review = new Review(root, start, caches.policies(), invocation);
    if (wantsJson()) {
      review.printJson();
    } else {
      review.printText(zone);
    }
    return Exit.OK;
  }

  @Override
  public boolean wantsJson() {
    return format.isJson();
  }
}
