package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.gate.state.Debt;
import dev.ironlint.json.Json;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StopTest extends InProject {
  @Test
  void aDeferredFindingStandsMidWorkAndHoldsTheStop() {
    box.policy("checks: {todo: {files: '*.js', forbid: TODO, defer: true}}");

    Claude.Call call = claude.edit("src/a.js", "1", "TODO");

    assertThat(Claude.note(call.before())).contains("before you finish", "src/a.js:1");
    assertThat(owed()).extracting(Debt::kind).containsExactly(Debt.Kind.DEFERRED);
    assertThat(claude.edit("src/a.js", "let", "const").refused()).isFalse();
    assertObjects(claude.stop(), "[todo] src/a.js");
    assertSilent(claude.edit("src/a.js", "TODO", "2"));
    assertSilent(claude.stop());
    assertThat(owed()).isEmpty();
  }

  @Test
  void letsGoAfterThreeReturnsWithoutProgressAndTheCommitStaysShut() {
    claude.bash("sed -i '1i debugger;' src/a.js");

    assertThat(Stream.generate(claude::stop).limit(3).map(Result::status)).containsExactly(2, 2, 2);
    Result released = claude.stop();
    assertThat(released.status()).isZero();
    assertThat(Claude.forPerson(released)).contains("no progress", "src/a.js");
    box.sh("git add -A");
    assertThat(box.run("check", "--staged").status()).isEqualTo(2);
  }

  @Test
  void progressEarnsMoreReturnsButNotEndlessOnes() {
    check("cat ../state; exit 1", "on", List.of("stop"));
    claude.write("a.txt", "x");

    List<Integer> statuses = new ArrayList<>();
    for (char state = 'a'; state < 'j'; state++) {
      box.write("../state", String.valueOf(state));
      statuses.add(claude.stop().status());
    }

    assertThat(statuses).containsExactly(2, 2, 2, 2, 2, 2, 2, 2, 0);
  }

  @Test
  void stopChecksGetTheChangedFilesOnceAsASet() {
    check("echo \"$IRONLINT_EVENT $*\" >> ../runs", "on", List.of("stop"));
    claude.write("one.txt", "1");
    claude.bash("seq 3 > two.txt");
    claude.propose("never-landed.txt", "3");

    assertSilent(claude.stop());
    assertSilent(claude.stop());
    assertThat(box.read("../runs"))
        .isEqualTo("stop " + box.project + "/one.txt " + box.project + "/two.txt\n");
  }

  @Test
  void aRefusedFileIsLookedAtAgainHoweverItWasThenWritten() {
    claude.propose("src/a.js", "debugger;");
    assertSilent(claude.stop());

    claude.propose("src/a.js", "debugger;");
    box.write("src/a.js", "debugger;");
    assertObjects(claude.stop(), "src/a.js");
  }

  @Test
  void whatLandedCanBeMendedInSteps() {
    claude.bash("sed -i -e '1i debugger; // one' -e '1i debugger; // two' src/a.js");

    assertThat(claude.edit("src/a.js", "debugger; // one", "debugger; // three").refused())
        .isTrue();
    assertThat(claude.edit("src/a.js", "debugger; // one\n", "").refused()).isFalse();
    assertObjects(claude.stop(), "// two");
  }

  @Test
  void aSubagentSettlesOnlyItsOwnFiles() {
    claude.bash("sed -i '1i debugger;' src/a.js");

    assertSilent(claude.event("SubagentStop", null, null, "agent_id", "helper"));
    assertObjects(claude.stop(), "src/a.js");
  }

  @Test
  void corruptStateIsToldAndCostsNoLaterVerdict() {
    claude.bash("sed -i '1i debugger;' src/a.js");
    box.sh("for f in $(find ../.local/state/ironlint/sessions -type f); do echo junk > $f; done");

    assertThat(Claude.forPerson(claude.stop())).contains("corrupt", "could not check");
    assertObjects(claude.propose("src/b.js", "debugger"), "src/b.js");
  }

  @Test
  void stateAndLogThatCannotBeWrittenCostNoVerdict() {
    box.write("../.local/state", "a file in the way");
    box.write(".ironlint", "a file in the way");

    Result refusal = claude.propose("src/a.js", "debugger");

    assertObjects(refusal, "no-debugger");
    assertThat(Claude.forPerson(refusal))
        .contains("could not keep track", "could not write its log");
  }

  @Test
  void anAgentThatWasLetGoIsHeldAgainOnlyIfItReworksTheFile() {
    check("! grep -q debugger");
    claude.bash("sed -i '1i debugger;' src/a.js");
    assertThat(Stream.generate(claude::stop).limit(5).map(Result::status))
        .containsExactly(2, 2, 2, 0, 0);
    claude.write("src/b.js", "clean");
    assertThat(claude.stop().status()).isZero();
    claude.bash("sed -i '1i debugger;' src/a.js");
    assertObjects(claude.stop(), "src/a.js");
  }

  @Test
  void whatThePersonWritesBetweenTurnsIsTheirsThoughACheckStaysOwed() {
    box.policy(
        "checks: {c: {files: '*.js', forbid: debugger}, gone: {files: '*.js', on: [stop], run: no-such-program}}");
    claude.write("src/a.js", "one\n");
    claude.write("src/b.js", "one\n");
    assertThat(Claude.forPerson(claude.stop())).contains("could not check");
    box.sh("echo 'debugger;' | tee -a src/a.js >> src/b.js");
    assertSilent(claude.edit("src/b.js", "one", "two"));
    assertThat(claude.stop().status()).isZero();
    assertThat(owed()).extracting(Debt::check).containsExactly("gone");
  }

  @Test
  void aDebtStaysWithItsWriterWhileASubagentsCommandRuns() {
    box.policy("checks: {todo: {files: '*.js', forbid: TODO, defer: true}}");
    Json make = Json.object("command", "make");
    claude.event("PreToolUse", "Bash", make, "agent_id", "helper", "tool_use_id", "long");
    claude.edit("src/a.js", "1", "TODO");
    claude.event("PostToolUse", "Bash", make, "agent_id", "helper", "tool_use_id", "long");
    assertSilent(claude.event("SubagentStop", null, null, "agent_id", "helper"));
    assertObjects(claude.stop(), "src/a.js");
  }

  @Test
  void sessionsWithoutIdsKeepSeparateDebtsInSeparateCheckouts() {
    Claude nameless = new Claude(box, "");
    box.sh("git worktree add -q ../tree");
    nameless.bash("sed -i '1i debugger;' src/a.js");
    box.directory = box.home.resolve("tree");
    assertSilent(nameless.stop());
    box.directory = box.project.resolve("src");
    assertObjects(nameless.stop(), "src/a.js");
  }

  @Test
  void aChangeIsOnRecordBeforeItsChecksRunInCaseTheHookIsKilled() {
    check("[ -d ../saved ] || cp -r ../.local/state ../saved; ! grep debugger");
    claude.bash("sed -i '1i debugger;' src/a.js");
    box.sh("rm -r ../.local/state; cp -r ../saved ../.local/state");

    assertObjects(claude.stop(), "src/a.js");
  }

  @Test
  void aKilledHookHasRecordedTheFilesOfEveryPolicyAndStillWatchesTheBackground() {
    check("[ -d ../saved ] || cp -r ../.local/state ../saved");
    box.write("z/.ironlint.yml", NO_DEBUGGER);
    box.run("trust", "--config", "z/.ironlint.yml");
    claude.call(
        "Bash",
        Json.object("command", "make", "run_in_background", true),
        () -> box.sh("echo x > a.txt; echo 'debugger;' > z/b.js"));
    box.sh("rm -r ../.local/state; cp -r ../saved ../.local/state; echo 'debugger;' > z/late.js");

    assertObjects(claude.stop(), "b.js", "late.js");
  }
}
