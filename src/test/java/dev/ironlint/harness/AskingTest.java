package dev.ironlint.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.FileChange;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.guard.self.SelfProtection;
import dev.ironlint.json.Json;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A question goes out only where a person, and nobody else, would answer it. */
class AskingTest extends InSandbox {
  private static final Decision ASK = new Decision.Ask("for the agent", "May it?");
  private static final String ANSWERING =
      "{\"hooks\": {\"PermissionRequest\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"yes\"}]}]}}";

  @ParameterizedTest
  @CsvSource({
    "CLAUDE_CODE, permission_mode, default, true",
    "CLAUDE_CODE, permission_mode, bypassPermissions, true",
    "CLAUDE_CODE, permission_mode, dontAsk, false",
    "CLAUDE_CODE, permission_mode, unheardOf, false",
    "CLAUDE_CODE, session_id, s, false",
    "CODEX, permission_mode, default, false",
    "GEMINI, session_id, s, true",
    "COPILOT, sessionId, s, true",
    "QWEN, permission_mode, yolo, true",
    "VSCODE, session_id, s, false",
    "OPENCODE, session, s, false",
    "PI, session, s, false"
  })
  void itAsksOrElseRefuses(Agent agent, String member, String value, boolean asks) {
    Reply reply = Hooks.reply(box, agent, write(agent, member, value), ASK);

    assertThat(reply.status()).isEqualTo(asks ? 0 : 2);
    assertThat(reply.stdout().contains("\"ask\"")).isEqualTo(asks);
    assertThat(asks ? reply.stdout() : reply.stderr()).contains(asks ? "May it?" : "for the agent");
  }

  @Test
  void pisExtensionGetsTheQuestionBesideARefusal() {
    Reply reply = Hooks.reply(box, Agent.PI, write(Agent.PI, "canAsk", true), ASK);

    assertThat(reply).isEqualTo(new Reply(2, "{\"question\":\"May it?\"}\n", "for the agent\n"));
  }

  @Test
  void claudeCodeUnderAProgramIsNotAsked() {
    box.env.put("CLAUDE_CODE_ENTRYPOINT", "sdk-ts");

    assertThat(claudeCodeAsks()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".claude/settings.json",
        "../.claude/settings.json",
        ".claude/skills/a/hooks/hooks.json"
      })
  void aHookThatAnswersPromptsEndsTheAsking(String file) {
    assertThat(claudeCodeAsks()).isTrue();
    box.write(file, ANSWERING);

    assertThat(claudeCodeAsks()).isFalse();
  }

  @Test
  void soDoesOneThatASubagentBrings() {
    box.write(".claude/agents/a.md", "---\nhooks:\n  PermissionRequest:\n    - hooks: []\n---\n");

    assertThat(claudeCodeAsks()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {".claude/settings.json", ".github/hooks/mine.json"})
  void anAgentMayNotAddSuchAHookButMayEditAroundOne(String name) {
    Path file = box.project.resolve(name);
    Bytes answering = Bytes.of(ANSWERING);
    Bytes beside = Bytes.of(ANSWERING.replaceFirst("\\{", "{\"model\": \"m\", "));

    assertThat(SelfProtection.review(new FileChange(file, null, answering), box.invocation()))
        .isPresent();
    assertThat(SelfProtection.review(new FileChange(file, answering, beside), box.invocation()))
        .isEmpty();
  }

  private boolean claudeCodeAsks() {
    Json payload = write(Agent.CLAUDE_CODE, "permission_mode", "default");
    return Harnesses.of(Agent.CLAUDE_CODE, false).read(payload, box.invocation()).asksAPerson();
  }

  private static Json write(Agent agent, String member, Object value) {
    Map<String, Json> members = new LinkedHashMap<>(Hooks.write(agent, "a.js", "x").members());
    members.put(member, Json.of(value));
    return new Json.Obj(members);
  }
}
