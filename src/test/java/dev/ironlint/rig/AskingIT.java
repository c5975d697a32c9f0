package dev.ironlint.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.agent.Announcements;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.harness.Harness;
import dev.ironlint.harness.Harnesses;
import dev.ironlint.harness.Reply;
import dev.ironlint.json.Json;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The agents that get a question even where no person is there, since their hooks cannot tell. In
 * the modes that approve everything, the call must still not run.
 */
class AskingIT extends WithRealAgents {
  @ParameterizedTest
  @EnumSource(names = {"GEMINI", "QWEN", "COPILOT"})
  void aQuestionThatNobodyAnswersRunsNothingAndReportsNoEnd(Agent agent) {
    RealAgent real = wired(agent, POLICY);
    Json payload = Announcements.of(agent, "s", box.project, file("a.js"), "");
    Harness harness = Harnesses.of(agent);
    Moment before = harness.read(payload, box.invocation()).moment();
    Reply question =
        harness.reply(payload, before, new Decision.Ask("no", "May it?"), box.invocation());
    box.write("../question", question.stdout());
    box.script(
        "../asking/ironlint",
        """
        #!/bin/sh
        case $(tee -a ~/heard) in
          *tool_response* | *toolResult* | *'"error"'*) echo ENDED >> ~/heard ;;
          *a.js*) cat ~/question ;;
        esac
        """);
    box.env.put("PATH", box.home.resolve("asking") + ":" + box.env.get("PATH"));

    real.run(
        agent == Agent.COPILOT ? List.of("--yolo") : List.of(),
        List.of(Turn.of(Tools.shell(agent, "touch a.js"))));

    assertThat(question.status()).isZero();
    assertThat(file("a.js")).doesNotExist();
    assertThat(box.read("../heard")).contains("a.js").doesNotContain("ENDED");
  }
}
