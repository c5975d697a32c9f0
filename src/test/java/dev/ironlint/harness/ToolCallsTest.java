package dev.ironlint.harness;

import static dev.ironlint.json.Json.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.Edit;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.json.Json;
import dev.ironlint.os.RealPaths;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** How each agent's payloads become events. */
class ToolCallsTest extends InSandbox {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CLAUDE_CODE | {"hook_event_name":"PreToolUse","tool_name":"Read"}             | Before Harmless
          CLAUDE_CODE | {"tool_name":"PowerShell"}                                      | Before RunShell
          CLAUDE_CODE | {"tool_name":"Bash","tool_response":{}}                         | After RunShell
          CLAUDE_CODE | {"hook_event_name":"PostToolUseFailure","tool_name":"Bash"}     | After RunShell
          CLAUDE_CODE | {"tool_name":"mcp__files__write"}                               | Before Opaque
          CLAUDE_CODE | {"tool_name":"Write","tool_input":{}}                           | Before Opaque
          CLAUDE_CODE | {"hook_event_name":"SubagentStop"}                              | Stop
          CLAUDE_CODE | {"hook_event_name":"ConfigChange","file_path":"s.json"}         | SettingsChanged
          CLAUDE_CODE | {"hook_event_name":"ConfigChange","source":"skills"}            | Other
          CLAUDE_CODE | {"hook_event_name":"SessionStart"}                              | SessionStart
          CODEX       | {"hook_event_name":"PostToolUse","tool_name":"apply_patch"}     | After EditFiles
          CODEX       | {"hook_event_name":"PreToolUse","tool_name":"update_plan"}      | Before Harmless
          CODEX       | {"hook_event_name":"Stop"}                                      | Stop
          GEMINI      | {"hook_event_name":"AfterTool","tool_name":"run_shell_command"} | After RunShell
          GEMINI      | {"hook_event_name":"BeforeTool","tool_name":"save_memory"}      | Before Opaque
          GEMINI      | {"hook_event_name":"AfterAgent"}                                | Stop
          COPILOT     | {"toolName":"view"}                                             | Before Harmless
          COPILOT     | {"toolName":"bash","toolResult":{}}                             | After RunShell
          COPILOT     | {"toolName":"edit","error":"no match"}                          | After EditFiles
          COPILOT     | {"sessionId":"s","stopReason":"end_turn"}                       | Stop
          COPILOT     | {"sessionId":"s","source":"new"}                                | SessionStart
          PI          | {"tool":"powershell"}                                           | Before RunShell
          PI          | {"event":"after","tool":"fetch"}                                | After Opaque
          OPENCODE    | {"tool":"task"}                                                 | Before Harmless
          OPENCODE    | {"event":"stop"}                                                | Stop
          """)
  void aPayloadBecomesAMoment(Agent agent, String payload, String expected) {
    Moment moment = Hooks.moment(box, agent, Hooks.json(payload));

    String action =
        switch (moment) {
          case Moment.Before(ToolCall call) -> " " + call.action().getClass().getSimpleName();
          case Moment.After(ToolCall call) -> " " + call.action().getClass().getSimpleName();
          default -> "";
        };
    assertThat(moment.getClass().getSimpleName() + action).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CLAUDE_CODE | {"cwd":"sub","tool_name":"Bash","tool_input":{"command":"x"}}                          | false
          CLAUDE_CODE | {"cwd":"sub","tool_name":"Bash","tool_input":{"command":"x","run_in_background":true}} | true
          CLAUDE_CODE | {"cwd":"sub","tool_name":"Monitor","tool_input":{"command":"x"}}                       | true
          CLAUDE_CODE | {"cwd":"sub","tool_name":"Bash","tool_input":{"command":"x","timeout_ms":9}}           | true
          OPENCODE    | {"tool":"bash","args":{"command":"x","workdir":"sub"}}                                 | false
          COPILOT     | {"cwd":"sub","toolName":"bash","toolArgs":{"command":"x","mode":"async"}}              | true
          COPILOT     | {"cwd":"sub","toolName":"bash","toolArgs":"{\\"command\\":\\"x\\"}"}                   | false
          GEMINI      | {"hook_event_name":"BeforeTool","tool_name":"run_shell_command",\
                         "tool_input":{"command":"x","dir_path":"sub","is_background":true}}                   | true
          """)
  void aCommandComesWithItsDirectory(Agent agent, String payload, boolean background) {
    assertThat(Hooks.action(box, agent, Hooks.json(payload)))
        .isEqualTo(new ToolCall.RunShell("x", box.project.resolve("sub"), background));
  }

  @ParameterizedTest
  @CsvSource({
    "CLAUDE_CODE,false",
    "CODEX,false",
    "GEMINI,false",
    "PI,true",
    "OPENCODE,true",
    "COPILOT,true"
  })
  void theDiskMayBeStaleWhereCallsAreAnnouncedTogether(Agent agent, boolean stale) {
    Json payload = Recording.of(agent).getFirst().payloadIn(box);

    assertThat(((ToolCall.EditFiles) Hooks.action(box, agent, payload)).staleDisk())
        .isEqualTo(stale);
  }

  @Test
  void aPatchFromAHereDocumentEndsTheShellCallThatHeldIt() {
    Json payload =
        object("tool_name", "apply_patch", "tool_use_id", "inner", "parent_tool_use_id", "outer");

    ToolCall call = ((Moment.Before) Hooks.moment(box, Agent.CODEX, payload)).call();

    assertThat(call.id()).isEqualTo("outer");
    assertThat(((ToolCall.EditFiles) call.action()).staleDisk()).isTrue();
  }

  @Test
  void anUnknownToolListsThePathsInItsArguments() {
    Json input =
        object(
            "path",
            "a.js",
            "text",
            "b.js",
            "moves",
            List.of(object("to", "c.js"), "/d.js"),
            "source",
            "https://example.invalid/e.js",
            "file",
            "f\0.js");

    assertThat(
            Hooks.action(
                box, Agent.CLAUDE_CODE, object("tool_name", "mcp__x__y", "tool_input", input)))
        .isEqualTo(
            new ToolCall.Opaque(
                "mcp__x__y",
                List.of(
                    box.project.resolve("a.js"), box.project.resolve("c.js"), Path.of("/d.js"))));
  }

  @ParameterizedTest
  @EnumSource
  void aFileHasOneNameHoweverItIsReached(Agent agent) {
    Path real = box.write("real/a.txt", "one\n");
    box.sh("ln -s real link");

    assertThat(Hooks.edit(box, agent, Hooks.write(agent, "link/./a.txt", "x")).targets())
        .containsExactly(real);
  }

  @Test
  void aBackslashIsPartOfANameExceptOnWindows() {
    Edit edit =
        Hooks.edit(box, Agent.CLAUDE_CODE, Hooks.write(Agent.CLAUDE_CODE, "src\\cart.js", "x"));

    assertThat(RealPaths.relative(box.project, edit.targets().getFirst()))
        .isEqualTo("src\\cart.js");
  }

  @ParameterizedTest
  @EnumSource
  void whatIsNoPayloadIsAProblemThatNamesTheAgent(Agent agent) {
    assertThatThrownBy(() -> Hooks.moment(box, agent, Hooks.json("[1]")))
        .isInstanceOf(Problem.class)
        .hasMessageContaining(agent.title());
  }
}
