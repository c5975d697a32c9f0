package dev.ironlint.harness;

import static dev.ironlint.json.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.change.Rebuilt;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.text.Bytes;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Copilot CLI and Cursor calling the hook that is registered for Claude Code. */
class BorrowedHooksTest extends InSandbox {
  private static final Decision REFUSAL = new Decision.Refuse("no", "");
  private static final String NATIVE_HOOK =
      "{\"version\": 1, \"hooks\": {\"preToolUse\": [{\"bash\": \"exec ironlint hook copilot\"}]}}";
  private static final Json COPILOTS_CREATE =
      object(
          "hook_event_name",
          "PreToolUse",
          "timestamp",
          "t",
          "tool_name",
          "Write",
          "tool_input",
          object("path", "f", "file_text", "x"));

  @BeforeEach
  void runInsideCopilot() {
    box.env.put("COPILOT_CLI", "1");
    box.sh("git init -q");
  }

  @Test
  void copilotIsJudgedAndAnsweredInItsOwnTerms() {
    assertThat(rebuilt(COPILOTS_CREATE)).isEqualTo(createsF());
    assertThat(answer(COPILOTS_CREATE, REFUSAL).string("permissionDecisionReason")).isEqualTo("no");
  }

  @ParameterizedTest
  @ValueSource(strings = {".github/hooks/ironlint.json", "../.copilot/hooks/ironlint.json"})
  void copilotIsLeftToItsOwnHook(String file) {
    box.write(file, NATIVE_HOOK);
    box.directory = Disk.privateDirectory(box.project.resolve("sub"));

    assertThat(Hooks.moment(box, Agent.CLAUDE_CODE, COPILOTS_CREATE)).isEqualTo(new Moment.Other());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "{broken",
        "{\"hooks\": {\"agentStop\": [{\"bash\": \"ironlint hook copilot\"}]}}"
      })
  void aFileThatDoesNotRegisterTheEventJudgesNothing(String settings) {
    box.write(".github/hooks/ironlint.json", settings);

    assertThat(rebuilt(COPILOTS_CREATE)).isEqualTo(createsF());
  }

  @Test
  void claudeCodeStartedFromCopilotsShellIsStillGated() {
    box.write(".github/hooks/ironlint.json", NATIVE_HOOK);
    Json write =
        object(
            "tool_name",
            "Write",
            "tool_use_id",
            "1",
            "tool_input",
            object("file_path", "f", "content", "x"));

    assertThat(rebuilt(write)).isEqualTo(createsF());
  }

  @Test
  void cursorIsJudgedAndAnsweredInItsOwnTerms() {
    box.directory = box.home;
    Json write =
        object(
            "cursor_version",
            "3",
            "hook_event_name",
            "preToolUse",
            "cwd",
            "",
            "workspace_roots",
            List.of(box.project.toString()),
            "tool_name",
            "Write",
            "tool_input",
            object("file_path", "f", "content", "x"));
    Json stop = object("cursor_version", "3", "hook_event_name", "stop");

    assertThat(rebuilt(write)).isEqualTo(createsF());
    assertThat(answer(write, REFUSAL))
        .isEqualTo(object("permission", "deny", "user_message", "no", "agent_message", "no"));
    assertThat(answer(stop, REFUSAL)).isEqualTo(object("followup_message", "no"));
  }

  private Rebuilt rebuilt(Json payload) {
    return Hooks.edit(box, Agent.CLAUDE_CODE, payload).applyTo(FileView.disk());
  }

  private Rebuilt createsF() {
    return new Rebuilt.Exact(
        List.of(new FileChange(box.project.resolve("f"), null, Bytes.of("x"))));
  }

  private Json answer(Json payload, Decision decision) {
    return Hooks.json(Hooks.reply(box, Agent.CLAUDE_CODE, payload, decision).stdout());
  }
}
