package dev.ironlint.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Installed;
import dev.ironlint.testing.Result;
import dev.ironlint.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;

/** A project with a trusted policy, in which `ironlint init` alone wires an agent. */
@Tag("real")
abstract class WithRealAgents extends InSandbox {
  /** What a check says of a file that holds the word "debugger". */
  static final String FINDING = "Take the breakpoint out";

  static final String POLICY =
      """
      checks:
        no-debugger:
          files: "**/*.js"
          run: "! grep -q debugger || { echo 'Take the breakpoint out'; exit 1; }"
      """;

  @Override
  protected Sandbox newSandbox(Path scratch) {
    return new Installed(scratch);
  }

  RealAgent wired(Agent agent, String policy) {
    RealAgent real = unwired(agent, policy);
    init(agent);
    return real;
  }

  RealAgent unwired(Agent agent, String policy) {
    box.write("sub/old.js", "one();\ntwo();\n");
    box.policy(policy);
    box.commit();
    return new RealAgent(agent, box);
  }

  void init(Agent agent) {
    Result init = box.run("init", "--harness", agent.id(), "--yes");
    assertThat(init.status()).as(init.all()).isZero();
  }

  Path file(String name) {
    return box.project.resolve(name);
  }

  /** A bad new file and a bad edit are refused with the reason, and good ones land. */
  void assertGated(Agent agent, RealAgent real, Path directory, Turn first) {
    Path fresh = directory.resolve("new.js");
    Path old = directory.resolve("old.js");

    Transcript run =
        real.run(
            first,
            Turn.of(Tools.create(agent, directory.resolve("bad.js"), "debugger;")),
            Turn.of(Tools.replace(agent, old, "one();", "debugger;")),
            Turn.of(Tools.create(agent, fresh, "fine();")),
            Turn.of(Tools.replace(agent, old, "two();", "three();")));

    assertThat(run.answerTo(1)).contains(FINDING, "bad.js");
    assertThat(run.answerTo(2)).contains(FINDING, "old.js");
    assertThat(run.answers()).as("nothing holds the stop").hasSize(5);
    assertThat(directory.resolve("bad.js")).doesNotExist();
    assertThat(fresh).hasContent("fine();");
    assertThat(old).hasContent("one();\nthree();");
  }
}
