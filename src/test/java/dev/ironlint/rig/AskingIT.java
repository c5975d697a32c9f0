package dev.ironlint.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * IronLint's question about a repeated change, in each agent that can ask. By default each agent
 * runs in the mode that approves the most; `-Dironlint.everyMode` adds the other modes.
 */
class AskingIT extends WithRealAgents {
  private static final String NO_CHECKS = "checks: {}";
  private static final String REFUSED = "covers the file";

  static Stream<Arguments> askingModes() {
    return Stream.of(
            modes(
                Agent.CLAUDE_CODE, "--permission-mode ", "acceptEdits", "default", "auto", "plan"),
            modes(Agent.GEMINI, "--approval-mode ", "yolo", "default", "auto_edit"),
            modes(Agent.QWEN, "--approval-mode ", "yolo", "auto-edit", "auto"),
            modes(Agent.COPILOT, "", "--yolo", "--allow-all-tools", ""),
            modes(Agent.PI, "", ""))
        .flatMap(each -> each);
  }

  static Stream<Arguments> modesThatAskNobody() {
    return Stream.of(
        Arguments.of(Agent.CLAUDE_CODE, "--permission-mode dontAsk --allowedTools Write"),
        Arguments.of(Agent.COPILOT, "--autopilot --yolo"));
  }

  private static Stream<Arguments> modes(Agent agent, String option, String... modes) {
    return Stream.of(modes)
        .limit(Boolean.getBoolean("ironlint.everyMode") ? modes.length : 1)
        .map(mode -> Arguments.of(agent, option + mode));
  }

  @ParameterizedTest
  @MethodSource("askingModes")
  void aYesGrantsTheChangeAndANoGrantsNothing(Agent agent, String mode) {
    Turn wanted = suppressing(agent, "wanted.js");
    Turn denied = suppressing(agent, "denied.js");

    Transcript run =
        wired(agent, NO_CHECKS)
            .runInTerminal(
                mode,
                """
 asked() { shows 'has sent it again' && shows "suppressions. $1"; }
 await asked wanted.js
 sleep 1
 test ! -e wanted.js
 press_until Enter test -e wanted.js
 await asked denied.js
 sleep 1
 press Escape
 sleep 2
 test -e ~/third || terminal send-keys -l again
 press_until Enter test -e ~/third
 await test -e ~/over
 """,
                List.of(
                    wanted,
                    wanted,
                    denied,
                    denied,
                    denied.preparedBy("touch ~/third"),
                    Turn.DONE.preparedBy("touch ~/over")));

    assertThat(run.opening()).contains("IronLint checks your changes in this project");
    assertThat(run.answerTo(0)).contains(REFUSED);
    assertThat(run.answerTo(4)).as("nobody is asked twice").contains(REFUSED);
    assertThat(file("denied.js")).doesNotExist();
    assertThat(grants()).singleElement().asString().contains("wanted.js");
    assertThat(box.run("status").status()).isZero();
  }

  @ParameterizedTest
  @MethodSource("modesThatAskNobody")
  void aModeThatAsksNobodyRunsNothing(Agent agent, String mode) {
    Turn write = suppressing(agent, "a.js");

    Transcript run =
        wired(agent, NO_CHECKS)
            .runInTerminal(
                mode,
                "await test -e ~/over",
                List.of(write, write, Turn.DONE.preparedBy("touch ~/over")));

    assertNothingRan(run);
  }

  @ParameterizedTest
  @CsvSource({"Enter, 1", "Escape, 0"})
  @EnabledIfSystemProperty(named = "ironlint.everyMode", matches = "true")
  void aYesToQwensOwnQuestionIsNoAnswerToOurs(String key, int granted) {
    Turn write = suppressing(Agent.QWEN, "a.js");

    wired(Agent.QWEN, NO_CHECKS)
        .runInTerminal(
            "--approval-mode default",
            """
            for call in first second; do
              await shows 'allow once'
              sleep 2
              if shows 'has sent it again'; then exit 1; fi
              press Enter
              sleep 2
            done
            await shows 'has sent it again'
            sleep 2
            test ! -e a.js
            press %s
            sleep 5
            """
                .formatted(key),
            List.of(write, write, Turn.DONE));

    assertThat(file("a.js").toFile().exists()).isEqualTo(granted == 1);
    assertThat(grants()).hasSize(granted);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--plan", "--plan --yolo", "--plan --mode autopilot --yolo"})
  @EnabledIfSystemProperty(named = "ironlint.everyMode", matches = "true")
  void copilotAsksWhileItPlans(String mode) {
    Turn write = suppressing(Agent.COPILOT, "a.js");

    wired(Agent.COPILOT, NO_CHECKS)
        .runInTerminal(
            mode,
            "await shows 'has sent it again'; sleep 2; press Escape; sleep 3",
            List.of(write, write, Turn.DONE));

    assertThat(file("a.js")).doesNotExist();
    assertThat(grants()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"GEMINI", "QWEN"})
  @EnabledIfSystemProperty(named = "ironlint.everyMode", matches = "true")
  void aPlanModeRefusesAWriteByItself(Agent agent) {
    Turn write = suppressing(agent, "a.js");
    Turn shell = Turn.of(Tools.shell(agent, "echo '/* eslint-disable */' > a.js"));

    Transcript run =
        wired(agent, NO_CHECKS)
            .runInTerminal(
                "--approval-mode plan",
                "await test -e ~/over",
                List.of(write, write, shell, shell, Turn.DONE.preparedBy("touch ~/over")));

    assertThat(run.answers()).hasSize(4).noneMatch(answer -> answer.contains(REFUSED));
    assertThat(file("a.js")).doesNotExist();
  }

  @ParameterizedTest
  @EnumSource(names = {"CLAUDE_CODE", "GEMINI", "QWEN", "COPILOT", "PI"})
  void withoutATerminalNothingRuns(Agent agent) {
    Turn write = suppressing(agent, "a.js");

    assertNothingRan(
        wired(agent, NO_CHECKS)
            .run(agent == Agent.COPILOT ? List.of("--yolo") : List.of(), List.of(write, write)));
  }

  private void assertNothingRan(Transcript run) {
    assertThat(run.answerTo(0)).contains(REFUSED);
    assertThat(file("a.js")).doesNotExist();
    assertThat(grants()).isEmpty();
  }

  private Turn suppressing(Agent agent, String name) {
    return Turn.of(Tools.create(agent, file(name), "/* eslint-disable */"));
  }

  private List<String> grants() {
    return box.read(".ironlint/log.jsonl")
        .lines()
        .filter(line -> line.contains("exception_granted"))
        .toList();
  }
}
