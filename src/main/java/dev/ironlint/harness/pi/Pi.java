package dev.ironlint.harness.pi;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.Edit;
import dev.ironlint.edit.AgentPaths;
import dev.ironlint.edit.Edits;
import dev.ironlint.edit.PiEdits;
import dev.ironlint.edit.Replacement;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.harness.EditArguments;
import dev.ironlint.harness.ForeignTools;
import dev.ironlint.harness.plugin.PluginHarness;
import dev.ironlint.json.Json;
import dev.ironlint.os.Environment;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** What IronLint's extension for pi forwards. All calls of a message come before any runs. */
public final class Pi extends PluginHarness {
  private static final Set<String> HARMLESS = Agent.PI.profile().tools().harmless();

  public Pi() {
    super(Agent.PI);
  }

  @Override
  protected ToolCall.Action action(
      String tool, Json arguments, Path directory, Environment environment) {
    return switch (tool) {
      case "bash", "powershell" ->
          new ToolCall.RunShell(arguments.string("command"), directory, false);
      case "write", "edit" -> {
        Path file = AgentPaths.resolve(directory, expanded(arguments.string("path"), environment));
        yield new ToolCall.EditFiles(
            tool.equals("edit") ? edit(file, arguments) : write(file, arguments), true);
      }
      default -> ForeignTools.action(tool, arguments, directory, HARMLESS);
    };
  }

  private static Edit write(Path file, Json arguments) {
    return arguments.get("content") instanceof Json.Str(String content)
        ? Edits.verbatim(file, content)
        : EditArguments.unreadable(file);
  }

  private static Edit edit(Path file, Json arguments) {
    if (arguments.has("refusal")) {
      return Edits.rejected(List.of(file), arguments.string("refusal"));
    }
    List<Json> edits = arguments.get("edits").items();
    return PiEdits.replace(
        file,
        (edits.isEmpty() ? List.of(arguments) : edits)
            .stream()
                .map(edit -> new Replacement(edit.string("oldText"), edit.string("newText"), false))
                .toList());
  }

  private static String expanded(String path, Environment environment) {
    if (path.equals("~") || path.startsWith("~/")) {
      return environment.home() + path.substring(1);
    }
    return path.startsWith("file://") ? AgentPaths.percentDecoded(path.substring(7)) : path;
  }
}
