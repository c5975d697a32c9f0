package dev.ironlint.harness.opencode;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.Edit;
import dev.ironlint.edit.AgentPaths;
import dev.ironlint.edit.Edits;
import dev.ironlint.edit.OpenCodeEdits;
import dev.ironlint.edit.OpenCodePatch;
import dev.ironlint.edit.Replacement;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.harness.ForeignTools;
import dev.ironlint.harness.plugin.PluginHarness;
import dev.ironlint.json.Json;
import dev.ironlint.os.Environment;
import dev.ironlint.os.RealPaths;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** What IronLint's plugin for OpenCode forwards. The calls of a message run side by side. */
public final class OpenCode extends PluginHarness {
  private static final Set<String> HARMLESS = Agent.OPENCODE.profile().tools().harmless();

  public OpenCode() {
    super(Agent.OPENCODE);
  }

  @Override
  protected ToolCall.Action action(
      String tool, Json arguments, Path directory, Environment environment) {
    return switch (tool) {
      case "bash" ->
          new ToolCall.RunShell(
              arguments.string("command"),
              AgentPaths.resolve(directory, arguments.string("workdir")),
              false);
      case "apply_patch" ->
          new ToolCall.EditFiles(
              OpenCodePatch.parse(arguments.string("patchText"), directory), true);
      case "write", "edit" -> new ToolCall.EditFiles(edit(tool, arguments, directory), true);
      default -> ForeignTools.action(tool, arguments, directory, HARMLESS);
    };
  }

  /** OpenCode validates the arguments only after the plugin has seen them. */
  private static Edit edit(String tool, Json arguments, Path directory) {
    String name = arguments.string("filePath");
    if (name.isEmpty()) {
      return Edits.rejected(List.of(), "the call names no file");
    }
    // Only a relative path has its dot segments removed as text.
    Path file =
        name.startsWith("/")
            ? RealPaths.resolve(directory, name)
            : AgentPaths.resolve(directory, name);
    if (tool.equals("write") && arguments.get("content") instanceof Json.Str(String content)) {
      return OpenCodeEdits.write(file, content);
    }
    Json all = arguments.get("replaceAll");
    if (tool.equals("edit")
        && arguments.get("oldString") instanceof Json.Str(String old)
        && arguments.get("newString") instanceof Json.Str(String text)
        && (all instanceof Json.Bool || all instanceof Json.Null)) {
      return OpenCodeEdits.replace(file, new Replacement(old, text, all.isTrue()));
    }
    return Edits.rejected(List.of(file), "an argument is missing or of the wrong type");
  }
}
