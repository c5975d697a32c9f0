package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shell route from refusal to release, in each agent's own payloads. */
class EveryAgentTest extends InProject {
  private static final String BEFORE = "before";
  private static final String AFTER = "after";
  private static final String STOP = "stop";

  @ParameterizedTest
  @CsvSource({
    "claude-code, one", "codex, one", "gemini, one", "copilot, one", "pi, one", "opencode, one",
    "claude-code, ''", "codex, ''", "gemini, ''", "copilot, ''", "pi, ''", "opencode, ''"
  })
  void isRefusedWritesByShellIsToldIsHeldFixesItAndStops(String agent, String session) {
    assertThat(send(agent, session, BEFORE, "echo 'debugger;' > src/a.js"))
        .contains("refused", "no-debugger");
    assertThat(shell(agent, session, "sed -i '1i debugger;' src/a.js"))
        .contains("has landed", "src/a.js");
    assertThat(send(agent, session, STOP, "")).contains("cannot end yet", "src/a.js");
    assertThat(shell(agent, session, "sed -i 1d src/a.js")).isBlank();
    assertThat(send(agent, session, STOP, "")).isBlank();
  }

  private String shell(String agent, String session, String command) {
    assertThat(send(agent, session, BEFORE, command)).isBlank();
    box.sh(command);
    return send(agent, session, AFTER, command);
  }

  private String send(String agent, String session, String moment, String command) {
    int index = List.of(BEFORE, AFTER, STOP).indexOf(moment);
    Json input = Json.object("command", command);
    Json payload =
        switch (agent) {
          case "claude-code", "codex" ->
              Json.object(
                  "session_id",
                  session,
                  "cwd",
                  box.project,
                  "hook_event_name",
                  List.of("PreToolUse", "PostToolUse", "Stop").get(index),
                  "tool_name",
                  "Bash",
                  "tool_input",
                  input);
          case "gemini" ->
              Json.object(
                  "session_id",
                  session,
                  "cwd",
                  box.project,
                  "hook_event_name",
                  List.of("BeforeTool", "AfterTool", "AfterAgent").get(index),
                  "tool_name",
                  "run_shell_command",
                  "tool_input",
                  input);
          case "copilot" ->
              List.of(
                      Json.object(
                          "sessionId",
                          session,
                          "cwd",
                          box.project,
                          "toolName",
                          "bash",
                          "toolArgs",
                          input),
                      Json.object(
                          "sessionId",
                          session,
                          "cwd",
                          box.project,
                          "toolName",
                          "bash",
                          "toolArgs",
                          input,
                          "toolResult",
                          Json.object("resultType", "success")),
                      Json.object(
                          "sessionId",
                          session,
                          "cwd",
                          box.project,
                          "stopReason",
                          "end_turn",
                          "stop_hook_active",
                          false))
                  .get(index);
          default ->
              Json.object(
                  "session",
                  session,
                  "cwd",
                  box.project,
                  "event",
                  moment,
                  "tool",
                  "bash",
                  "args",
                  input);
        };
    return box.feed(JsonWriter.compact(payload), "hook", agent).all();
  }
}
