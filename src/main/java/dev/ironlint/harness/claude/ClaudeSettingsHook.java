package dev.ironlint.harness.claude;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.git.Repository;
import dev.ironlint.harness.Harness;
import dev.ironlint.harness.Reply;
import dev.ironlint.harness.copilot.Copilot;
import dev.ironlint.harness.cursor.Cursor;
import dev.ironlint.harness.vscode.VsCode;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A hook in Claude Code's settings. Copilot CLI, VS Code and Cursor run those too, with their own
 * payloads.
 */
public record ClaudeSettingsHook(boolean builtInPolicy) implements Harness {
  @Override
  public AgentEvent read(Json payload, Invocation invocation) {
    Harness caller = caller(payload, invocation);
    AgentEvent event = caller.read(payload, invocation);
    return event.agent().hookOwner() == Agent.COPILOT
            && isJudgedNatively(payload, event.directory(), invocation)
        ? new AgentEvent(
            event.agent(), event.session(), event.subagent(), event.directory(), new Moment.Other())
        : event;
  }

  @Override
  public Reply word(Json payload, Moment moment, Decision decision, Invocation invocation) {
    return caller(payload, invocation).word(payload, moment, decision, invocation);
  }

  /**
   * The environment alone does not tell, since each of them can be started from another's shell.
   */
  private Harness caller(Json payload, Invocation invocation) {
    if (payload.has("cursor_version")) {
      return new Cursor();
    }
    if (payload.has("timestamp")
        && !payload.has("permission_mode")
        && VsCode.couldHaveSent(payload, invocation)) {
      return new VsCode();
    }
    Json input = payload.get("tool_input");
    boolean copilotsArguments =
        input instanceof Json.Str || input.has("file_text") || input.has("old_str");
    boolean copilotsEnvelope =
        payload.has("timestamp") && invocation.environment().get("COPILOT_CLI").isPresent();
    boolean claudesEnvelope = payload.has("tool_use_id") || payload.has("permission_mode");
    return (copilotsArguments || copilotsEnvelope) && !claudesEnvelope
        ? new Copilot()
        : new ClaudeCode(builtInPolicy);
  }

  /**
   * Whether IronLint's own Copilot hook gets this call too. Copilot loads a repository's hooks of
   * both kinds or of neither. That hook does not stand in for one with a policy of its own.
   */
  private boolean isJudgedNatively(Json payload, Path directory, Invocation invocation) {
    if (builtInPolicy) {
      return false;
    }
    Path root = Repository.topAround(directory);
    return Stream.of(
            Agent.COPILOT.projectHookFile(root),
            Agent.COPILOT.userHookFile(invocation.environment()))
        .map(file -> JsonReader.settingsOrEmpty(Disk.read(file)))
        .filter(settings -> !settings.get("disableAllHooks").isTrue())
        .flatMap(settings -> settings.get("hooks").get(Copilot.event(payload)).items().stream())
        .anyMatch(entry -> entry.string("bash").contains("hook copilot"));
  }
}
