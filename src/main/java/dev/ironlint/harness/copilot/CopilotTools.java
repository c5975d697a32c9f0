package dev.ironlint.harness.copilot;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.Edit;
import dev.ironlint.edit.AgentPaths;
import dev.ironlint.edit.CopilotEdits;
import dev.ironlint.edit.CopilotPatch;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.harness.EditArguments;
import dev.ironlint.harness.ForeignTools;
import dev.ironlint.harness.Payloads;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * What each of Copilot CLI's tools does to files, under its own name or Claude Code's. All calls of
 * a message come before any runs.
 */
final class CopilotTools {
  private static final Set<String> HARMLESS = Agent.COPILOT.profile().tools().harmless();

  private CopilotTools() {}

  static ToolCall call(String tool, Json given, Path directory) {
    Json arguments = unquoted(given);
    String name = tool.equals("str_replace_editor") ? arguments.string("command") : tool;
    ToolCall.Action action =
        switch (name) {
          case "bash", "powershell", "Bash" ->
              new ToolCall.RunShell(
                  arguments.string("command"),
                  directory,
                  arguments.string("mode").equals("async") || arguments.get("detach").isTrue());
          case "create", "edit", "str_replace", "insert", "apply_patch", "Write", "Edit" ->
              new ToolCall.EditFiles(edit(arguments, directory), true);
          default -> ForeignTools.action(name, arguments, directory, HARMLESS);
        };
    return new ToolCall("", action);
  }

  private static Edit edit(Json arguments, Path directory) {
    if (arguments.string("path").isEmpty()) {
      return CopilotPatch.parse(
          arguments.text().orElse(Payloads.firstOf(arguments, List.of("input", "patch"))),
          directory);
    }
    Path file = AgentPaths.resolve(directory, arguments.string("path"));
    if (arguments.get("file_text") instanceof Json.Str(String content)) {
      return CopilotEdits.create(file, content);
    }
    return arguments.get("old_str") instanceof Json.Str(String old)
        ? CopilotEdits.replace(file, old, arguments.string("new_str"))
        : EditArguments.unreadable(file);
  }

  /** GitHub's reference shows the arguments as JSON within a string. */
  private static Json unquoted(Json arguments) {
    try {
      return arguments instanceof Json.Str(String text) && text.startsWith("{")
          ? JsonReader.parsePayload(Bytes.of(text).stream())
          : arguments;
    } catch (JsonSyntaxException notJson) {
      return arguments;
    }
  }
}
