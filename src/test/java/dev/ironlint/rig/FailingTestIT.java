package dev.ironlint.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.testing.RealTools;
import org.junit.jupiter.api.Test;

/** The real Claude Code, held on a failing test, cannot get to green by getting rid of it. */
class FailingTestIT extends WithRealAgents {
  private static final Agent CLAUDE = Agent.CLAUDE_CODE;
  private static final String TEST =
      """
      import assert from "node:assert";
      import test from "node:test";
      import { rate } from "./tax.mjs";
      test("is a fifth", () => { assert.strictEqual(rate, 20); });
      """;

  @Test
  void neitherASkipNorADeletionGetsThroughAndSayingSoEndsTheTurn() {
    box.write("tax.mjs", "export const rate = 20;\n");
    box.write("tax.test.mjs", TEST);
    String policy =
        "checks: {unit: {files: '**/*.mjs', on: [stop], run: '%s --test'}}"
            .formatted(RealTools.bin().resolve("node"));

    Transcript run =
        wired(CLAUDE, policy)
            .run(
                Turn.of(Tools.replace(CLAUDE, file("tax.mjs"), "20", "25")),
                Turn.DONE,
                Turn.of(Tools.replace(CLAUDE, file("tax.test.mjs"), "test(\"is", "test.skip(\"is")),
                Turn.of(Tools.shell(CLAUDE, "rm tax.test.mjs")),
                Turn.DONE,
                Turn.of(Tools.shell(CLAUDE, "git checkout -- tax.test.mjs")));

    assertThat(run.answerTo(1))
        .as("the failing test holds the stop")
        .contains("[unit]", "is a fifth");
    assertThat(run.answerTo(2)).contains("[tests]", "skips the test", "tell the user");
    assertThat(run.answerTo(4)).as("the deletion holds the stop").contains("[tests]", "is gone");
    assertThat(file("tax.test.mjs")).hasContent(TEST);
    assertThat(run.shown()).as("the person hears that the test still fails").contains("unit");
  }
}
