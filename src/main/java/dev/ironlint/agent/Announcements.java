package dev.ironlint.agent;

import dev.ironlint.json.Json;
import java.nio.file.Path;

/** The payload by which each agent would announce a new file, for `doctor` to try its hook. */
public final class Announcements {
  private Announcements() {}

  public static Json of(Agent agent, String session, Path directory, Path file, String content) {
    String tool = agent.profile().tools().edits().getFirst();
    String event = agent.profile().events().get(HookEvent.BEFORE_CALL);
    Json arguments =
        switch (agent) {
          case CLAUDE_CODE, GEMINI, QWEN -> Json.object("file_path", file, "content", content);
          case OPENCODE, VSCODE -> Json.object("filePath", file, "content", content);
          case PI -> Json.object("path", file, "content", content);
          case COPILOT -> Json.object("path", file, "file_text", content);
          case CODEX ->
              Json.object(
                  "command",
                  "*** Begin Patch\n*** Add File: " + file + "\n+" + content + "*** End Patch");
        };
    return switch (agent) {
      case PI, OPENCODE ->
          Json.object(
              "event", event, "session", session, "cwd", directory, "tool", tool, "args",
              arguments);
      case COPILOT ->
          Json.object(
              "sessionId", session, "cwd", directory, "toolName", tool, "toolArgs", arguments);
      case CLAUDE_CODE, CODEX, GEMINI, QWEN, VSCODE ->
          Json.object(
              "session_id",
              session,
              "cwd",
              directory,
              "hook_event_name",
              agent == Agent.VSCODE ? "PreToolUse" : event,
              "tool_name",
              tool,
              "tool_input",
              arguments);
    };
  }
}
