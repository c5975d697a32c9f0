package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls of one session that overlap, and turns that follow one with a debt. */
class OverlapTest extends InProject {
  private static final Json MAKE = Json.object("command", "make");

  @BeforeEach
  void forbid() {
    box.policy(NO_NEW_DEBUGGER);
  }

  private Result longCall(String event) {
    return claude.event(event, "Bash", MAKE, "agent_id", "helper", "tool_use_id", "long");
  }

  private void endTurnWithADebt() {
    script("echo 'debugger;' >> src/a.js");
    assertThat(Stream.generate(claude::stop).limit(4).map(Result::status)).endsWith(2, 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"src/a.js", "src/new.js"})
  void anEditDoesNotMakeABackgroundWriteOld(String file) {
    claude.call("Bash", Json.object("command", "make", "run_in_background", true), () -> {});
    box.write(file, "let a = 1;\ndebugger;\n");
    assertSilent(claude.edit(file, "1", "2"));

    assertObjects(claude.stop(), file + ":2");
  }

  @Test
  void aShortCommandDoesNotMakeALongOnesWriteOld() {
    longCall("PreToolUse");
    box.sh("echo 'debugger;' >> src/a.js");
    assertSilent(script("sed -i s/1/2/ src/a.js"));

    assertObjects(longCall("PostToolUse"), "src/a.js:2");
    assertObjects(claude.stop(), "src/a.js:2");
  }

  @Test
  void theCallThatStartedLaterDoesNotMoveTheBaseline() {
    script(
        "sed -i s/1/2/ src/a.js && echo 'debugger;' >> src/a.js",
        () -> claude.event("PreToolUse", "Bash", MAKE, "tool_use_id", "later"));
    box.sh("sed -i s/2/3/ src/a.js");

    assertObjects(claude.event("PostToolUse", "Bash", MAKE, "tool_use_id", "later"), "src/a.js:2");
  }

  private void script(String effect, Runnable meanwhile) {
    claude.call(
        "Bash",
        MAKE,
        () -> {
          box.sh(effect);
          meanwhile.run();
        });
  }

  @Test
  void whatGitBroughtMeanwhileStaysOld() {
    box.sh("echo 'debugger;' >> src/a.js; git stash -q -- src");
    longCall("PreToolUse");
    assertSilent(claude.bash("git stash pop -q"));
    assertSilent(claude.edit("src/a.js", "1", "2"));

    assertSilent(longCall("PostToolUse"));
    assertSilent(claude.stop());
  }

  @Test
  void whatAnotherSessionWroteMeanwhileStaysOld() {
    longCall("PreToolUse");
    new Claude(box, "session-2").bash("sed -i '$a debugger;' src/a.js");
    assertSilent(claude.edit("src/a.js", "1", "2"));

    assertSilent(longCall("PostToolUse"));
  }

  @Test
  void aKilledHookDoesNotHandAnEarlierTurnsFileToThePerson() {
    check("[ ! -e ../kill ] || [ -d ../saved ] || cp -r ../.local/state ../saved; ! grep debugger");
    endTurnWithADebt();
    script("touch ../kill; echo 'debugger; // again' >> src/a.js");
    box.sh("rm -r ../.local/state; cp -r ../saved ../.local/state");

    assertObjects(claude.stop(), "again");
  }

  @Test
  void aDebtThatThePersonSettledDoesNotMakeAPullTheAgents() {
    box.sh(
        "git checkout -qb other; sed -i '1i debugger; // theirs' src/a.js; git commit -qm theirs src; git checkout -q main");
    check("! grep debugger");
    endTurnWithADebt();
    box.sh("git checkout -q src/a.js");

    assertSilent(claude.bash("git merge -q other"));
    assertSilent(claude.stop());
  }
}
