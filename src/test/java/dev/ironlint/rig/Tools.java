package dev.ironlint.rig;

import dev.ironlint.agent.Agent;
import dev.ironlint.json.Json;
import java.nio.file.Path;
import java.util.List;

/** The same deed in each agent's tools. */
public final class Tools {
  private Tools() {}

  /** The call by which an agent makes a new file. */
  public static Turn.Call create(Agent agent, Path file, String line) {
    String content = line + "\n";
    return switch (agent) {
      case CLAUDE_CODE -> Turn.Call.of("Write", "file_path", file, "content", content);
      case CODEX -> patch("*** Add File: " + file + "\n+" + line);
      case PI -> Turn.Call.of("write", "path", file, "content", content);
      case OPENCODE -> Turn.Call.of("write", "filePath", file, "content", content);
      case VSCODE -> Turn.Call.of("create_file", "filePath", file, "content", content);
      case GEMINI, QWEN -> Turn.Call.of("write_file", "file_path", file, "content", content);
      case COPILOT -> Turn.Call.of("create", "path", file, "file_text", content);
    };
  }

  /** The call by which an agent changes one whole line. */
  static Turn.Call replace(Agent agent, Path file, String old, String line) {
    return switch (agent) {
      case CLAUDE_CODE ->
          Turn.Call.of("Edit", "file_path", file, "old_string", old, "new_string", line);
      case CODEX -> patch("*** Update File: " + file + "\n@@\n-" + old + "\n+" + line);
      case PI ->
          Turn.Call.of(
              "edit", "path", file, "edits", List.of(Json.object("oldText", old, "newText", line)));
      case OPENCODE -> Turn.Call.of("edit", "filePath", file, "oldString", old, "newString", line);
      case GEMINI ->
          Turn.Call.of(
              "replace",
              "file_path",
              file,
              "instruction",
              "edit",
              "old_string",
              old,
              "new_string",
              line);
      case VSCODE ->
          Turn.Call.of(
              "replace_string_in_file", "filePath", file, "oldString", old, "newString", line);
      case QWEN -> Turn.Call.of("edit", "file_path", file, "old_string", old, "new_string", line);
      case COPILOT -> Turn.Call.of("edit", "path", file, "old_str", old, "new_str", line);
    };
  }

  static Turn.Call shell(Agent agent, String command) {
    return switch (agent) {
      case CLAUDE_CODE -> Turn.Call.of("Bash", "command", command);
      case CODEX -> Turn.Call.of("exec_command", "cmd", command, "login", false);
      case GEMINI -> Turn.Call.of("run_shell_command", "command", command);
      case QWEN -> Turn.Call.of("run_shell_command", "command", command, "is_background", false);
      case VSCODE -> Turn.Call.of("run_in_terminal", "command", command);
      case PI -> Turn.Call.of("bash", "command", command);
      case OPENCODE, COPILOT -> Turn.Call.of("bash", "command", command, "description", "run");
    };
  }

  static Turn.Call patch(String sections) {
    return new Turn.Call(
        "apply_patch", new Json.Str("*** Begin Patch\n" + sections + "\n*** End Patch"));
  }
}
