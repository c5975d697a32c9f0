package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Places where two moments, or two ways of asking, could disagree. */
class OneVerdictTest extends InProject {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sed -i s/error/off/ .oxlintrc.json                    | lint-config",
        "sed -i '1i // eslint-disable-next-line' src/a.js      | suppressions",
        "sed -i '1i // ironlint-disable: no-debugger' src/a.js | self-protection"
      },
      quoteCharacter = '`')
  void theGuardsSeeABranchThatTheSameCommandLeaves(String write, String guard) {
    box.write(".oxlintrc.json", "{\"rules\": {\"eqeqeq\": \"error\"}}\n");
    box.commit();

    Result told =
        claude
            .bash(
                "git checkout -qb t && " + write + " && git commit -qam x && git checkout -q main")
            .after();

    assertObjects(told, "[" + guard + "]", "not on disk");
    assertThat(Claude.forPerson(claude.stop())).contains("[" + guard + "]");
    assertObjects(claude.bash("git merge -q t").after(), "[" + guard + "]");
  }

  @Test
  void aRecordThatAnotherHookHasYetToWriteIsNotCorrupt() {
    claude.edit("src/a.js", "1", "2");
    box.sh("cd ../.local/state/ironlint/sessions/*; touch call-1 file-1 switches-1");

    assertSilent(script("sed -i s/2/3/ src/a.js"));
    box.sh("cd ../.local/state/ironlint/sessions/*; ls call-1 file-1 switches-1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"suppressions", "lint-config", "trust"})
  void aCheckMayHaveTheNameOfAGuard(String id) {
    box.policy(
        "checks: {%s: {files: '*.js', run: '! grep TODO', defer: true}, now: {files: '*.js', forbid: debugger}}"
            .formatted(id));
    assertThat(claude.edit("src/a.js", "1", "TODO").refused()).isFalse();
    assertObjects(claude.stop(), "[" + id + "] src/a.js");

    box.policy("checks: {%s: {files: '*.js', forbid: debugger}}".formatted(id));
    assertObjects(claude.propose("src/b.js", "debugger"), "Fix this and make the change again");
  }

  @Test
  void aFallingCountOfErrorsIsProgressAndAChangingTimeIsNot() {
    check("cat ../state; exit 1", "on", List.of("stop"));
    claude.write("a.txt", "x");

    Stream<Integer> statuses =
        Stream.of(
                "40 errors in 1.1s",
                "20 errors in 1.2s",
                "9 errors in 1.3s",
                "1 errors in 1.4s",
                "1 errors in 0.9s",
                "1 errors in 1.6s",
                "1 errors in 2s")
            .map(
                state -> {
                  box.write("../state", state);
                  return claude.stop().status();
                });

    assertThat(statuses).containsExactly(2, 2, 2, 2, 2, 2, 0);
  }

  @Test
  void aFileUnderANestedPolicyIsNamedFromTheAgentsProject() {
    box.write("z/.ironlint.yml", NO_NEW_DEBUGGER);
    box.run("trust", "--config", "z/.ironlint.yml");

    assertObjects(claude.propose("z/b.js", "debugger"), "[no-debugger] z/b.js\n  z/b.js:1");
  }

  @Test
  void thePolicysScriptsAreSkippedHoweverTheyAreAskedAbout() {
    String script = ".ironlint/scripts/find.js";

    assertThat(claude.propose(script, "debugger").status()).isZero();
    assertThat(box.run("check", "--file", script, "--content", "debugger").status()).isZero();
    assertThat(box.run("explain", script).out()).contains("no-debugger  skip");
  }

  @Test
  void aCommandOnBothPerFileEventsGetsBothAtACommitToo() {
    check("[ $IRONLINT_EVENT = write ] || ! grep debugger", "on", List.of("write", "after-write"));

    assertThat(claude.write("b.js", "debugger\n").reported()).isTrue();
    box.sh("git add b.js");
    assertObjects(box.run("check", "--staged"), "b.js");
  }

  @Test
  void aNameWithoutADotIsNamedByItsCommand() {
    check("! grep debugger");
    box.write("Dockerfile", "FROM scratch\n");

    assertThat(claude.bash("sed -i '1i debugger' Dockerfile").after().err())
        .contains("Dockerfile")
        .doesNotContain("the user");
  }

  @Test
  void aSlowCheckWhoseFindingsAllWaitRunsOnlyAtTheStop() {
    check("echo $IRONLINT_EVENT >> ../runs; sleep 0; ! grep TODO", "defer", true);

    assertSilent(claude.edit("src/a.js", "1", "TODO"));
    assertThat(box.home.resolve("runs")).doesNotExist();
    assertObjects(claude.stop(), "TODO");
  }

  @Test
  void theBaseRevisionIsWhereTheTurnOrTheCommitBegan() {
    check("echo \"$IRONLINT_BASE\" >> ../bases", "on", List.of("stop", "pre-commit"));
    String start = box.sh("git rev-parse HEAD");

    claude.bash("sed -i s/1/2/ src/a.js && git commit -qam two");
    claude.stop();
    box.sh("echo >> src/a.js; git add -A");
    box.run("check", "--staged");

    assertThat(box.read("../bases")).isEqualTo(start + box.sh("git rev-parse HEAD"));
  }
}
