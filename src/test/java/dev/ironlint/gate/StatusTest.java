package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import java.util.List;
import org.junit.jupiter.api.Test;

/** `ironlint status`. */
class StatusTest extends InProject {
  private List<Json> under(String key) {
    return box.run("status", "--format", "json").json().get(key).items();
  }

  private void stopUntilLetGo() {
    for (int i = 0; i < 3; i++) {
      assertThat(claude.stop().status()).isEqualTo(2);
    }
    assertThat(Claude.forPerson(claude.stop())).contains("let the agent stop");
  }

  @Test
  void saysThatNothingIsOwed() {
    claude.write("src/b.js", "let b;\n");
    assertThat(box.run("status"))
        .isEqualTo(new Result(0, "Nothing is owed, and nothing was given up.\n", ""));
  }

  @Test
  void followsAFindingFromOwedToGivenUpToMendedByAPerson() {
    script("echo debugger > src/b.js");
    Result owed = box.run("status");
    assertThat(owed.status()).isEqualTo(2);
    assertThat(owed.out()).startsWith("Owed (1)\n  [no-debugger] src/b.js (claude-code)\n");

    stopUntilLetGo();
    claude.stop();
    claude.event("SessionEnd", null, null);
    assertThat(box.run("status").status()).isEqualTo(2);
    assertThat(under("owed")).isEmpty();
    assertThat(under("given_up")).extracting(row -> row.string("file")).containsExactly("src/b.js");
    assertThat(log()).containsOnlyOnce("\"type\":\"gave_up\"");
    assertThat(box.run("review").out()).contains("Given up (1)", "no-debugger  src/b.js");

    box.write("src/b.js", "debugger\nlet b;\n");
    assertThat(under("given_up")).hasSize(1);
    box.write("src/b.js", "let b;\n");
    assertThat(box.run("status").status()).isZero();
  }

  @Test
  void keepsACheckOnTheWholeProjectOpenUntilItPasses() {
    check("! grep -r debugger src", "on", List.of("stop"));
    claude.write("src/b.js", "debugger\n");
    stopUntilLetGo();
    assertThat(under("given_up")).extracting(row -> row.string("source")).containsExactly("c");
    box.write("src/b.js", "let b;\n");
    assertThat(box.run("status").status()).isZero();
  }

  @Test
  void givesTheIdThatSettlesAGuardsObjection() {
    script("echo '/* eslint-disable */' >> src/a.js");
    stopUntilLetGo();
    String id = under("given_up").getFirst().string("allow_id");
    assertThat(box.run("status").out()).contains("ironlint allow " + id);
    assertThat(box.run("allow", id).status()).isZero();
    assertThat(box.run("status").out()).isEqualTo("Nothing is owed, and nothing was given up.\n");
  }

  @Test
  void whatWasRefusedListedOrUncheckedDoesNotFail() {
    check("no-such-program");
    String id = allowId(claude.propose("src/b.js", "/* eslint-disable */\n"));
    claude.write(
        "src/c.js", "// eslint-disable-next-line no-eval -- the input is a constant\neval(a);\n");
    claude.stop();
    assertThat(box.run("status").status()).isZero();
    assertThat(under("waiting_for_allow"))
        .extracting(row -> row.string("allow_id"))
        .containsExactly(id);
    assertThat(under("unchecked"))
        .extracting(row -> row.string("file"))
        .containsExactly("src/c.js");
    assertThat(under("listed"))
        .extracting(row -> row.string("source"))
        .containsExactly("suppressions");
    assertThat(box.run("status", "--since", "2999-01-01").out()).doesNotContain("Listed", id);
  }

  @Test
  void showsWhatAnyGuardListed() {
    box.write("a.test.js", "test('adds', () => { expect(add(1, 1)).toBe(2); });\n");
    box.commit();
    claude.edit("a.test.js", "toBe(2)", "toBe(3)");
    claude.stop();
    assertThat(under("listed"))
        .extracting(row -> row.string("source") + " " + row.string("file"))
        .containsExactly("tests a.test.js");
    assertThat(box.run("review").out()).contains("Listed for you (1)", "tests  a.test.js");
  }

  @Test
  void aRemovalThatWasMadeUpForWaitsForNobody() {
    String test = "test('adds', () => { expect(add(1, 1)).toBe(2); });\n";
    box.write("a.test.js", test);
    box.commit();
    assertThat(Claude.note(claude.write("a.test.js", "\n").before())).contains("fine for now");
    claude.write("b.test.js", test);
    claude.stop();
    assertThat(under("waiting_for_allow")).isEmpty();
  }

  @Test
  void workInAStashIsStillOwed() {
    script("echo debugger >> src/a.js");
    claude.bash("git stash -q");
    claude.stop();
    assertThat(box.run("status").status()).isEqualTo(2);
    assertThat(under("off_disk")).extracting(row -> row.string("file")).containsExactly("src/a.js");

    box.sh("git stash drop -q");
    assertThat(box.run("status").status()).isZero();
  }

  @Test
  void namesAndMessagesStayText() {
    check("printf '<img src=x> @all \\033[2J'; exit 1");
    script("echo a > 'src/[a](b)`.js'");
    assertThat(box.run("status", "--format", "markdown").out())
        .contains("### Owed (1)\n\n- `c` `` src/[a](b)`.js ``: `<img` `src=x>` `@all`")
        .doesNotContain("\033");
    assertThat(box.run("status").out()).contains("<img src=x>").doesNotContain("\033");
  }
}
