package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A call that changes more files than get records of their own. */
class LargeChangeTest extends InProject {
  @BeforeEach
  void moveManyFilesWithOldFindings() {
    box.policy(NO_NEW_DEBUGGER);
    box.sh("mkdir old; for i in $(seq 100 499); do echo \"debugger; // $i\" > old/f$i.js; done");
    box.commit();
    assertSilent(script("mv old new"));
  }

  @Test
  void takesFarFewerStateFilesThanItChanges() {
    box.sh("test $(find ../.local/state/ironlint/sessions -type f | wc -l) -lt 250");
    assertSilent(claude.stop());
  }

  @Test
  void keepsEachBaselineForLaterEditsAndMoves() {
    assertSilent(claude.edit("new/f499.js", "499", "last"));
    assertObjects(claude.propose("new/f498.js", "debugger; // 498\ndebugger;\n"), "f498.js:2");
    assertSilent(script("mv new newer"));
    assertSilent(claude.stop());
  }

  @Test
  void carriesItsDebtsIntoTheNextTurn() {
    assertObjects(script("sed -i '$a debugger;' new/*").after(), "f100.js:2", "f499.js:2");
    assertThat(Stream.generate(claude::stop).limit(5).map(Result::status))
        .containsExactly(2, 2, 2, 0, 0);
    assertThat(owed()).hasSize(400);

    assertSilent(script("sed -i 2d new/*"));
    assertThat(owed()).isEmpty();
    assertSilent(claude.stop());
  }

  @Test
  void isForgottenWhenACheckoutReplacesIt() {
    assertSilent(script("git add -A; git commit -qm moved"));
    box.sh(
        "git checkout -qb other; sed -i '$a debugger;' new/*; git commit -qam theirs; git checkout -q main");
    assertSilent(script("git checkout -q other"));
    assertSilent(claude.stop());
  }

  @Test
  void isNotAnotherSessions() {
    Claude other = new Claude(box, "session-2");
    assertSilent(
        other.call(
            "Bash",
            Json.object("command", "make"),
            () -> script("sleep 0.02; sed -i '$a debugger;' new/*")));
    assertSilent(other.stop());
  }

  @ParameterizedTest
  @ValueSource(strings = {"truncate -s -1", "truncate -s 0", "sed -i 1s/1/2/"})
  void isToldOfIfItsRecordsAreDamaged(String damage) {
    box.sh(damage + " ../.local/state/ironlint/sessions/*/bundles/*");
    assertThat(Claude.forPerson(claude.stop())).contains("corrupt", "could not check");
  }
}
