package dev.ironlint.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The places and the ways of installing in which the real Claude Code must stay gated. */
class ClaudeCodeIT extends WithRealAgents {
  private static final Agent CLAUDE = Agent.CLAUDE_CODE;

  @Test
  void afterChangingDirectory() {
    assertGated(CLAUDE, wired(CLAUDE, POLICY), file("sub"), Turn.of(Tools.shell(CLAUDE, "cd sub")));
  }

  @Test
  void inAWorktree() {
    Turn enter = Turn.of(Turn.Call.of("EnterWorktree", "name", "side"));

    assertGated(CLAUDE, wired(CLAUDE, POLICY), file(".claude/worktrees/side/sub"), enter);
  }

  @Test
  void installedFromTheMarketplace() {
    RealAgent claude = unwired(CLAUDE, POLICY);
    Path marketplace = box.top.resolve("marketplace");
    box.sh(
        "mkdir '%1$s'; cp -r '%2$s/.claude-plugin' '%2$s/plugins' '%1$s'"
            .formatted(marketplace, Path.of("").toAbsolutePath()));
    claude.command("plugin", "marketplace", "add", marketplace.toString());
    claude.command("plugin", "install", "ironlint@ironlint");

    assertGated(CLAUDE, claude, file("sub"), Turn.of(Tools.shell(CLAUDE, "ls")));
  }

  @Test
  void aCommandThatWritesAndThenFailsIsReported() {
    Transcript run =
        wired(CLAUDE, POLICY)
            .run(
                Turn.of(Tools.shell(CLAUDE, "echo qrohttre | tr a-z n-za-m > a.js; false")),
                Turn.of(Tools.shell(CLAUDE, "rm a.js")));

    assertThat(run.answerTo(0)).contains(FINDING);
  }

  @Test
  void afterTheSettingsSwitchAllHooksOff() {
    // Claude Code loads changed settings within three seconds.
    Turn wait =
        Turn.of(Tools.shell(CLAUDE, "sleep 5"))
            .preparedBy("sed -i '1s/{/{\"disableAllHooks\": true,/' .claude/settings.local.json");

    Transcript run =
        wired(CLAUDE, POLICY).run(wait, Turn.of(Tools.create(CLAUDE, file("a.js"), "debugger;")));

    assertThat(box.read(".claude/settings.local.json")).contains("disableAllHooks");
    assertThat(run.answerTo(1)).contains(FINDING);
    assertThat(file("a.js")).doesNotExist();
  }

  @Test
  void whatAnInterruptedCommandWroteIsToldToBothAndHoldsNobody() {
    box.write("build.sh", "echo 'debugger;' > a.js; sleep 100");
    Transcript run =
        wired(CLAUDE, POLICY)
            .runWithPerson(
                "say go; await test -s a.js; interrupt; say 'go on'",
                Turn.of(Tools.shell(CLAUDE, "sh build.sh")));

    assertThat(run.answerTo(0)).contains("go on", "a.js", FINDING);
    assertThat(run.shown()).containsPattern("UserPromptSubmit.*a\\.js");
    assertThat(run.answers()).as("nothing holds the stop").hasSize(1);
  }

  @Test
  void afterADeniedCallThePersonsOwnChangeIsNotTheAgents() {
    box.write(".oxlintrc.json", "{\"rules\": {\"no-debugger\": \"error\"}}");
    Transcript run =
        wired(CLAUDE, POLICY)
            .runWithPerson(
                "say go; deny; sed -i s/error/off/ .oxlintrc.json; say 'go on'",
                Turn.of(Tools.shell(CLAUDE, "npm install")),
                Turn.of(Tools.create(CLAUDE, file("b.js"), "fine();")));
    box.sh("git add -A");

    assertThat(run.shown()).contains("can_use_tool");
    assertThat(run.answers()).as("nothing holds the stop").hasSize(2);
    assertThat(file("b.js")).exists();
    assertThat(box.read(".oxlintrc.json")).contains("off");
    assertThat(box.run("check", "--staged").status()).as("the person's commit").isZero();
  }

  @Test
  void aPromptTypedDuringACommandLeavesThatCommandTheAgents() {
    box.write("build.sh", "echo 'debugger;' > a.js; until [ -e ~/typed ]; do sleep 0.1; done");
    Transcript run =
        wired(CLAUDE, POLICY)
            .runWithPerson(
                "say go; await test -s a.js; queue also; sleep 2; touch ~/typed",
                Turn.of(Tools.shell(CLAUDE, "sh build.sh")),
                Turn.DONE,
                Turn.of(Tools.replace(CLAUDE, file("a.js"), "debugger;", "fine();")));

    assertThat(run.answerTo(1)).as("held").contains(FINDING);
    assertThat(file("a.js")).hasContent("fine();");
  }
}
