package dev.ironlint.harness.claude;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.Edit;
import dev.ironlint.edit.NotebookEdit;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.harness.EditArguments;
import dev.ironlint.harness.ForeignTools;
import dev.ironlint.harness.Payloads;
import dev.ironlint.json.Json;
import dev.ironlint.os.RealPaths;
import java.nio.file.Path;
import java.util.Set;

/** What each of Claude Code's tools does to files. */
final class ClaudeTools {
  private static final Set<String> HARMLESS = Agent.CLAUDE_CODE.profile().tools().harmless();

  private ClaudeTools() {}

  static ToolCall call(Json payload, Path directory) {
    String tool = payload.string("tool_name");
    Json input = payload.get("tool_input");
    ToolCall.Action action =
        switch (tool) {
          case "Bash", "PowerShell", "Monitor" ->
              new ToolCall.RunShell(input.string("command"), directory, outlivesTheCall(payload));
          case "Write", "Create", "Edit", "MultiEdit", "Update", "NotebookEdit" ->
              edit(tool, input, directory);
          default -> ForeignTools.action(tool, input, directory, HARMLESS);
        };
    return new ToolCall(payload.string("tool_use_id"), action);
  }

  /** A hook that matches "Bash" gets Monitor under that name, known only by its time-out. */
  private static boolean outlivesTheCall(Json payload) {
    Json input = payload.get("tool_input");
    return payload.string("tool_name").equals("Monitor")
        || input.has("timeout_ms")
        || input.get("run_in_background").isTrue()
        || payload.get("tool_response").has("backgroundTaskId");
  }

  private static ToolCall.Action edit(String tool, Json input, Path directory) {
    String name = Payloads.firstOf(input, EditArguments.PATH_NAMES);
    if (name.isEmpty()) {
      return ForeignTools.action(tool, input, directory, HARMLESS);
    }
    Path file = RealPaths.resolve(directory, name);
    Edit edit =
        switch (tool) {
          case "Write", "Create" -> EditArguments.content(file, input);
          case "NotebookEdit" ->
              new NotebookEdit(
                      input.string("edit_mode"),
                      input.string("cell_id"),
                      input.string("cell_type"),
                      input.string("new_source"))
                  .of(file);
          default -> EditArguments.replacements(file, input);
        };
    return new ToolCall.EditFiles(edit, false);
  }
}
