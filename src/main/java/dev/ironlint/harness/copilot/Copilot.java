package dev.ironlint.harness.copilot;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.harness.Harness;
import dev.ironlint.harness.Messages;
import dev.ironlint.harness.Payloads;
import dev.ironlint.harness.PermissionHooks;
import dev.ironlint.harness.Reply;
import dev.ironlint.json.Json;
import dev.ironlint.os.Invocation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Copilot CLI's hooks. It also runs those of Claude Code, with its own tools' arguments in a
 * payload of Claude Code's style, and takes the same answers from them.
 */
public final class Copilot implements Harness {
  private static final int MAX_NOTE = 10_000;

  /** The member by which the payload of each event without a tool is known. */
  private static final List<Map.Entry<String, String>> MARKS =
      List.of(
          Map.entry("stopReason", "agentStop"),
          Map.entry("stop_hook_active", "agentStop"),
          Map.entry("source", "sessionStart"),
          Map.entry("prompt", "userPromptSubmitted"),
          Map.entry("reason", "sessionEnd"));

  @Override
  public AgentEvent read(Json payload, Invocation invocation) {
    Payloads.require(payload, Agent.COPILOT, "toolName", "sessionId", "tool_name", "session_id");
    Path directory = Payloads.directory(payload, invocation);
    String subagent = Payloads.firstOf(payload, List.of("agentId", "agent_id"));
    Moment moment =
        switch (event(payload)) {
          case "preToolUse" -> new Moment.Before(call(payload, directory));
          case "postToolUse", "postToolUseFailure" -> new Moment.After(call(payload, directory));
          case "agentStop" -> new Moment.Stop();
          case String _ when !subagent.isEmpty() -> new Moment.Other();
          case "sessionStart" -> new Moment.SessionStart();
          case "userPromptSubmitted" -> Payloads.prompt(payload.string("prompt"));
          case "sessionEnd" -> new Moment.SessionEnd();
          default -> new Moment.Other();
        };
    return new AgentEvent(
        Agent.COPILOT,
        Payloads.firstOf(payload, List.of("sessionId", "session_id")),
        subagent,
        directory,
        moment,
        "",
        () -> PermissionHooks.areAbsent(Agent.COPILOT, directory, invocation));
  }

  /** The event under Copilot's own name. Its own payloads do not name theirs. */
  public static String event(Json payload) {
    if (payload.has("toolName")) {
      return payload.has("toolResult")
          ? "postToolUse"
          : payload.has("error") ? "postToolUseFailure" : "preToolUse";
    }
    if (payload.has("sessionId")) {
      return MARKS.stream()
          .filter(mark -> payload.has(mark.getKey()))
          .map(Map.Entry::getValue)
          .findFirst()
          .orElse("");
    }
    for (var event : Agent.CLAUDE_CODE.profile().events().entrySet()) {
      if (event.getValue().equals(Payloads.claudeStyleEvent(payload))) {
        return Agent.COPILOT.profile().events().getOrDefault(event.getKey(), "");
      }
    }
    return "";
  }

  private static ToolCall call(Json payload, Path directory) {
    ToolCall call =
        payload.has("toolName")
            ? CopilotTools.call(payload.string("toolName"), payload.get("toolArgs"), directory)
            : CopilotTools.call(payload.string("tool_name"), payload.get("tool_input"), directory);
    // A command that the person interrupts with a prompt goes on in the background.
    return call.action() instanceof ToolCall.RunShell shell
            && payload.get("toolResult").string("textResultForLlm").contains(" moved to background")
        ? new ToolCall(call.id(), new ToolCall.RunShell(shell.command(), shell.directory(), true))
        : call;
  }

  @Override
  public Reply word(Json payload, Moment moment, Decision decision, Invocation invocation) {
    boolean hasNote = !decision.forAgent().isEmpty();
    if (moment instanceof Moment.After && hasNote) {
      // After a call, exit 2 does no more than show stderr to the person.
      String forPerson = Messages.line(decision.forPerson());
      return new Reply(forPerson.isEmpty() ? 0 : 2, note(decision.forAgent()), forPerson);
    }
    if (moment.isBetweenTurns()) {
      return new Reply(0, progress(decision.forPerson()) + note(decision.forAgent()), "");
    }
    if (decision instanceof Decision.Ask) {
      String question = Messages.question(decision);
      return new Reply(
          0, Messages.json("permissionDecision", "ask", "permissionDecisionReason", question), "");
    }
    if (decision.objects()) {
      String reason = Messages.reasonForBoth(decision);
      return moment instanceof Moment.Stop
          ? new Reply(0, Messages.json("decision", "block", "reason", Messages.HELD + reason), "")
          : new Reply(
              2, // In Claude Code's nested form, the reason would be lost on exit 2.
              Messages.json("permissionDecision", "deny", "permissionDecisionReason", reason),
              Messages.line(reason));
    }
    if (moment instanceof Moment.Before && hasNote) {
      return new Reply(0, note(Messages.relayed(decision)), "");
    }
    return new Reply(0, progress(Messages.forPersonAlone(decision)), "");
  }

  /** A line that Copilot shows the person, and takes out of the answer. */
  private static String progress(String message) {
    return message.isEmpty() ? "" : Messages.json("type", "progress", "message", message);
  }

  private static String note(String text) {
    return Messages.json("additionalContext", Messages.clip(text, MAX_NOTE));
  }
}
