package dev.ironlint.rig;

import static dev.ironlint.json.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.testing.RealTools;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The real Copilot CLI, which also runs the hooks of Claude Code. */
class CopilotIT extends WithRealAgents {
  private static final Agent COPILOT = Agent.COPILOT;

  @Test
  void claudeCodesHookAloneGatesIt() {
    RealAgent copilot = unwired(COPILOT, POLICY);
    init(Agent.CLAUDE_CODE);

    assertGated(COPILOT, copilot, file("sub"), Turn.of(Tools.shell(COPILOT, "ls")));
  }

  @Test
  void underOxlintGuardItsModelReadsRefusalsAndFindings() {
    RealTools.equip(box);
    box.write(".oxlintrc.json", "{\"rules\": {\"no-debugger\": \"error\"}}");
    String command = box.program() + " hook claude-code --policy oxlint-guard";
    List<Json> hook =
        List.of(object("hooks", List.of(object("type", "command", "command", command))));
    box.write(
        ".claude/settings.json",
        JsonWriter.compact(object("hooks", object("PreToolUse", hook, "PostToolUse", hook))));
    box.sh("git init -q");
    Transcript run =
        new RealAgent(COPILOT, box)
            .run(
                Turn.of(Tools.replace(COPILOT, file(".oxlintrc.json"), "error", "off")),
                Turn.of(Tools.create(COPILOT, file("a.js"), "debugger;")));
    assertThat(run.answerTo(0)).contains("oxlint-guard refused", "no-debugger");
    assertThat(run.answerTo(1)).contains("lint violations", "no-debugger");
  }

  @Test
  void aNoteFromBeforeACallReachesItsModelOnce() {
    RealAgent copilot =
        wired(COPILOT, "checks: {later: {files: '*.js', forbid: TODO, defer: true}}");
    Transcript run =
        copilot.run(
            Turn.of(
                Tools.replace(COPILOT, file("sub/old.js"), "one();", "TODO();"),
                Tools.replace(COPILOT, file("sub/old.js"), "two();", "three();")),
            Turn.of(Tools.replace(COPILOT, file("sub/old.js"), "TODO();", "one();")),
            Turn.of(Tools.shell(COPILOT, "echo TODO > a.js")),
            Turn.of(Tools.shell(COPILOT, "rm a.js")),
            Turn.of(Tools.replace(COPILOT, file(".ironlint.yml"), "TODO", "FIXME")));
    assertThat(run.answerTo(0)).containsOnlyOnce("[later]");
    assertThat(run.answerTo(2)).containsOnlyOnce("[later]");
    assertThat(run.answerTo(4)).containsOnlyOnce("this changes the policy");
  }

  @Test
  void withBothHooksAnEditIsJudgedOnce() {
    RealAgent copilot =
        wired(COPILOT, "checks: {count: {files: '*.js', run: 'echo run >> ~/runs'}}");
    init(Agent.CLAUDE_CODE);

    copilot.run(Turn.of(Tools.create(COPILOT, file("a.js"), "fine();")));

    assertThat(box.read("../runs")).isEqualTo("run\n");
  }
}
