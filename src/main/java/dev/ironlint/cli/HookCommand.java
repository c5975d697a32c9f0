package dev.ironlint.cli;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.AgentEvent;
import dev.ironlint.gate.Decision;
import dev.ironlint.gate.Engine;
import dev.ironlint.gate.Gate;
import dev.ironlint.gate.Moment;
import dev.ironlint.gate.Rulebook;
import dev.ironlint.harness.Harness;
import dev.ironlint.harness.Harnesses;
import dev.ironlint.harness.Reply;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.os.Invocation;
import dev.ironlint.text.PastLimit;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Problem;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Answer one of an agent's hook events, read from stdin. Agents call this.")
final class HookCommand implements Subcommand {
  private static final String OXLINT_GUARD = "oxlint-guard";

  @Parameters(
      paramLabel = "AGENT",
      description = "claude-code, codex, pi, opencode, gemini or copilot.")
  private String agent = "";

  @Option(
      names = "--policy",
      paramLabel = OXLINT_GUARD,
      description = "Use this built-in policy in place of .ironlint.yml.")
  private @Nullable String policy;

  /** Reads the two forms that agents call, which spares them picocli's start-up. */
  static Optional<HookCommand> inUsualForm(List<String> arguments) {
    boolean plain = arguments.size() == 2;
    if (!(plain || (arguments.size() == 4 && arguments.get(2).equals("--policy")))
        || !arguments.getFirst().equals("hook")
        || arguments.get(1).startsWith("-")) {
      return Optional.empty();
    }
    HookCommand command = new HookCommand();
    command.agent = arguments.get(1);
    command.policy = plain ? null : arguments.get(3);
    return Optional.of(command);
  }

  @Override
  public int run(Invocation invocation, Engine engine) {
    if (policy != null && !policy.equals(OXLINT_GUARD)) {
      throw new Problem(
          "there is no built-in policy "
              + Printable.line(policy)
              + ". The only one is "
              + OXLINT_GUARD
              + ".");
    }
    Rulebook rulebook =
        policy == null ? Rulebook.ofProjects(engine, invocation) : Rulebook.oxlintGuard(invocation);
    return answer(invocation, event -> Gate.decide(event, rulebook, engine, invocation), "");
  }

  /** Answers in the agent's own format that the call could not be checked. */
  int reportFailure(Invocation invocation, String why) {
    return policy != null
        ? Cli.fail(invocation, false, "oxlint-guard could not check this: " + why, Exit.PROBLEM)
        : answer(
            invocation,
            event -> Gate.couldNotCheck(event.moment(), why, invocation.environment()),
            why);
  }

  private int answer(
      Invocation invocation, Function<AgentEvent, Decision> gate, String knownFailure) {
    Harness harness =
        Harnesses.of(
            Agent.withId(agent)
                .orElseThrow(
                    () ->
                        new Problem(
                            "unknown agent "
                                + Printable.line(agent)
                                + ". Name one of: "
                                + Arrays.stream(Agent.values())
                                    .map(Agent::id)
                                    .collect(Collectors.joining(", "))
                                + ".")));
    Json payload = new Json.Null();
    Moment moment = new Moment.Other();
    Decision decision;
    try {
      payload = Stdins.readPayload(invocation);
      if (policy != null && agent.equals(Agent.CLAUDE_CODE.id()) && !payload.has("tool_name")) {
        // oxlint-guard looks only at tool calls.
        return Exit.OK;
      }
      AgentEvent event = harness.read(payload, invocation);
      moment = event.moment();
      decision = gate.apply(event);
    } catch (PastLimit e) {
      decision = new Decision(true, "IronLint refused this call: " + Problem.describe(e), "");
    } catch (JsonSyntaxException e) {
      if (policy != null) {
        return Exit.OK;
      }
      // A lost server takes all but the start of a long payload with it, and long ones are edits.
      decision =
          knownFailure.isEmpty()
              ? Gate.couldNotCheck(
                  moment,
                  "the hook's input is not valid JSON: " + e.getMessage(),
                  invocation.environment())
              : Gate.couldNotCheck(true, knownFailure, invocation.environment());
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      if (policy != null) {
        return reportFailure(invocation, Problem.describe(e));
      }
      decision = Gate.couldNotCheck(moment, Problem.describe(e), invocation.environment());
    }
    Reply reply = harness.reply(payload, moment, decision, invocation);
    invocation.out().print(reply.stdout());
    invocation.err().print(reply.stderr());
    return reply.status();
  }
}
