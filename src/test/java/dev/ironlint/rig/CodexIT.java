package dev.ironlint.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import org.junit.jupiter.api.Test;

/** The real Codex, which announces a patch in a here-document twice and reports one end. */
class CodexIT extends WithRealAgents {
  @Test
  void aPatchInAHereDocumentIsJudgedAndLeavesNoCallOpen() {
    Transcript run =
        wired(Agent.CODEX, POLICY)
            .run(
                patchByShell("debugger;"),
                patchByShell("fine();"),
                Turn.DONE.preparedBy("echo 'debugger;' > by-the-person.js"));

    assertThat(run.answerTo(0)).contains(FINDING);
    assertThat(file("a.js")).hasContent("fine();");
    assertThat(run.answers()).as("the person's file does not hold the stop").hasSize(2);
  }

  private static Turn patchByShell(String line) {
    String patch = Tools.patch("*** Add File: a.js\n+" + line).arguments().text().orElseThrow();
    return Turn.of(Tools.shell(Agent.CODEX, "apply_patch <<'EOF'\n" + patch + "\nEOF"));
  }
}
