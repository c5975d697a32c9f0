package dev.ironlint.cli;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.Caches;
import dev.ironlint.gate.Gate;
import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.git.Repository;
import dev.ironlint.harness.Harness;
import dev.ironlint.harness.Harnesses;
import dev.ironlint.harness.Reply;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Check;
import dev.ironlint.text.PastLimit;
import dev.ironlint.text.Problem;
import dev.ironlint.trust.Policies;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.trust.TrustedPolicy;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Stream;

/** One hook event, from the agent's payload to the reply, with an answer for every failure. */
record HookCall(Agent agent, boolean oxlintGuard, Invocation invocation, Caches caches) {
  int answer() {
    return reply(
        event ->
            oxlintGuard
                ? Gate.decideAsOxlintGuard(event, caches, invocation)
                : Gate.decide(event, caches, invocation),
        syntax ->
            Gate.couldNotCheck(
                false, "the hook's input is not valid JSON: " + syntax, invocation.environment()));
  }

  /** For a call whose checks went with its server. */
  int answerAfterLoss(String why) {
    if (oxlintGuard) {
      return failAsOxlintGuard(why);
    }
    return reply(
        event -> Gate.decideAfterLoss(event, why, caches, invocation),
        // The server took all but the start of a long payload with it, and long ones are edits.
        _ ->
            isACheckRequired()
                ? new Decision.Refuse(
                    "IronLint could not check this: "
                        + why
                        + " A check is required here, so send the same call again.",
                    "IronLint could not check this: " + why)
                : Gate.couldNotCheck(true, why, invocation.environment()));
  }

  /** Whether a policy near the hook has `on_error: block`. A lost payload names no file. */
  private boolean isACheckRequired() {
    Policies policies = caches.policies();
    Path here = RealPaths.of(agent.startDirectory(invocation).orElse(invocation.directory()));
    Path top = Repository.topAround(here);
    return Stream.concat(
            Stream.of(here, invocation.directory()),
            policies.approvedRootsBelow(top, invocation).stream())
        .flatMap(directory -> policies.governing(directory, invocation).stream())
        .anyMatch(
            status ->
                status instanceof PolicyStatus.Trusted(TrustedPolicy trusted)
                    && trusted.policy().checks().stream().anyMatch(Check::blocksOnError));
  }

  private int reply(Function<AgentEvent, Decision> gate, Function<String, Decision> notJson) {
    Harness harness = Harnesses.of(agent, oxlintGuard);
    Json payload = new Json.Null();
    Moment moment = new Moment.Other();
    Decision decision;
    try {
      payload = Stdins.readPayload(invocation);
      if (oxlintGuard && agent == Agent.CLAUDE_CODE && !payload.has("tool_name")) {
        // oxlint-guard looks only at tool calls.
        return Exit.OK;
      }
      AgentEvent event = harness.read(payload, invocation);
      moment = event.moment();
      decision = gate.apply(event);
    } catch (PastLimit e) {
      decision = new Decision.Refuse("IronLint refused this call: " + Problem.describe(e), "");
    } catch (JsonSyntaxException e) {
      if (oxlintGuard) {
        return Exit.OK;
      }
      decision = notJson.apply(String.valueOf(e.getMessage()));
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      if (oxlintGuard) {
        return failAsOxlintGuard(Problem.describe(e));
      }
      // A payload too long to be read tells no moment, and long ones are edits.
      decision =
          e instanceof OutOfMemoryError && moment instanceof Moment.Other
              ? Gate.couldNotCheck(true, Problem.describe(e), invocation.environment())
              : Gate.couldNotCheck(moment, Problem.describe(e), invocation.environment());
    }
    Reply reply = harness.reply(payload, moment, decision, invocation);
    invocation.out().print(reply.stdout());
    invocation.err().print(reply.stderr());
    return reply.status();
  }

  private int failAsOxlintGuard(String why) {
    return Cli.fail(invocation, false, "oxlint-guard could not check this: " + why, Exit.PROBLEM);
  }
}
