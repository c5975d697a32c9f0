package dev.ironlint.guard.self;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.FileChange;
import dev.ironlint.os.Disk;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import dev.ironlint.trust.InstallMark;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The guard and `init` must agree on what IronLint's entry looks like. */
class InstalledSwitchesTest extends InSandbox {
  @Test
  void protectsEveryHookThatInitInstalls() {
    box.commit();
    box.script("../.local/bin/ironlint", "#!/bin/sh\n");
    Result init = box.run("init", "--harness", "all", "--git-hook", "--yes");
    assertThat(init.status()).as(init.all()).isZero();
    List<Path> hooks =
        new ArrayList<>(
            List.of(
                box.project.resolve(".git/hooks/pre-commit"),
                box.project.resolve(".git/" + InstallMark.NAME)));
    Agent.withOwnHooks().forEach(agent -> hooks.add(agent.projectHookFile(box.project)));

    assertThat(SelfProtection.switches(box.project, box.invocation()).keySet())
        .containsExactlyInAnyOrderElementsOf(hooks);
    assertThat(SelfProtection.disablesHooks(Agent.CLAUDE_CODE.projectHookFile(box.project)))
        .isEmpty();
    for (Path hook : hooks) {
      var emptied = new FileChange(hook, Disk.read(hook).orElseThrow(), Bytes.of("{}"));
      assertThat(SelfProtection.review(emptied, box.invocation())).as("%s", hook).isPresent();
    }
  }
}
