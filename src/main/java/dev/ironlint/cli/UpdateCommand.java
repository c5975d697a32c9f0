package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.os.Invocation;
import dev.ironlint.setup.update.Update;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Install again from where this install came from.")
final class UpdateCommand implements Subcommand {
  @Option(
      names = "--from",
      paramLabel = "SOURCE",
      description = "A git URL, a checkout, or a .tar.gz archive to use from now on.")
  private @Nullable String source;

  @Option(
      names = "--sha256",
      paramLabel = "HEX",
      description = "The archive's checksum. Default: the one at its URL plus .sha256.")
  private @Nullable String checksum;

  @Override
  public int run(Invocation invocation, Caches caches) {
    new Update(invocation).run(source, checksum);
    return Exit.OK;
  }
}
