package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.gate.state.ApprovedExceptions;
import dev.ironlint.log.Log;
import dev.ironlint.log.LogEntry;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Let exactly one change that a guard refused pass. For people only.")
final class AllowCommand implements Subcommand {
  @Parameters(
      paramLabel = "ID",
      description = "From the last line of the refusal, or from `ironlint status`.")
  private String id = "";

  @Override
  public int run(Invocation invocation, Caches caches) {
    ApprovedExceptions.Refused refused = new ApprovedExceptions(invocation.environment()).grant(id);
    invocation
        .out()
        .println(
            "allowed: one change to "
                + Printable.line(refused.file().toString())
                + ", which was refused thus:");
    invocation.out().print(Printable.block(refused.message()).indent(2));
    try {
      // Under oxlint-guard there is no policy file, and nothing is written into the project.
      if (Files.exists(refused.root().resolve(Policy.FILE_NAME))) {
        String file = RealPaths.relative(refused.root(), refused.file());
        Log.append(refused.root(), List.of(new LogEntry.ExceptionGranted(Instant.now(), id, file)));
      }
    } catch (Problem unwritable) {
      invocation.err().println("warning: " + Printable.block(Problem.describe(unwritable)));
    }
    return Exit.OK;
  }
}
