package dev.ironlint.harness.claude;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.harness.Harness;
import dev.ironlint.harness.Messages;
import dev.ironlint.harness.Payloads;
import dev.ironlint.harness.PermissionHooks;
import dev.ironlint.harness.Reply;
import dev.ironlint.json.Json;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import java.nio.file.Path;
import java.util.Set;

/** Claude Code's hooks. */
record ClaudeCode(boolean builtInPolicy) implements Harness {
  /** Above 10,000 characters the model would get a file's path and a short preview. */
  private static final int MAX_NOTE = 10_000;

  /** The permission modes in which it was seen to put a hook's question to the person. */
  private static final Set<String> ASKING_MODES =
      Set.of("default", "acceptEdits", "plan", "auto", "bypassPermissions");

  @Override
  public AgentEvent read(Json payload, Invocation invocation) {
    Payloads.require(payload, Agent.CLAUDE_CODE, "hook_event_name", "tool_name");
    Path directory = Payloads.directory(payload, invocation);
    Moment moment =
        switch (Payloads.claudeStyleEvent(payload)) {
          case "PreToolUse" -> new Moment.Before(ClaudeTools.call(payload, directory));
          case "PostToolUse", "PostToolUseFailure" ->
              new Moment.After(
                  ClaudeTools.call(payload, directory)
                      .ranFor(payload.get("duration_ms").whole(-1)));

          case "ConfigChange" ->
              payload.string("file_path").isEmpty()
                  ? new Moment.Other()
                  : new Moment.SettingsChanged(
                      RealPaths.resolve(directory, payload.string("file_path")));
          default -> Payloads.claudeStyleMoment(payload);
        };
    return new AgentEvent(
        Agent.CLAUDE_CODE,
        payload.string("session_id"),
        payload.string("agent_id"),
        directory,
        moment,
        payload.string("prompt_id"),
        () -> asksAPerson(payload, directory, invocation));
  }

  /** Under `-p` and in the SDK, a question is denied or goes to a program. */
  private static boolean asksAPerson(Json payload, Path directory, Invocation invocation) {
    Environment environment = invocation.environment();
    return ASKING_MODES.contains(payload.string("permission_mode"))
        && !environment.get("CLAUDE_CODE_ENTRYPOINT").orElse("").startsWith("sdk")
        && !environment.get("CLAUDE_CODE_SESSION_ATTENDED").orElse("").equals("0")
        && PermissionHooks.areAbsent(Agent.CLAUDE_CODE, directory, invocation);
  }

  @Override
  public Reply word(Json payload, Moment moment, Decision decision, Invocation invocation) {
    if (decision.isSilent()) {
      return Reply.SILENCE;
    }
    String forPerson = Messages.clip(decision.forPerson(), MAX_NOTE);
    if (decision instanceof Decision.Ask) {
      Json question = Messages.permission("ask", Messages.question(decision));
      return new Reply(0, Messages.json("hookSpecificOutput", question), "");
    }
    if (decision.objects()) {
      String reason = Messages.reason(decision);
      if (builtInPolicy) {
        // oxlint-guard objects on stderr alone.
        return new Reply(2, "", Messages.line(reason));
      }
      // Exit 2 survives stray output. With the JSON beside it, the model reads the reason alone.
      String objection =
          moment instanceof Moment.Before
              ? Messages.json(
                  "hookSpecificOutput",
                  Messages.permission("deny", reason),
                  "systemMessage",
                  forPerson)
              : Messages.json("decision", "block", "reason", reason, "systemMessage", forPerson);
      return new Reply(2, objection, Messages.line(reason));
    }
    if (moment instanceof Moment.Before
        || moment instanceof Moment.After
        || moment.isBetweenTurns()) {
      String note = Messages.clip(decision.forAgent(), MAX_NOTE);
      return Messages.notes(Payloads.claudeStyleEvent(payload), note, forPerson);
    }
    String notice = Messages.clip(Messages.forPersonAlone(decision), MAX_NOTE);
    return new Reply(0, Messages.json("systemMessage", notice), "");
  }
}
