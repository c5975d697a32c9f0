package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.os.Invocation;
import dev.ironlint.report.completion.Shell;
import dev.ironlint.report.completion.Usage;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Print a completion script for a shell.")
final class CompletionCommand implements Subcommand {
  @Parameters(paramLabel = "bash|zsh|fish", description = "The shell.")
  private Shell shell = Shell.BASH;

  @Override
  public int run(Invocation invocation, Caches caches) {
    invocation.out().print(shell.script(Usage.ofCommands(Commands.parser("").getCommandSpec())));
    return Exit.OK;
  }
}
