package dev.ironlint.check;

import dev.ironlint.os.Command;
import dev.ironlint.os.Completion;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.Platform;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Method;
import dev.ironlint.text.Printable;
import dev.ironlint.verdict.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Runs one command of a shell check and reads its ending.
 *
 * @param limit the whole check's time limit, for the message
 */
record ShellStep(Check check, Method.Shell shell, Method.Step step, Event event, Duration limit) {
  private static final int MAX_COMMAND_CHARS = 80;
  private static final int MAX_DETAIL_CHARS = 2000;

  /** Output that is compared or parsed is read far beyond what a message shows. */
  private static final int MAX_READ_BYTES = 32 << 20;

  /**
   * What came of running a shell command.
   *
   * @param status the exit status, if the outcome is a block
   * @param output stdout and then stderr, with the real name in place of a temporary file's
   * @param cut whether there was more output than that
   */
  record Run(Outcome outcome, int status, String output, boolean readStdin, boolean cut) {}

  /** A block's message is the bare output, which may be empty. */
  Run run(ShellInput input, Duration timeLeft, RunContext context) {
    return run(input, timeLeft, context, UnaryOperator.identity());
  }

  Run run(
      ShellInput input,
      Duration timeLeft,
      RunContext context,
      UnaryOperator<Map<String, String>> adjustment) {
    Invocation invocation = context.invocation();
    Map<String, String> environment =
        new HashMap<>(adjustment.apply(invocation.environment().scrubbed(check.passedVariables())));
    environment.putAll(context.variables());
    environment.putAll(input.variables());
    environment.put("IRONLINT_ROOT", context.root().toString());
    environment.put("IRONLINT_POLICY_DIR", context.directoryOf(check).toString());
    environment.put("IRONLINT_EVENT", event.id());
    environment.put("IRONLINT_BIN", invocation.program().toString());
    int maxBytes =
        check.baseline() || shell.output() != null ? MAX_READ_BYTES : Outcomes.MAX_MESSAGE_BYTES;
    Optional<PlainSearch> search =
        PlainSearch.of(step.command(), invocation.environment(), context.root());

    Completion done =
        invocation
            .processes()
            .run(
                new Command(
                    search.map(PlainSearch::words).orElseGet(() -> inShell(input)),
                    context.root(),
                    environment,
                    input.stdin(),
                    timeLeft,
                    maxBytes));
    String output = (done.stdout().text().strip() + "\n" + done.stderr().text().strip()).strip();
    if (input.copy() != null && !output.isEmpty()) {
      output = input.copy().unmask(output, context.root());
    }
    Completion.Ending ending =
        search.map(plain -> plain.ending(done.ending())).orElse(done.ending());
    int status = ending instanceof Completion.Exited(int code) ? code : -1;
    String shown =
        output.replace(context.root().toString(), context.trusted().policy().root().toString());
    return new Run(
        outcome(ending, done, shown, input, context), status, output, done.readStdin(), done.cut());
  }

  private Outcome outcome(
      Completion.Ending ending,
      Completion done,
      String output,
      ShellInput input,
      RunContext context) {
    return switch (ending) {
      case Completion.TimedOut() ->
          broken("timeout", "timeout after " + limit.toSeconds() + "s", output);
      case Completion.NotStarted(String why) -> broken("spawn:" + why, "spawn:" + why, output);
      case Completion.Signalled(int signal) ->
          broken("signal:" + signal, "signal:" + signal, output);
      case Completion.Exited(int status) when shell.errorCodes().contains(status) ->
          broken("exit_code:" + status, "exit_code:" + status, output);
      case Completion.Exited(int status) when status > 125 -> {
        String reason =
            status == 126 ? "not_executable" : status == 127 ? "not_found" : "exit_code:" + status;
        yield broken(reason, reason, output);
      }
      case Completion.Exited(int status) -> {
        FailureDetector detector = new FailureDetector(step.command(), input.stdin(), context);
        Optional<FailureDetector.Sign> sign =
            status == 0
                ? detector.behindPass(done.stdout(), done.stderr())
                : detector.behindFailure(done.stdout(), done.stderr());
        if (sign.isPresent()) {
          String reason = sign.get().reason();
          yield broken(reason, reason, (output + "\n" + sign.get().evidence()).strip());
        }
        yield status == 0
            ? Outcome.Passed.CLEAN
            : new Outcome.Blocked(step.name(), Outcomes.capped(output, done.cut()), List.of());
      }
    };
  }

  Outcome broken(String reason, String what, String output) {
    String detail =
        what + " running: " + Printable.shortened(step.command().strip(), MAX_COMMAND_CHARS);
    return new Outcome.Broken(
        step.name(),
        reason,
        output.isEmpty() ? detail : detail + "\n" + Printable.shortened(output, MAX_DETAIL_CHARS));
  }

  private List<String> inShell(ShellInput input) {
    String program = Platform.CURRENT == Platform.WINDOWS ? "sh" : "/bin/sh";
    List<String> arguments =
        new ArrayList<>(List.of(program, "-c", step.command(), FailureDetector.SHELL_NAME));
    input.arguments().forEach(file -> arguments.add(file.toString()));
    return arguments;
  }
}
