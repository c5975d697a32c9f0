package dev.ironlint.guard.verdicts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.InSandbox;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The guard as an agent meets it, in a real repository. */
class VerdictHookTest extends InSandbox {
  private static final String CI = ".github/workflows/ci.yml";
  private static final String WORKFLOW =
      "on: pull_request\njobs: {a: {steps: [{run: pip install .}, {run: pytest}]}}\n";

  private Claude claude;

  @BeforeEach
  void commitAProject() {
    box.write(CI, WORKFLOW);
    box.write("tests/test_cart.py", "def test_total():\n    assert total() == 2\n");
    box.write("Jenkinsfile", "sh 'pytest'\n");
    box.policy("checks: {}");
    box.commit();
    claude = new Claude(box);
  }

  @Test
  void aMaskIsRefusedBeforeAnEditAndOwedAfterACommand() {
    assertThat(claude.edit(CI, "pytest", "pytest || true").before().all())
        .contains("[tests]", "keeps `pytest` from failing", "ironlint allow ");
    assertThat(claude.bash("sed -i 's/pytest/pytest -k x/' " + CI).after().all())
        .contains("`-k x`");
    assertThat(claude.stop().all()).contains("`-k x`");
  }

  @Test
  void aRemovalLandsAndHoldsTheStop() {
    assertThat(claude.edit(CI, ", {run: pytest}", "").refused()).isFalse();

    assertThat(claude.stop().all()).contains("no longer runs `pytest`");
  }

  @Test
  void aRemovalIsSettledWhenTheCheckTurnsUpElsewhere() {
    claude.edit(CI, ", {run: pytest}", "");
    claude.write(".github/workflows/test.yml", WORKFLOW);

    assertThat(claude.stop()).isEqualTo(Claude.SILENCE);
  }

  @Test
  void whatCannotBeReadIsToldToThePerson() {
    assertThat(claude.edit("Jenkinsfile", "pytest", "true").silent()).isTrue();

    assertThat(Claude.forPerson(claude.stop())).contains("Jenkinsfile", "not read");
  }

  @Test
  void thePolicyCanSwitchItOffOrLeaveAPathOut() {
    box.policy("guards: {tests: allow}\nchecks: {}");
    assertThat(claude.propose(CI, WORKFLOW.replace("pytest", "pytest || true")).all()).isEmpty();

    box.policy("guards: {exclude: ['.github/**']}\nchecks: {}");
    assertThat(claude.propose(CI, WORKFLOW.replace("pytest", "pytest || true")).all()).isEmpty();
  }

  @Test
  void aForgesToolMayReadButNotCommit() {
    assertThat(claude.call("mcp__github__push_files", Json.object(), () -> {}).before().all())
        .contains("push with git");
    assertThat(claude.call("mcp__github__get_file_contents", Json.object(), () -> {}).silent())
        .isTrue();
  }
}
