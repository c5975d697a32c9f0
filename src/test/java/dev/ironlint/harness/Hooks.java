package dev.ironlint.harness;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.Edit;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.json.Json;
import dev.ironlint.rig.Tools;
import dev.ironlint.rig.Turn;
import dev.ironlint.testing.Result;
import dev.ironlint.testing.Sandbox;
import java.nio.file.Path;

/** Calls an adapter as the hook command does. */
public final class Hooks {
  private Hooks() {}

  public static Json json(String text) {
    return new Result(0, text, "").json();
  }

  static Moment moment(Sandbox box, Agent agent, Json payload) {
    return Harnesses.of(agent, false).read(payload, box.invocation()).moment();
  }

  /** What a call that has not run yet is going to do. */
  static ToolCall.Action action(Sandbox box, Agent agent, Json payload) {
    return ((Moment.Before) moment(box, agent, payload)).call().action();
  }

  static Edit edit(Sandbox box, Agent agent, Json payload) {
    return ((ToolCall.EditFiles) action(box, agent, payload)).edit();
  }

  static Reply reply(Sandbox box, Agent agent, Json payload, Decision decision) {
    return Harnesses.of(agent, false)
        .reply(payload, moment(box, agent, payload), decision, box.invocation());
  }

  /** The payload by which an agent announces a file of one line. */
  static Json write(Agent agent, String file, String line) {
    Turn.Call call = Tools.create(agent, Path.of(file), line);
    return switch (agent) {
      case CLAUDE_CODE -> Json.object("tool_name", call.tool(), "tool_input", call.arguments());
      case CODEX ->
          Json.object(
              "tool_name", call.tool(), "tool_input", Json.object("command", call.arguments()));
      case PI, OPENCODE -> Json.object("tool", call.tool(), "args", call.arguments());
      case GEMINI ->
          Json.object(
              "hook_event_name",
              "BeforeTool",
              "tool_name",
              call.tool(),
              "tool_input",
              call.arguments());
      case VSCODE, QWEN ->
          Json.object(
              "hook_event_name",
              "PreToolUse",
              "tool_name",
              call.tool(),
              "tool_input",
              call.arguments());
      case COPILOT -> Json.object("toolName", call.tool(), "toolArgs", call.arguments());
    };
  }
}
