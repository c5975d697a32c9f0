package dev.ironlint.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.text.Resources;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What each real agent sent while a person worked in its terminal interface. The person pressed Esc
 * during a command, denied a call, typed while a command ran, and so on.
 */
class SessionsTest extends InSandbox {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CLAUDE_CODE | start      | SessionStart
          CLAUDE_CODE | interrupt  | Prompt Before
          CLAUDE_CODE | denial     | Prompt Before
          CLAUDE_CODE | queued     | Prompt Before Prompt After Stop
          CLAUDE_CODE | held       | Prompt Stop Stop
          CLAUDE_CODE | background | Prompt Before After Stop Other Stop
          CLAUDE_CODE | subagent   | Prompt Before After Stop Before After Stop Other Stop
          CLAUDE_CODE | compaction | Stop Stop Other
          CLAUDE_CODE | end        | SessionEnd
          CLAUDE_CODE | resume     | SessionStart Prompt Stop SessionEnd
          CODEX       | interrupt  | SessionStart Prompt Before
          CODEX       | denial     | Prompt Before
          CODEX       | queued     | Prompt Before After Prompt Stop
          CODEX       | held       | Prompt Stop Stop
          CODEX       | background | Prompt Before Stop
          CODEX       | end        | SessionEnd
          CODEX       | resume     | SessionStart Prompt Stop SessionEnd
          GEMINI      | start      | SessionStart
          GEMINI      | interrupt  | Prompt Before After
          GEMINI      | denial     | Prompt Before
          GEMINI      | queued     | Prompt Before After Stop Prompt Stop
          GEMINI      | held       | Prompt Stop Other Stop
          GEMINI      | end        | SessionEnd SessionEnd SessionEnd
          GEMINI      | resume     | SessionStart Prompt Stop SessionEnd SessionEnd SessionEnd
          COPILOT     | interrupt  | SessionStart Prompt Before
          COPILOT     | denial     | Prompt Before
          COPILOT     | held       | Prompt Stop Other Stop
          COPILOT     | background | Prompt Before After Stop Other Stop
          COPILOT     | subagent   | Prompt Before Other Before After Stop After Stop
          COPILOT     | end        | SessionEnd
          COPILOT     | resume     | SessionStart Prompt Stop SessionEnd
          QWEN        | start      | SessionStart
          QWEN        | interrupt  | Prompt Before After
          QWEN        | denial     | Prompt
          QWEN        | queued     | Prompt Before After Prompt Stop
          QWEN        | held       | Prompt Stop Other Stop
          QWEN        | background | Prompt Before After Other Stop Stop
          QWEN        | end        | SessionEnd
          QWEN        | resume     | SessionStart Prompt Stop SessionEnd
          PI          | start      | SessionStart
          PI          | interrupt  | Prompt Before After
          PI          | queued     | Prompt Before After Stop
          PI          | held       | Prompt Stop Stop
          PI          | resume     | SessionStart Prompt Stop SessionEnd
          OPENCODE    | interrupt  | SessionStart Prompt Before After
          OPENCODE    | denial     | Prompt Before After Stop
          OPENCODE    | queued     | Prompt Before After Stop
          OPENCODE    | held       | Prompt Stop Stop
          OPENCODE    | subagent   | Prompt Before Before After After Stop
          OPENCODE    | resume     | SessionStart Prompt Stop SessionEnd
          """)
  void eachStepBecomesItsMoments(Agent agent, String step, String moments) {
    assertThat(events(agent, step))
        .extracting(event -> event.moment().getClass().getSimpleName())
        .containsExactly(moments.split(" "));
  }

  @ParameterizedTest
  @EnumSource(names = {"CLAUDE_CODE", "CODEX"})
  void onlyAQueuedPromptHasTheTurnOfTheCallBeforeIt(Agent agent) {
    String interrupted = events(agent, "interrupt").getLast().turn();

    assertThat(interrupted).isNotEmpty().isNotEqualTo(events(agent, "denial").getFirst().turn());
    assertThat(events(agent, "queued"))
        .extracting(AgentEvent::turn)
        .containsOnly(events(agent, "queued").getFirst().turn());
  }

  @ParameterizedTest
  @EnumSource(names = {"CLAUDE_CODE", "QWEN"})
  void aStopNamesTheSubagentsThatGoOn(Agent agent) {
    List<AgentEvent> stops =
        events(agent, "subagent").stream()
            .filter(event -> event.moment() instanceof Moment.Stop)
            .toList();

    assertThat(stops)
        .extracting(AgentEvent::moment)
        .containsExactly(
            new Moment.Stop(Set.of(stops.get(1).subagent())), new Moment.Stop(), new Moment.Stop());
    assertThat(events(agent, "background"))
        .extracting(AgentEvent::moment)
        .filteredOn(Moment.Stop.class::isInstance)
        .containsOnly(new Moment.Stop());
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "VSCODE")
  void betweenTurnsNothingBlocksAndBothTextsArrive(Agent agent) {
    for (Json payload : payloads(agent, "resume")) {
      Moment moment = Hooks.moment(box, agent, payload);
      if (moment.isBetweenTurns()) {
        Reply reply = Hooks.reply(box, agent, payload, new Decision.Refuse("<R>", "<P>"));

        assertThat(reply.status()).isZero();
        assertThat(reply.stdout()).contains("<P>").doesNotContain("block", "deny");
        assertThat(reply.stdout().contains("<R>"))
            .isEqualTo(!(moment instanceof Moment.SessionEnd));
      }
    }
  }

  @Test
  void aCommandThatCopilotMovesToTheBackgroundOutlivesItsCall() {
    var end = (Moment.After) events(Agent.COPILOT, "queued").get(2).moment();

    assertThat(((ToolCall.RunShell) end.call().action()).background()).isTrue();
  }

  private List<AgentEvent> events(Agent agent, String step) {
    return payloads(agent, step).stream()
        .map(payload -> Harnesses.of(agent, false).read(payload, box.invocation()))
        .toList();
  }

  /** Where the agent sent a held stop's reason back, the reason is the one that it gets today. */
  private List<Json> payloads(Agent agent, String step) {
    Reply held =
        Harnesses.of(agent, false)
            .reply(
                new Json.Null(),
                new Moment.Stop(),
                new Decision.Refuse("Fix it.", ""),
                box.invocation());
    String reason =
        held.stdout().isEmpty() ? held.stderr() : Hooks.json(held.stdout()).string("reason");
    return Resources.read("recordings/sessions/" + agent.id() + ".jsonl")
        .replace("$PROJECT", box.project.toString())
        .replace("\"$REASON\"", JsonWriter.compact(Json.of(reason)))
        .lines()
        .map(Hooks::json)
        .filter(line -> line.string("step").equals(step))
        .map(line -> line.get("payload"))
        .toList();
  }
}
