package dev.ironlint.cli;

import dev.ironlint.gate.Engine;
import dev.ironlint.os.Invocation;
import picocli.CommandLine.Command;

@Command
final class DoctorCommand implements Subcommand {
  @Override
  public int run(Invocation invocation, Engine engine) {
    throw new UnsupportedOperationException();
  }
}
