package dev.ironlint.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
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
  void withBothHooksAnEditIsJudgedOnce() {
    RealAgent copilot =
        wired(COPILOT, "checks: {count: {files: '*.js', run: 'echo run >> ~/runs'}}");
    init(Agent.CLAUDE_CODE);

    copilot.run(Turn.of(Tools.create(COPILOT, file("a.js"), "fine();")));

    assertThat(box.read("../runs")).isEqualTo("run\n");
  }
}
