package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Turns that the person breaks off, and what others write between the agent's calls. */
class InterruptTest extends InProject {
  private static final String BAD = "sed -i '1i debugger;' src/a.js";

  @BeforeEach
  void forbid() {
    box.policy(NO_NEW_DEBUGGER);
    box.write(".oxlintrc.json", "{\"rules\": {\"eqeqeq\": \"error\"}}\n");
    box.commit();
  }

  @Test
  void whatAnInterruptedCommandWroteIsToldToBothAndHoldsNobody() {
    claude.start(BAD + " && npm test");
    box.sh(BAD);

    Result told = claude.prompt();

    assertThat(List.of(Claude.note(told), Claude.forPerson(told)))
        .allMatch(text -> text.contains("src/a.js:1"));
    assertSilent(claude.edit("src/a.js", "1;", "2;"));
    assertSilent(claude.stop());
    assertSilent(claude.prompt());
  }

  @Test
  void aCommandThatEndsAfterAllIsStillTheAgents() {
    claude.start(BAD);
    box.sh(BAD);
    claude.prompt();

    assertObjects(claude.event("PostToolUse", "Bash", Json.object("command", BAD)), "src/a.js:1");
  }

  @Test
  void aSessionThatEndsKeepsNoContentAndTellsWhenItIsResumed() {
    box.write("src/draft.js", "let persons_draft;\n");
    claude.start(BAD);
    box.sh(BAD);

    claude.event("SessionEnd", null, null, "reason", "prompt_input_exit");

    box.sh("! grep -r persons_draft ../.local/state");
    assertThat(Claude.note(claude.event("SessionStart", null, null, "source", "resume")))
        .contains("src/a.js");
    assertSilent(claude.stop());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPersonsLineInAFileThatTheAgentEditedIsTheirs(boolean promptIsReported) {
    claude.edit("src/a.js", "1", "2");
    box.sh(BAD);
    if (promptIsReported) {
      assertSilent(claude.prompt());
    }

    assertSilent(claude.edit("src/a.js", "2", "3"));
    assertSilent(claude.stop());
  }

  @Test
  void aDebtFromBeforeTheInterruptStillHolds() {
    claude.bash(BAD);
    box.sh("echo 'debugger; // persons' >> src/a.js");
    claude.prompt();

    Result held = claude.stop();

    assertObjects(held, "src/a.js:1");
    assertThat(held.err()).doesNotContain("src/a.js:3");
  }

  @Test
  void aFormatterThatRewritesTheAgentsLineDoesNotSettleItsDebt() {
    claude.bash(BAD);
    box.write("src/a.js", "  debugger\nlet a = 1\n");

    assertObjects(claude.stop(), "src/a.js:1");
  }

  @Test
  void afterADenialThePersonsWeakeningHoldsNeitherTheStopNorTheirCommit() {
    claude.start("npm install");
    box.sh("sed -i s/error/off/ .oxlintrc.json");
    claude.prompt();

    assertSilent(claude.stop());
    box.sh("git add -A");
    assertThat(box.run("check", "--staged").status()).isZero();
  }

  @Test
  void afterADeniedEditThePersonsWorkOnThatFileIsTheirs() {
    claude.propose("src/a.js", "let a = 2;\n");
    box.sh(BAD);

    assertSilent(claude.prompt());
    assertSilent(claude.stop());
  }

  @Tag("real")
  @Test
  void whatThePersonSavedWhileACommandWaitedForApprovalIsTheirs() {
    claude.start("make");
    box.sh("echo 'debugger;' > src/persons.js; sleep 10.5; " + BAD);

    Result told =
        claude.event("PostToolUse", "Bash", Json.object("command", "make"), "duration_ms", 20);

    assertObjects(told, "src/a.js:1");
    assertThat(told.err()).doesNotContain("persons");
  }

  @Test
  void aSaveWhileAServerRunsIsSaidToBePerhapsThePersons() {
    claude.call("Bash", Json.object("command", "npm run dev", "run_in_background", true), () -> {});
    box.sh(BAD);

    assertObjects(claude.stop(), "src/a.js:1", "Leave their work as it is");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void thePersonHearsThatARefusalWasIgnored(boolean byShell) {
    assertObjects(claude.propose("src/a.js", "debugger;\n"), "src/a.js");
    box.sh(byShell ? "true" : BAD);

    Result answer = byShell ? claude.bash(BAD).after() : claude.stop();

    assertObjects(answer, "src/a.js:1");
    assertThat(Claude.forPerson(answer)).contains("refused", "src/a.js", "all the same");
  }
}
