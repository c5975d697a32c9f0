package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.guard.self.ShellGuard;
import dev.ironlint.os.Invocation;
import dev.ironlint.shell.Trace;
import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(description = "Read a shell command on stdin, and exit 2 if an agent may not run it.")
final class GateBashCommand implements Subcommand {
  /** Prints the reason for a refusal on stdout, as one line with no newline after it. */
  @Override
  public int run(Invocation invocation, Caches caches) {
    Optional<String> refusal;
    try {
      String command =
          Bytes.wrap(invocation.in().readNBytes(Trace.MAX_LENGTH + 1)).textWithoutBom();
      refusal = ShellGuard.refusalWithoutGate(command, invocation.directory(), invocation);
    } catch (IOException e) {
      invocation
          .err()
          .println(
              "ironlint: could not read the command, so it was not checked: " + e.getMessage());
      return Exit.OK;
    }
    refusal.ifPresent(invocation.out()::print);
    return refusal.isPresent() ? Exit.BLOCKED : Exit.OK;
  }
}
