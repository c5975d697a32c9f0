package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Invocation;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.util.List;
import java.util.Optional;

/** Runs one command line, the same in the server, in a one-off JVM and in a test. */
public final class Cli {
  private Cli() {}

  public static int run(Invocation invocation, Caches caches) {
    try {
      return inUsualForm(invocation.arguments())
          .map(command -> execute(command, invocation, caches))
          .orElseGet(() -> FullParser.run(invocation, caches));
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      return fail(invocation, false, Problem.describe(e), Exit.PROBLEM);
    } finally {
      invocation.out().flush();
      invocation.err().flush();
    }
  }

  /** Answers for a call whose server went silent after it had taken the request. */
  public static int reportLostServer(Invocation invocation, Caches caches) {
    String why = "its server was lost in mid-call. The next call starts afresh.";
    List<String> arguments = invocation.arguments();
    Optional<HookCommand> hook = HookCommand.inUsualForm(arguments);
    if (hook.isPresent()) {
      return execute(
          (_, _) -> hook.get().call(invocation, caches).answerAfterLoss(why), invocation, caches);
    }
    // In gate-bash's contract, any failure refuses.
    int status = arguments.contains("gate-bash") ? Exit.BLOCKED : Exit.COULD_NOT_CHECK;
    boolean json = arguments.contains("json") || arguments.contains("--format=json");
    return fail(invocation, json, "IronLint could not check this: " + why, status);
  }

  /** Prints why a command failed, and returns the status. */
  static int fail(Invocation invocation, boolean json, String reason, int status) {
    if (json) {
      invocation
          .out()
          .println(JsonWriter.compact(Json.object("reason", reason, "status", "error")));
    } else {
      invocation.err().println("error: " + Printable.block(reason));
    }
    return status;
  }

  /** The commands that something waits for, read without picocli. */
  private static Optional<? extends Subcommand> inUsualForm(List<String> arguments) {
    return switch (arguments.isEmpty() ? "" : arguments.getFirst()) {
      case "hook" -> HookCommand.inUsualForm(arguments);
      case "check" -> CheckCommand.inUsualForm(arguments.subList(1, arguments.size()));
      case "ci" -> CiCommand.inUsualForm(arguments.subList(1, arguments.size()));
      case "gate-bash" -> Optional.of(new GateBashCommand()).filter(_ -> arguments.size() == 1);
      default -> Optional.empty();
    };
  }

  static int execute(Subcommand command, Invocation invocation, Caches caches) {
    try {
      return command.run(invocation, caches);
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      return fail(invocation, command.wantsJson(), Problem.describe(e), Exit.PROBLEM);
    }
  }
}
