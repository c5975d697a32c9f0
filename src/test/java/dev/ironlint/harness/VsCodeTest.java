package dev.ironlint.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.HookFormat;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** VS Code's agent at Copilot CLI's hook, with payloads built from its documentation. */
class VsCodeTest extends InSandbox {
  @BeforeEach
  void project() {
    box.write("a.js", "one();\r\ntwo();\r\n");
    box.policy("checks: {no-debugger: {files: '*.js', forbid: debugger}}");
    box.commit();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          create_file | {"filePath": "b.js", "content": "debugger;"} | no-debugger
          replace_string_in_file | {"filePath": "a.js", "oldString": "one();\\ntwo", "newString": "debugger"} | no-debugger
          multi_replace_string_in_file | {"replacements": [{"filePath": "a.js", "oldString": "one", "newString": "debug"}, {"filePath": "a.js", "oldString": "();\\ntwo", "newString": "ger"}]} | no-debugger
          apply_patch | {"input": "*** Begin Patch\\n*** Add File: b.js\\n+debugger;\\n*** End Patch"} | no-debugger
          run_in_terminal | {"command": "git commit --no-verify"} | --no-verify
          run_in_terminal | {"command": "ironlint trust"} | a person
          """)
  void aBadCallIsRefused(String tool, String input, String reason) {
    Result result = hook("PreToolUse", tool, input);

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(reason);
  }

  @Test
  void whatLandsIsToldAndHeldInTheFormThatItReads() {
    String edit = "{\"filePath\": \"a.js\", \"code\": \"// ...existing code...\"}";
    assertThat(hook("PreToolUse", "insert_edit_into_file", edit).status()).isZero();
    box.write("a.js", "debugger;\n");

    Json told = hook("PostToolUse", "insert_edit_into_file", edit).json().get("hookSpecificOutput");
    Json held = hook("Stop", "", "{}").json().get("hookSpecificOutput");

    assertThat(told.string("additionalContext")).contains("no-debugger");
    assertThat(held.string("decision")).isEqualTo("block");
    assertThat(held.string("reason")).contains("no-debugger");
  }

  @ParameterizedTest
  @CsvSource({"edits, 2, 0", "others, 0, 2"})
  void ofTheTwoEntriesThatItStartsOnlyOneJudges(String entry, int editStatus, int commandStatus) {
    box.env.put(HookFormat.TOOLS_VARIABLE, entry);

    assertThat(
            hook("PreToolUse", "create_file", "{\"filePath\": \"b.js\", \"content\": \"debugger\"}")
                .status())
        .isEqualTo(editStatus);
    assertThat(hook("PreToolUse", "run_in_terminal", "{\"command\": \"ironlint trust\"}").status())
        .isEqualTo(commandStatus);
  }

  private Result hook(String event, String tool, String input) {
    Json payload =
        Json.object(
            "timestamp",
            "2026-01-01T00:00:00.000Z",
            "hook_event_name",
            event,
            "session_id",
            "s",
            "cwd",
            box.project,
            "tool_name",
            tool,
            "tool_use_id",
            "call",
            "tool_input",
            Hooks.json(input));
    return box.feed(JsonWriter.compact(payload), "hook", "copilot");
  }
}
