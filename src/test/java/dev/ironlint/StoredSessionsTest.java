package dev.ironlint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.ironlint.gate.Activity;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Result;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Two sessions as release 1.1.0 left them. `past` was let go with a debt. `mid` owes one finding,
 * has stashed another, and is in the middle of a command. Never edit the frozen file.
 */
class StoredSessionsTest extends InSandbox {
  private Claude mid;

  @BeforeEach
  void thaw() throws JsonSyntaxException {
    // The records name commits, so these must come out as they did then.
    box.env.putAll(
        Map.of(
            "GIT_AUTHOR_DATE",
            "2026-01-01T00:00:00Z",
            "GIT_COMMITTER_DATE",
            "2026-01-01T00:00:00Z"));
    box.sh(
        """
        echo "checks: {c: {files: '*.js', forbid: debugger}}" > .ironlint.yml
        for f in owed stashed past; do echo 'debugger; // old' > $f.js; done
        git init -q; git add -A; git commit -qm start
        echo 'debugger; // stashed' >> stashed.js; git stash -q
        echo 'debugger; // past' >> past.js; echo 'debugger; // owed' >> owed.js
        echo 'debugger; // persons' > draft.js
        """);
    box.run("trust");
    new FrozenFiles(
            "1.1.0",
            box,
            "project",
            "project/.ironlint.yml",
            "project/owed.js",
            "project/stashed.js",
            "project/past.js")
        .thaw();
    mid = new Claude(box, "mid");
  }

  @Test
  void bothDebtsAreStillOwed() {
    assertThat(Activity.owed(box.project, box.invocation().environment()))
        .extracting(Activity.Owed::session, owed -> owed.debt().file())
        .containsExactlyInAnyOrder(tuple("mid", "owed.js"), tuple("past", "past.js"));
  }

  @Test
  void theOpenCommandIsComparedWithWhatWasSavedAtItsStart() {
    box.sh("echo 'debugger; // new' >> draft.js");

    Result told =
        mid.event("PostToolUse", "Bash", Json.object("command", "make"), "tool_use_id", "open");

    assertThat(told.err()).contains("draft.js:2:").doesNotContain("draft.js:1:", "past.js");
    assertThat(mid.stop().err()).contains("draft.js:2:", "owed.js:2:").doesNotContain(".js:1:");
  }

  @Test
  void whatWasStashedIsOwedWhenItComesBack() {
    assertThat(mid.bash("git stash pop -q").after().err())
        .contains("stashed.js:2:")
        .doesNotContain(".js:1:");
  }

  @Test
  void aDebtThatWasGivenUpHoldsAgainOnlyWhenItsFileIsReworked() {
    Claude past = new Claude(box, "past");

    Result stop = past.stop();
    assertThat(stop.status()).isZero();
    assertThat(Claude.forPerson(stop)).contains("past.js:2:");

    past.bash("sed -i '1i let a;' past.js");
    assertThat(past.stop().err()).contains("past.js:3:").doesNotContain("past.js:2:");
  }
}
