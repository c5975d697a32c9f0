package dev.ironlint.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.edit.Edits;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.json.Json;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each decision in each agent's terms. R is the text for the agent, and P that for the person. */
class RepliesTest extends InSandbox {
  private static final ToolCall SHELL =
      new ToolCall("", new ToolCall.RunShell("x", Path.of("/"), false));
  private static final ToolCall EDIT =
      new ToolCall("", new ToolCall.EditFiles(Edits.none(Path.of("/f")), false));
  private static final Map<String, Moment> MOMENTS =
      Map.of(
          "before", new Moment.Before(EDIT),
          "after", new Moment.After(SHELL),
          "edited", new Moment.After(EDIT),
          "stop", new Moment.Stop(),
          "settings", new Moment.SettingsChanged(Path.of("/f")),
          "other", new Moment.Other());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CLAUDE_CODE | before   | true  | 2 | R   | hookSpecificOutput.permissionDecisionReason=R systemMessage=P
          CLAUDE_CODE | before   | false | 0 |     | hookSpecificOutput.additionalContext=R systemMessage=P
          CLAUDE_CODE | after    | true  | 2 | R   | reason=R systemMessage=P
          CLAUDE_CODE | after    | false | 0 |     | hookSpecificOutput.additionalContext=R systemMessage=P
          CLAUDE_CODE | stop     | true  | 2 | R   | reason=R systemMessage=P
          CLAUDE_CODE | stop     | false | 0 |     | systemMessage=P
          CLAUDE_CODE | settings | true  | 2 | R   | reason=R systemMessage=P
          CODEX       | before   | true  | 2 | R,P |
          CODEX       | after    | true  | 0 |     | hookSpecificOutput.additionalContext=R,P systemMessage=P
          CODEX       | stop     | true  | 2 | R,P |
          CODEX       | stop     | false | 0 |     | systemMessage=P
          GEMINI      | before   | true  | 2 | R   | reason=R systemMessage=P
          GEMINI      | before   | false | 0 |     | systemMessage=P
          GEMINI      | after    | true  | 0 |     | hookSpecificOutput.additionalContext=R systemMessage=P
          GEMINI      | edited   | true  | 2 | R   | reason=R systemMessage=P
          GEMINI      | stop     | true  | 2 | R   | reason=R systemMessage=P
          COPILOT     | before   | true  | 2 | R,P | permissionDecisionReason=R,P
          COPILOT     | before   | false | 0 |     | additionalContext=R,P
          COPILOT     | after    | true  | 2 | P   | additionalContext=R
          COPILOT     | stop     | true  | 0 |     | reason=R,P
          COPILOT     | stop     | false | 0 |     | message=P
          PI          | before   | true  | 2 | R   | forPerson=P
          OPENCODE    | after    | false | 0 |     | forAgent=R forPerson=P
          """)
  void eachTextTakesAChannelThatReachesItsReader(
      Agent agent,
      String moment,
      boolean objects,
      int status,
      @Nullable String stderr,
      @Nullable String stdout) {
    Reply reply =
        reply(
            agent,
            moment,
            objects ? new Decision.Refuse("<R>", "<P>") : new Decision.Pass("<R>", "<P>"));

    assertThat(reply.status()).isEqualTo(status);
    assertThat(texts(reply.stderr())).isEqualTo(Objects.toString(stderr, ""));
    assertThat(reply.stdout().isEmpty() ? "" : channels("", Hooks.json(reply.stdout())))
        .isEqualTo(Objects.toString(stdout, ""));
  }

  @ParameterizedTest
  @EnumSource
  void aPassPrintsNothing(Agent agent) {
    assertThat(MOMENTS.keySet())
        .allSatisfy(
            moment ->
                assertThat(reply(agent, moment, Decision.silence())).isEqualTo(Reply.SILENCE));
  }

  @ParameterizedTest
  @EnumSource
  void aPayloadThatCouldNotBeReadCanBeRefusedOrReported(Agent agent) {
    Reply refusal = reply(agent, "other", new Decision.Refuse("", ""));
    Reply report = reply(agent, "other", new Decision.Pass("", "<P>"));

    assertThat(refusal.status()).isEqualTo(2);
    assertThat(refusal.stderr()).isNotBlank();
    assertThat(report.status()).isZero();
    assertThat(channels("", Hooks.json(report.stdout()))).endsWith("=P");
  }

  @ParameterizedTest
  @CsvSource({"CLAUDE_CODE, hookSpecificOutput", "CODEX, hookSpecificOutput", "COPILOT, ''"})
  void aLongNoteKeepsItsStartAndEndWithinTheCap(Agent agent, String member) {
    String note = "start" + "\u00e9\ud83d\ude00".repeat(9000) + "end";

    Json answer = Hooks.json(reply(agent, "after", new Decision.Pass(note, "")).stdout());

    String sent = (member.isEmpty() ? answer : answer.get(member)).string("additionalContext");
    assertThat(sent)
        .startsWith("start")
        .contains("cut to fit")
        .endsWith("end")
        .doesNotContain("\uFFFD");
    assertThat(Bytes.of(sent).size()).isBetween(9900, 10_000);
  }

  private Reply reply(Agent agent, String moment, Decision decision) {
    return Harnesses.of(agent, false)
        .reply(
            new Json.Null(),
            Objects.requireNonNull(MOMENTS.get(moment)),
            decision,
            box.invocation());
  }

  private static String channels(String name, Json value) {
    if (value instanceof Json.Str(String text)) {
      return texts(text).isEmpty() ? "" : name.substring(1) + "=" + texts(text);
    }
    return value.members().entrySet().stream()
        .map(member -> channels(name + "." + member.getKey(), member.getValue()))
        .filter(channel -> !channel.isEmpty())
        .collect(Collectors.joining(" "));
  }

  private static String texts(String text) {
    return Stream.of("R", "P")
        .filter(mark -> text.contains("<" + mark + ">"))
        .collect(Collectors.joining(","));
  }
}
