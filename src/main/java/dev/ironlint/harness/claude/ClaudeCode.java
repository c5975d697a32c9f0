package dev.ironlint.harness.claude;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.harness.Harness;
import dev.ironlint.harness.Messages;
import dev.ironlint.harness.Payloads;
import dev.ironlint.harness.Reply;
import dev.ironlint.json.Json;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import java.nio.file.Path;

/** Claude Code's hooks. */
final class ClaudeCode implements Harness {
  /** Above 10,000 characters the model would get a file's path and a short preview. */
  private static final int MAX_NOTE = 10_000;

  @Override
  public AgentEvent read(Json payload, Invocation invocation) {
    Payloads.require(payload, Agent.CLAUDE_CODE, "hook_event_name", "tool_name");
    Path directory = Payloads.directory(payload, invocation);
    Moment moment =
        switch (Payloads.claudeStyleEvent(payload)) {
          case "PreToolUse" -> new Moment.Before(ClaudeTools.call(payload, directory));
          case "PostToolUse", "PostToolUseFailure" ->
              new Moment.After(ClaudeTools.call(payload, directory));
          case "Stop", "SubagentStop" -> new Moment.Stop();
          case "ConfigChange" ->
              payload.string("file_path").isEmpty()
                  ? new Moment.Other()
                  : new Moment.SettingsChanged(
                      RealPaths.resolve(directory, payload.string("file_path")));
          default -> new Moment.Other();
        };
    return new AgentEvent(
        Agent.CLAUDE_CODE,
        payload.string("session_id"),
        payload.string("agent_id"),
        directory,
        moment);
  }

  @Override
  public Reply reply(Json payload, Moment moment, Decision decision, Invocation invocation) {
    if (decision.isSilent()) {
      return Reply.SILENCE;
    }
    String forPerson = Messages.clip(decision.forPerson(), MAX_NOTE);
    if (decision.objects()) {
      String reason = Messages.reason(decision);
      if (hasBuiltInPolicy(invocation)) {
        // oxlint-guard objects on stderr alone.
        return new Reply(2, "", Messages.line(reason));
      }
      // Exit 2 survives stray output. With the JSON beside it, the model reads the reason alone.
      String objection =
          moment instanceof Moment.Before
              ? Messages.json("hookSpecificOutput", denial(reason), "systemMessage", forPerson)
              : Messages.json("decision", "block", "reason", reason, "systemMessage", forPerson);
      return new Reply(2, objection, Messages.line(reason));
    }
    if (moment instanceof Moment.Before || moment instanceof Moment.After) {
      String note = Messages.clip(decision.forAgent(), MAX_NOTE);
      Json context = Messages.context(Payloads.claudeStyleEvent(payload), note);
      return new Reply(
          0, Messages.json("hookSpecificOutput", context, "systemMessage", forPerson), "");
    }
    String notice = Messages.clip(Messages.forPersonAlone(decision), MAX_NOTE);
    return new Reply(0, Messages.json("systemMessage", notice), "");
  }

  static boolean hasBuiltInPolicy(Invocation invocation) {
    return invocation.arguments().stream().anyMatch(argument -> argument.startsWith("--policy"));
  }

  private static Json denial(String reason) {
    return Json.object(
        "hookEventName", "PreToolUse",
        "permissionDecision", "deny",
        "permissionDecisionReason", reason);
  }
}
