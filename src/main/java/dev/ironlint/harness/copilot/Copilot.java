package dev.ironlint.harness.copilot;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.AgentEvent;
import dev.ironlint.gate.Decision;
import dev.ironlint.gate.Moment;
import dev.ironlint.gate.ToolCall;
import dev.ironlint.harness.Harness;
import dev.ironlint.harness.Messages;
import dev.ironlint.harness.Payloads;
import dev.ironlint.harness.Reply;
import dev.ironlint.json.Json;
import dev.ironlint.os.Invocation;
import java.nio.file.Path;

/** Copilot CLI's own hooks. Its payloads do not name their event. */
public final class Copilot implements Harness {
  private static final int MAX_NOTE = 10_000;

  @Override
  public AgentEvent read(Json payload, Invocation invocation) {
    Payloads.require(payload, Agent.COPILOT, "toolName", "sessionId");
    Path directory = Payloads.directory(payload, invocation);
    Moment moment;
    if (payload.has("toolName")) {
      ToolCall call =
          CopilotTools.call(payload.string("toolName"), payload.get("toolArgs"), directory);
      boolean over = payload.has("toolResult") || payload.has("error");
      moment = over ? new Moment.After(call) : new Moment.Before(call);
    } else {
      boolean stops = payload.has("stopReason") || payload.has("stop_hook_active");
      moment = stops ? new Moment.Stop() : new Moment.Other();
    }
    return new AgentEvent(
        Agent.COPILOT, payload.string("sessionId"), payload.string("agentId"), directory, moment);
  }

  /** An answer is one object, so where the model needs it, the person's text rides along. */
  @Override
  public Reply reply(Json payload, Moment moment, Decision decision, Invocation invocation) {
    if (moment instanceof Moment.After && !decision.forAgent().isEmpty()) {
      String note = Messages.clip(Messages.relayed(decision), MAX_NOTE);
      return new Reply(0, Messages.json("additionalContext", note), "");
    }
    if (!decision.objects()) {
      String message = Messages.forPersonAlone(decision);
      return message.isEmpty()
          ? Reply.SILENCE
          : new Reply(0, Messages.json("type", "progress", "message", message), "");
    }
    String reason = Messages.reasonForBoth(decision);
    if (moment instanceof Moment.Stop) {
      return new Reply(0, Messages.json("decision", "block", "reason", reason), "");
    }
    return new Reply(
        2,
        Messages.json("permissionDecision", "deny", "permissionDecisionReason", reason),
        Messages.line(reason));
  }
}
