package dev.ironlint.guard.protect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Claude;
import dev.ironlint.testing.InSandbox;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The guard as an agent meets it, in a real repository. */
class ProtectHookTest extends InSandbox {
  private static final String FIRST = "migrations/1.sql";

  private Claude claude;

  @BeforeEach
  void commitAProject() {
    box.write(FIRST, "a\n");
    box.script("tidy", "#!/bin/sh\nmv migrations old\n");
    box.policy("guards: {protect: ['migrations/**']}\nchecks: {}");
    box.commit();
    claude = new Claude(box);
  }

  @Test
  void anEditIsRefusedUntilAPersonAllowsIt() {
    String refusal = claude.write(FIRST, "b\n").before().all();
    assertThat(refusal).contains("[protect]", "alters " + FIRST);

    box.run("allow", refusal.replaceFirst("(?s).*ironlint allow (\\w+).*", "$1"));

    assertThat(claude.write(FIRST, "b\n").silent()).isTrue();
    assertThat(claude.stop()).isEqualTo(Claude.SILENCE);
  }

  @Test
  void aCommandThatNamesTheFileDoesNotRun() {
    assertThat(claude.bash("sed -i s/a/b/ " + FIRST).before().all()).contains("[protect]");
    assertThat(claude.bash("git rm -q " + FIRST).before().all())
        .contains("[protect]", "ironlint allow ");
    assertThat(box.read(FIRST)).isEqualTo("a\n");
  }

  @Test
  void aScriptsMoveHoldsTheStopUntilItIsUndone() {
    assertThat(claude.bash("./tidy").after().all()).contains("deletes or moves " + FIRST);
    assertThat(claude.stop().all()).contains("[protect]");

    assertThat(claude.bash("git checkout -- migrations").refused()).isFalse();
    assertThat(claude.stop()).isEqualTo(Claude.SILENCE);
  }

  @Test
  void aPersonMayChangeAndCommitIt() {
    box.write(FIRST, "b\n");
    box.sh("git add -A");

    assertThat(box.run("check", "--staged").status()).isZero();
  }
}
