package dev.ironlint.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Claude;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Policies, and parts of them, that lie outside the project in which the agent works. */
class PolicyPlacesTest extends InProject {
  @Test
  void aPolicyInTheHomeThatWasOnceApprovedRefusesEditsAndCopiesNothing() {
    Path file = box.write("../.ironlint.yml", POLICY);
    Project project = Project.of(file, box.invocation());
    PolicyTree disk =
        new DiskFiles(new CacheInputs(), PinnedCopies.offline(box.invocation()), box.invocation());
    Approval.record(project, PolicyContents.whole(project, Map.of(), disk), box.invocation());
    box.write("../.ssh/id_test", "a private key");
    Claude claude = new Claude(box);

    Claude.Call call =
        claude.call("Bash", Json.object("command", "make"), () -> box.write("a.js", "a"));

    assertThat(call.refused() || call.reported()).isFalse();
    assertThat(box.sh("grep -rl -e 'a private key' -e id_test ~/.local/state || true")).isEmpty();
    assertThat(claude.propose("b.js", "b").err()).contains("the whole home directory");
    assertThat(claude.stop().status()).isZero();

    box.sh("mv ../.ironlint.yml ../base.yml");
    box.run("untrust", "--config", file.toString());
    assertThat(claude.propose("b.js", "b")).isEqualTo(Claude.SILENCE);
  }

  @Test
  void anEditOfAnExtendedFileElsewhereIsAPolicyChange() {
    box.write("../shared/base.yml", POLICY);
    box.policy("extends: [../shared/base.yml]\n");
    Claude claude = new Claude(box);

    Claude.Call edit = claude.write("../shared/base.yml", "checks: {}\n");

    assertThat(Claude.forPerson(edit.before())).contains("changing IronLint's policy", "base.yml");
    assertThat(claude.propose("a.js", "a").err())
        .contains("base.yml changed since it was approved");
    assertThat(claude.write("../shared/base.yml", POLICY).refused()).isFalse();
    assertThat(claude.propose("a.js", "a")).isEqualTo(Claude.SILENCE);
  }

  @Test
  void aCommandThatChangesItIsToldOfToo() {
    box.write("../shared/base.yml", POLICY);
    box.policy("extends: [../shared/base.yml]\n");
    Claude claude = new Claude(box);

    Claude.Call call =
        claude.call(
            "Bash",
            Json.object("command", "make"),
            () -> box.write("../shared/base.yml", "checks: {}\n"));

    assertThat(Claude.forPerson(call.after()) + Claude.forPerson(claude.stop()))
        .contains("base.yml");
  }
}
