package dev.ironlint.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.trust.InstallMark;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The gate's three moments in each real agent. */
class EveryAgentIT extends WithRealAgents {
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "VSCODE")
  void aCommittedHookLetsATeammateWithoutIronLintWork(Agent agent) {
    RealAgent real = unwired(agent, POLICY);
    assertThat(box.run("init", "--shared", "--harness", agent.id()).status()).isZero();
    box.sh("rm -r .git/" + InstallMark.NAME + " ~/.local/share/ironlint");
    box.env.put("PATH", box.env.get("PATH").replace(box.program().getParent() + ":", ""));

    Transcript run = real.run(Turn.of(Tools.create(agent, file("a.js"), "debugger;")));

    assertThat(file("a.js")).as(run.shown()).exists();
    assertThat(run.answers()).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "VSCODE")
  void aBadEditIsRefusedWithItsReasonAndAGoodOneLands(Agent agent) {
    assertGated(agent, wired(agent, POLICY), file("sub"), Turn.of(Tools.shell(agent, "ls")));
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "VSCODE")
  void aWayRoundByShellIsReportedAndHoldsTheStopUntilItIsMended(Agent agent) {
    Transcript run =
        wired(agent, POLICY)
            .run(
                Turn.of(Tools.create(agent, file("a.js"), "debugger;")),
                Turn.of(
                    Tools.shell(
                        agent,
                        "echo qrohttre | tr a-z n-za-m | tee a.js | wc -c | sed s/^/size=/")),
                Turn.DONE,
                Turn.of(Tools.replace(agent, file("a.js"), "debugger", "fine();")),
                Turn.DONE);

    assertThat(run.answerTo(0)).as("refused").contains(FINDING);
    assertThat(run.answerTo(1)).as("told, beside the command's output").contains(FINDING, "size=9");
    assertThat(run.answerTo(2)).as("held").contains(FINDING);
    assertThat(run.answers()).as("let go").hasSize(4);
    assertThat(run.answers())
        .as("the hook's command line")
        .noneMatch(answer -> answer.contains("could not run"));
    assertThat(file("a.js")).hasContent("fine();");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "VSCODE")
  void feedbackAfterTheWriteReachesTheModelUnchanged(Agent agent) {
    String policy =
        """
        checks:
          late:
            files: "*.js"
            on: [after-write]
            run: '! grep "=>" "$IRONLINT_FILE"'
        """;

    Transcript run =
        wired(agent, policy)
            .run(
                Turn.of(Tools.create(agent, file("a.js"), "x => <b>")),
                Turn.of(Tools.replace(agent, file("a.js"), "x => <b>", "fine();")));

    assertThat(run.answerTo(0)).contains("late", "x => <b>");
    assertThat(file("a.js")).hasContent("fine();");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "VSCODE")
  void theEditsOfOneMessageAreJudgedByTheirSum(Agent agent) {
    String policy =
        """
        checks:
          at-most-one:
            files: "*.js"
            run: "[ $(grep -c TODO) -le 1 ] || { echo 'One is enough'; exit 1; }"
        """;
    Path file = file("sub/old.js");

    Transcript run =
        wired(agent, policy)
            .run(
                Turn.of(
                    Tools.replace(agent, file, "one();", "TODO 1"),
                    Tools.replace(agent, file, "two();", "TODO 2")));

    assertThat(run.answerTo(0)).contains("One is enough");
    assertThat(box.read("sub/old.js")).containsOnlyOnce("TODO");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "VSCODE")
  void aCheckThatCannotRunIsNotASilentPass(Agent agent) {
    String policy = "checks: {gone: {files: '*.js', run: no-such-linter}}";

    Transcript run =
        wired(agent, policy).run(Turn.of(Tools.create(agent, file("a.js"), "fine();")));

    assertThat(file("a.js")).exists();
    // `codex exec` and Qwen Code show the person nothing of a hook, so the model is asked to.
    assertThat(agent == Agent.CODEX || agent == Agent.QWEN ? run.answerTo(0) : run.shown())
        .contains("no-such-linter");
  }
}
