package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Claude;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Code with an old finding that goes from one file to another. */
class PasteTest extends InProject {
  private static final String TOTAL =
      "function total(prices) {\n  debugger;\n  return sum(prices);\n}\n";

  @BeforeEach
  void commitOldFinding() {
    box.policy("checks: {c: {files: '*.js', exclude: 'legacy/**', forbid: debugger}}");
    box.write("src/cart.js", "let rate;\n" + TOTAL);
    box.commit();
  }

  private void assertFreeToStopAndCommit() {
    assertSilent(claude.stop());
    box.sh("git add -A");
    assertThat(box.run("check", "--staged").status()).isZero();
    assertThat(box.run("check", "--since", "HEAD").status()).isZero();
  }

  @Test
  void mayBeCutFirst() {
    assertSilent(claude.edit("src/cart.js", TOTAL, ""));
    assertSilent(claude.write("src/sums.js", TOTAL));
    assertObjects(claude.propose("src/again.js", TOTAL), "src/again.js:2");
    assertFreeToStopAndCommit();
  }

  @Test
  void mayBePastedFirstAndIsOwedUntilItIsCut() {
    Claude.Call paste = claude.write("src/sums.js", TOTAL.indent(2).replace("\n", "\r\n"));
    assertThat(Claude.note(paste.before())).contains("before you finish", "from src/cart.js");
    assertThat(claude.edit("src/sums.js", "}", "}\r\nexport {total};").refused()).isFalse();
    assertObjects(claude.stop(), "src/sums.js:2");

    assertSilent(claude.edit("src/cart.js", TOTAL, ""));
    assertFreeToStopAndCommit();
  }

  @Test
  void mayBePastedFirstOutsideGit() {
    box.sh("rm -rf .git");
    box.policy(NO_NEW_DEBUGGER);
    assertThat(claude.write("src/sums.js", TOTAL).refused()).isFalse();
    assertSilent(claude.edit("src/cart.js", TOTAL, ""));
    assertSilent(claude.stop());
  }

  @Test
  void mayComeFromAFileThatIsThenDeleted() {
    String more =
        IntStream.range(0, 20).mapToObj(i -> "let v" + i + ";\n").collect(Collectors.joining());
    assertThat(claude.write("src/sums.js", TOTAL + more).refused()).isFalse();
    assertSilent(claude.bash("rm src/cart.js"));
    box.write("src/a.js", "// not staged\n");
    box.sh("git add src/cart.js src/sums.js");
    assertThat(box.run("check", "--staged").status()).isZero();
    assertFreeToStopAndCommit();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "debugger;\n",
        "function other() {\n  debugger;\n  return 1;\n}\n",
        TOTAL + "debugger;\n",
        TOTAL + TOTAL
      })
  void excusesNothingElse(String content) {
    assertObjects(claude.propose("src/sums.js", content), "src/sums.js");
  }

  @Test
  void isNewIfTheCheckDidNotCoverItsSource() {
    box.sh("mkdir legacy; git mv src/cart.js legacy/; git commit -qm legacy");
    assertObjects(claude.propose("src/sums.js", TOTAL), "src/sums.js");
    assertSilent(claude.edit("legacy/cart.js", TOTAL, ""));
    assertObjects(claude.propose("src/sums.js", TOTAL), "src/sums.js");
  }

  @Test
  void isNewIfItsFileWasOnlyRenamed() {
    assertSilent(claude.bash("mv src/cart.js src/basket.js"));
    assertThat(claude.write("src/sums.js", TOTAL).refused()).isFalse();
    assertObjects(claude.stop(), "src/sums.js");
  }

  @Test
  void isNewIfItsFileWasNotMovedAfterAll() {
    claude.event("PreToolUse", "Bash", Json.object("command", "mv src/cart.js src/sums.js"));
    claude.write("src/sums.js", TOTAL);
    assertObjects(claude.stop(), "src/sums.js");
  }

  @Test
  void mayComeFromManyFiles() {
    box.sh("for i in $(seq 20); do echo \"debugger; // $i\" > m$i.js; done");
    box.commit();
    assertSilent(claude.bash("sed '' m*.js > all.js; rm m*.js"));
    assertFreeToStopAndCommit();
  }

  @Test
  void isNewIfTheCutIsTakenBack() {
    assertSilent(claude.edit("src/cart.js", TOTAL, ""));
    assertSilent(claude.write("src/sums.js", TOTAL));
    assertSilent(claude.bash("git checkout -q src/cart.js"));
    assertObjects(claude.stop(), "src/sums.js:2");
  }
}
