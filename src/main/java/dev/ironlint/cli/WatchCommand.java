package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.log.LogFiles;
import dev.ironlint.os.Invocation;
import dev.ironlint.report.watch.Watch;
import java.nio.file.Path;
import java.time.ZoneId;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Follow the verdicts live, in the terminal.")
final class WatchCommand implements Subcommand {
  @Mixin private final DirectoryOption dir = new DirectoryOption();

  @Override
  public int run(Invocation invocation, Caches caches) {
    Path root = LogFiles.nearest(dir.find(invocation)).root();
    return Watch.run(root, caches.policies(), invocation, ZoneId.systemDefault());
  }
}
