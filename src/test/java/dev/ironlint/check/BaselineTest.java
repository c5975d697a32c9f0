package dev.ironlint.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.gate.InProject;
import dev.ironlint.testing.Claude;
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
      error: x⏎ --> a.rs:1:1⏎error: y⏎ --> a.rs:2:1⏎error: stopped due to 2 previous errors § error: y⏎ --> a.rs:1:1⏎    Blocking waiting for file lock⏎error: stopped due to 1 previous error §
      error: x⏎ --> a.rs:1:1⏎  | old § error: x⏎ --> b.rs:1:1⏎  | new⏎help: z⏎error: x⏎ --> a.rs:1:1⏎  | old § error: x⏎ --> b.rs:1:1⏎  | new⏎help: z
      not ok 1 - a⏎  duration_ms: 1.5⏎# pass 0⏎# fail 1⏎# duration_ms 7 § ok 1 - b⏎not ok 2 - a⏎  duration_ms: 2.5⏎# pass 1⏎# fail 1⏎# duration_ms 9 §
      a.js⏎  1:1 error x § a.js⏎  1:1 error x⏎  2:1 error y § a.js⏎  2:1 error y
      2 § 3 § 3
      3 § 2 §
      E1 bad⏎  4 | old neighbour § E1 bad⏎  5 | new neighbour §
      4:wait(5 seconds) § 4:wait(5 seconds)⏎9:wait(5 seconds) § 9:wait(5 seconds)
      """)
  void setsLineNumbersAndCountsAside(String before, String after, String added) {
    assertThat(
            NewOutput.between(
                before.replace('⏎', '\n'), after.replace('⏎', '\n'), List.of(), box.project))
        .isEqualTo(Optional.ofNullable(added).map(text -> text.replace('⏎', '\n')));
  }

  @Test
  void aMeasureThatGrowsMuchIsListedAtTheStop() {
    check("echo \"stdin:1: File has too many lines ($(wc -l)).\"; exit 1", "output", "lines");

    assertThat(claude.edit("src/a.js", "let", "\n".repeat(18) + "let").refused()).isFalse();
    Result stop = claude.stop();

    assertThat(stop.status()).isZero();
    assertThat(Claude.forPerson(stop)).contains("too many lines (20)", "It was 2");
  }

  @Test
  void aTypoInAnOldMatchMayBeFixed() {
    box.write("src/a.js", "console.log('recieved it');\n");
    box.policy("checks: {c: {files: '*.js', forbid: 'console\\.log\\(.*\\)'}}");

    assertSilent(claude.edit("src/a.js", "recieved", "received"));
    assertSilent(claude.stop());
  }

  @Test
  void aSlowPatternCouldNotCheck() {
    box.policy(
        "checks: {c: {files: '*.js', forbid: '(?s)(.{999}|[^a]{998}|[^b]{997})[0-9]', timeout_secs: 1}}");

    Result result = box.feed("x".repeat(8 << 20), "check", "--file=b.js", "--content=-");

    assertThat(result.status()).isEqualTo(3);
    assertThat(result.err()).contains("timeout after 1s");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      textBlock =
          """
    b.js § debugger; § b.js:3
    b.js § // eslint-disable-next-line § b.js:3
    b.py § import os  # noqa § b.py:3
    b.js § // ironlint-disable: c § directive for c,
    """)
  void aFileWithOnlyCarriageReturnsIsJudgedAsACleanOne(String file, String line, String refusal) {
    box.policy("checks: {c: {files: '*.js', forbid: '^debugger;$'}}");
    String comment = file.endsWith(".py") ? "# about" : "// about";

    assertObjects(claude.propose(file, comment + "\rf()\r" + line + "\rg()\r"), refusal);
  }
}
