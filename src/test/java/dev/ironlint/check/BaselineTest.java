package dev.ironlint.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.gate.InProject;
import dev.ironlint.testing.Result;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BaselineTest extends InProject {
  @BeforeEach
  void addOldFinding() {
    box.write("src/a.js", "let a = 1;\nconsole.log(1);\n");
    box.commit();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "! grep -n console",
        "! grep -Hn console \"$IRONLINT_TMPFILE\"",
        "! grep -Hn console \"$@\""
      })
  void refusesOnlyWhatIsNewAndShowsOnlyThat(String command) {
    check(command, "baseline", true);

    assertSilent(claude.edit("src/a.js", "let a", "// two\n// lines\nlet a"));
    Result refusal = claude.edit("src/a.js", "1;\n", "1;\nconsole.warn(2);\n").before();
    assertObjects(refusal, "console.warn(2)");
    assertThat(refusal.err()).doesNotContain("console.log");
    assertObjects(claude.edit("src/a.js", "log(1)", "log(2)").before(), "log(2)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"! grep -Hn console \"$IRONLINT_FILE\"", "! grep -rn console src"})
  void aCheckThatReadsTheDiskIsRunOnTheOldFileToo(String command) {
    check(command, "baseline", true, "on", List.of("after-write"));

    assertSilent(claude.edit("src/a.js", "let a", "// moved\nlet a"));
    assertObjects(
        claude.edit("src/a.js", "let a", "console.warn(2);\nlet a").after(), "console.warn(2)");
  }

  @Test
  void aCheckOnTheWholeTreeIsComparedWithTheOldTree() {
    check("! grep -rn console src", "baseline", true, "on", List.of("stop"));

    claude.edit("src/a.js", "let a", "// moved\nlet a");
    assertSilent(claude.stop());
    claude.write("src/b.js", "console.warn(2);\n");
    assertObjects(claude.stop(), "src/b.js:1");
  }

  @Test
  void refusesWhenItCannotTell() {
    check("! grep -q console", "baseline", true);

    assertThat(claude.edit("src/a.js", "let", "const").refused()).isTrue();
  }

  @Test
  void anOldFailureOfOneStepDoesNotHideTheNext() {
    box.policy(
        "checks: {c: {files: '*', baseline: true, steps: [{run: '! grep console'}, {run: '! grep debugger'}]}}");

    assertObjects(claude.edit("src/a.js", "let", "debugger; let").before(), "debugger");
  }

  @Test
  void aPlainCheckReportsAll() {
    check("! grep -n console", "baseline", true);

    assertThat(box.run("check").status()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      textBlock =
          """
      a.py:3:1: F401 os unused⏎Found 1 error. § a.py:9:1: F401 os unused⏎Found 1 error. §
      a.py:3:1: F401 x § a.py:3:1: F841 x § a.py:3:1: F841 x
      3:1 error x⏎4:1 error y⏎2 problems (2 errors, 0 warnings) § 13:1 error y⏎1 problem (1 error, 0 warnings) §
      a.ts(3,7): error TS1: x § a.ts(30,7): error TS1: x⏎a.ts(31,7): error TS1: x § a.ts(31,7): error TS1: x
      Found 2 errors in 12ms § Found 2 errors in 3.5 s §
      Found 2 errors § Found 3 errors § Found 3 errors
      2 § 3 § 3
      3 § 2 §
      E1 bad⏎  4 | old neighbour § E1 bad⏎  5 | new neighbour §
      4:wait(5 seconds) § 4:wait(5 seconds)⏎9:wait(5 seconds) § 9:wait(5 seconds)
      """)
  void setsLineNumbersAndCountsAside(String before, String after, String added) {
    assertThat(
            NewOutput.between(
                before.replace('⏎', '\n'), after.replace('⏎', '\n'), List.of(), box.project))
        .isEqualTo(Optional.ofNullable(added));
  }
}
