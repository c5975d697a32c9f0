package dev.ironlint.harness.vscode;

import dev.ironlint.agent.Agent;
import dev.ironlint.agent.HookFormat;
import dev.ironlint.agent.ToolNames;
import dev.ironlint.change.Edit;
import dev.ironlint.edit.AgentPaths;
import dev.ironlint.edit.CopilotPatch;
import dev.ironlint.edit.Edits;
import dev.ironlint.edit.Replacement;
import dev.ironlint.edit.VsCodeEdits;
import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.harness.EditArguments;
import dev.ironlint.harness.ForeignTools;
import dev.ironlint.harness.Harness;
import dev.ironlint.harness.Messages;
import dev.ironlint.harness.Payloads;
import dev.ironlint.harness.Reply;
import dev.ironlint.json.Json;
import dev.ironlint.os.Invocation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The hooks of VS Code's own agent. This follows its documentation and source, and was never run.
 */
public final class VsCode implements Harness {
  private static final ToolNames TOOLS = Agent.VSCODE.profile().tools();
  private static final String TERMINAL = "run_in_terminal";

  /**
   * Tells its payloads from Copilot CLI's. Those name their event only to a hook in Claude Code's
   * style, and then have no id for a call, and say why the agent stops.
   */
  public static boolean couldHaveSent(Json payload, Invocation invocation) {
    if (event(payload).isEmpty()) {
      return false;
    }
    String tool = payload.string("tool_name");
    return tool.isEmpty()
        ? !payload.has("stop_reason") && invocation.environment().get("COPILOT_CLI").isEmpty()
        : payload.has("tool_use_id") || tool.equals(TERMINAL) || TOOLS.allEdits().contains(tool);
  }

  /** Early versions spell two members in camel case. */
  private static String event(Json payload) {
    return Payloads.firstOf(payload, List.of("hook_event_name", "hookEventName"));
  }

  @Override
  public AgentEvent read(Json payload, Invocation invocation) {
    Payloads.require(payload, Agent.VSCODE, "hook_event_name", "hookEventName");
    Path directory = Payloads.directory(payload, invocation);
    Moment moment =
        switch (event(payload)) {
          case "PreToolUse" ->
              isForTheOtherEntry(payload, invocation)
                  ? new Moment.Other()
                  : new Moment.Before(call(payload, directory));
          case "PostToolUse" -> new Moment.After(call(payload, directory));
          case "Stop", "SubagentStop" -> new Moment.Stop();
          case "SessionStart" -> new Moment.SessionStart();
          case "UserPromptSubmit" -> Payloads.prompt(payload.string("prompt"));
          case "SessionEnd" -> new Moment.SessionEnd();
          default -> new Moment.Other();
        };
    String session = Payloads.firstOf(payload, List.of("session_id", "sessionId"));
    return new AgentEvent(Agent.VSCODE, session, payload.string("agent_id"), directory, moment);
  }

  private static boolean isForTheOtherEntry(Json payload, Invocation invocation) {
    String other = TOOLS.allEdits().contains(payload.string("tool_name")) ? "others" : "edits";
    return invocation
        .environment()
        .get(HookFormat.TOOLS_VARIABLE)
        .filter(other::equals)
        .isPresent();
  }

  /** All commands run in one terminal, which keeps what each exports. */
  private static ToolCall call(Json payload, Path directory) {
    String tool = payload.string("tool_name");
    Json input = payload.get("tool_input");
    ToolCall.Action action;
    if (tool.equals(TERMINAL)) {
      boolean background =
          input.get("isBackground").isTrue() || input.string("mode").equals("async");
      action = new ToolCall.RunShell(input.string("command"), directory, background, true);
    } else if (TOOLS.allEdits().contains(tool)) {
      action = new ToolCall.EditFiles(edit(tool, input, directory), false);
    } else {
      action = ForeignTools.action(tool, input, directory, TOOLS.harmless());
    }
    return new ToolCall(payload.string("tool_use_id"), action);
  }

  private static Edit edit(String tool, Json input, Path directory) {
    return switch (tool) {
      case "apply_patch" -> CopilotPatch.parse(input.string("input"), directory);
      case "create_file" -> Edits.verbatim(file(input, directory), input.string("content"));
      case "replace_string_in_file" -> replace(List.of(input), directory);
      case "multi_replace_string_in_file" -> replace(input.get("replacements").items(), directory);
      default -> EditArguments.unreadable(file(input, directory));
    };
  }

  private static Edit replace(List<Json> replacements, Path directory) {
    Map<Path, List<Replacement>> byFile = new LinkedHashMap<>();
    for (Json each : replacements) {
      byFile
          .computeIfAbsent(file(each, directory), _ -> new ArrayList<>())
          .add(new Replacement(each.string("oldString"), each.string("newString"), false));
    }
    return new VsCodeEdits(byFile);
  }

  private static Path file(Json arguments, Path directory) {
    String name = arguments.string("filePath");
    return AgentPaths.resolve(
        directory,
        name.startsWith("file://") ? AgentPaths.percentDecoded(name.substring(7)) : name);
  }

  /** VS Code reads stdout only after exit 0, and gives the model stderr after exit 2. */
  @Override
  public Reply word(Json payload, Moment moment, Decision decision, Invocation invocation) {
    String event = event(payload);
    if (!decision.objects() || moment instanceof Moment.After) {
      return moment instanceof Moment.Stop || moment instanceof Moment.Other
          ? Messages.notes(event, "", Messages.forPersonAlone(decision))
          : Messages.notes(event, decision.forAgent(), decision.forPerson());
    }
    String reason = Messages.reason(decision);
    if (moment instanceof Moment.Stop) {
      // The agent's own stop is read from the nested form, and a subagent's from the top.
      Json held = Json.object("hookEventName", event, "decision", "block", "reason", reason);
      return new Reply(
          0,
          Messages.json(
              "hookSpecificOutput",
              held,
              "decision",
              "block",
              "reason",
              reason,
              "systemMessage",
              decision.forPerson()),
          "");
    }
    return new Reply(
        2,
        Messages.json("hookSpecificOutput", Messages.permission("deny", reason)),
        Messages.line(Messages.reasonForBoth(decision)));
  }
}
