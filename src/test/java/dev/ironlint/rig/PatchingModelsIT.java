package dev.ironlint.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** OpenCode and Copilot CLI give some models apply_patch in the place of their edit tools. */
class PatchingModelsIT extends WithRealAgents {
  @ParameterizedTest
  @CsvSource({"OPENCODE, patchText, --model=mock/gpt-5", "COPILOT, input, --no-color"})
  void aBadPatchIsRefusedAndAGoodOneLands(Agent agent, String argument, String option) {
    box.env.put("COPILOT_PROVIDER_MODEL_ID", "gpt-5.4");
    List<Turn> turns =
        Stream.of("debugger;", "three();")
            .map(line -> Tools.patch("*** Update File: sub/old.js\n@@\n one();\n-two();\n+" + line))
            .map(patch -> Turn.of(Turn.Call.of(patch.tool(), argument, patch.arguments())))
            .toList();

    Transcript run = wired(agent, POLICY).run(List.of(option), turns);

    assertThat(run.answerTo(0)).contains(FINDING);
    assertThat(file("sub/old.js")).hasContent("one();\nthree();");
  }
}
