package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the state directory and the log keep of a project's files. */
class StateContentTest extends InProject {
  private static final String STATE = "../.local/state";

  @BeforeEach
  void forbidEverywhere() {
    box.policy("checks: {c: {files: '*', forbid: 'debugger|KEY-[0-9]+'}}");
  }

  private long stateBytes() {
    return Long.parseLong(box.sh("find " + STATE + " -type f -exec cat {} + | wc -c").strip());
  }

  @Test
  void aFileThatOnlyForbidReadsIsNeverCopiedAndKeepsItsOldFindings() {
    box.write(".env", "PASSWORD=hunter2\nTOKEN=KEY-12345\n");

    assertSilent(script("echo PORT=80 >> .env"));
    assertSilent(claude.edit(".env", "80", "81"));
    assertSilent(claude.edit(".env", "TOKEN", "API_TOKEN"));
    Result told = script("echo OTHER=KEY-67890 >> .env").after();
    claude.start("make");

    assertObjects(told, ".env:4");
    assertThat(told.err()).doesNotContain(".env:2");
    box.sh("! grep -r -e hunter2 -e KEY-1 -e KEY-6 -e PORT " + STATE + " .ironlint");
  }

  @Test
  void untrackedDataIsNotCopiedAndLeavesRoomForASourceFilesBaseline() {
    box.sh(
        "mkdir data; for i in $(seq 25); do head -c 3000000 /dev/zero | tr '\\0' \"$((i % 10))\" > data/$i.csv; done");
    box.write("src/draft.js", "debugger;\nlet a = 1;\n");

    assertSilent(script("echo more >> data/1.csv; sed -i s/1/2/ src/draft.js"));

    assertThat(stateBytes()).isLessThan(50_000);
  }

  @Test
  void oneContentIsKeptOnce() {
    String code = "let a = 1;\n".repeat(10_000);
    List.of("x.js", "y.js", "z.js").forEach(name -> box.write(name, code));

    script("true");
    claude.propose("x.js", "");

    assertThat(stateBytes()).isBetween((long) code.length(), code.length() + 20_000L);
  }

  @Test
  void aSessionThatOwesNothingLeavesNothing() {
    box.write("src/draft.js", "let draft;\n");
    claude.edit("src/a.js", "1", "2");
    claude.start("make");

    claude.event("SessionEnd", null, null, "reason", "other");

    assertThat(box.project.resolve(STATE + "/ironlint/sessions")).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "grep password",
        "grep -n password",
        "grep -Hn password",
        "grep -o 'correct.*e'",
        "grep password | sed 's/^/found this: /' | grep ."
      })
  void theLogHoldsNoLineOfTheCheckedContent(String search) {
    check("! " + search);

    assertObjects(
        claude.propose("notes.txt", "one\n  password = correct horse\n"), "correct horse");
    assertObjects(script("echo 'password = correct horse' > more.txt").after(), "correct horse");

    assertThat(log()).contains("notes.txt", "block").doesNotContain("horse");
    box.sh("! grep -r horse " + STATE);
  }

  /** Root may read any file, but nobody can read the first page of a process's memory. */
  @Test
  void aFileThatCannotBeReadCostsNoOtherVerdict() {
    Result told = script("ln -sf /proc/self/mem src/a.js; echo 'debugger;' > src/b.js").after();

    assertObjects(told, "src/b.js");
    assertThat(Claude.forPerson(told)).contains("could not check src/a.js");
    assertObjects(claude.stop(), "src/b.js");
  }
}
