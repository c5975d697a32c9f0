package dev.ironlint.harness.codex;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.Edit;
import dev.ironlint.edit.CodexPatch;
import dev.ironlint.edit.Edits;
import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.harness.ForeignTools;
import dev.ironlint.harness.Harness;
import dev.ironlint.harness.Messages;
import dev.ironlint.harness.Payloads;
import dev.ironlint.harness.Reply;
import dev.ironlint.json.Json;
import dev.ironlint.os.Invocation;
import java.nio.file.Path;
import java.util.Set;

/** Codex's hooks. */
public final class Codex implements Harness {
  /** Codex cuts a longer note itself, and leaves the rest in a file. */
  private static final int MAX_NOTE = 10_000;

  private static final Set<String> HARMLESS = Agent.CODEX.profile().tools().harmless();

  @Override
  public AgentEvent read(Json payload, Invocation invocation) {
    Payloads.require(payload, Agent.CODEX, "hook_event_name", "tool_name");
    Path directory = Payloads.directory(payload, invocation);
    Moment moment =
        switch (Payloads.claudeStyleEvent(payload)) {
          case "PreToolUse" -> new Moment.Before(call(payload, directory));
          case "PostToolUse" -> new Moment.After(call(payload, directory));

          default -> Payloads.claudeStyleMoment(payload);
        };
    // Codex takes "ask" for a failed hook, and runs the call.
    return new AgentEvent(
        Agent.CODEX,
        payload.string("session_id"),
        payload.string("agent_id"),
        directory,
        moment,
        payload.string("turn_id"),
        () -> false);
  }

  /**
   * A patch in a here-document comes twice, as a shell call and then as a patch, and ends once.
   * Both get the shell call's id. Unlike other patches, those run side by side.
   */
  private static ToolCall call(Json payload, Path directory) {
    String tool = payload.string("tool_name");
    Json input = payload.get("tool_input");
    boolean fromShell = tool.equals("apply_patch") && payload.has("parent_tool_use_id");
    ToolCall.Action action =
        switch (tool) {
          case "Bash" -> new ToolCall.RunShell(input.string("command"), directory, false);
          case "apply_patch" -> new ToolCall.EditFiles(patch(payload, directory), fromShell);
          default -> ForeignTools.action(tool, input, directory, HARMLESS);
        };
    return new ToolCall(payload.string(fromShell ? "parent_tool_use_id" : "tool_use_id"), action);
  }

  private static Edit patch(Json payload, Path directory) {
    Edit patch = CodexPatch.parse(payload.get("tool_input").string("command"), directory);
    return payload.get("tool_target_is_remote").isTrue()
        ? Edits.unknown(patch.targets(), "the files are on another machine")
        : patch;
  }

  @Override
  public Reply word(Json payload, Moment moment, Decision decision, Invocation invocation) {
    // After a call, exit 2 would replace the tool's result and abort a script that made the call.
    if (decision.objects() && !(moment instanceof Moment.After)) {
      return new Reply(2, "", Messages.line(Messages.reasonForBoth(decision)));
    }
    if (!(moment instanceof Moment.Before
        || moment instanceof Moment.After
        || moment.isBetweenTurns())) {
      return new Reply(0, Messages.json("systemMessage", Messages.forPersonAlone(decision)), "");
    }
    // `codex exec` shows no system message, so the model is asked to pass it on as well.
    String note =
        moment instanceof Moment.SessionEnd
            ? ""
            : Messages.clip(Messages.relayed(decision), MAX_NOTE);
    return Messages.notes(Payloads.claudeStyleEvent(payload), note, decision.forPerson());
  }
}
