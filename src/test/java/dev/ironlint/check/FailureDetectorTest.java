package dev.ironlint.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.gate.InProject;
import dev.ironlint.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailureDetectorTest extends InProject {
  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '~',
      textBlock =
          """
          command -v nosuch && nosuch || true                         → pass
          nosuch 2>/dev/null || true                                  → pass
          nosuch || ! grep zzz                                        → pass
          nosuch || ! grep -q BAD                                     → block
          nosuch --version >/dev/null 2>&1 || exit 0; nosuch          → pass
          if nosuch -V >/dev/null 2>&1; then nosuch; fi               → pass
          test -f nosuch.cfg || exit 0; nosuch 2>&1                   → pass
          case $IRONLINT_FILE in *.go) nosuch 2>&1;; esac             → pass
          PATH=$PWD/tools:$PATH; fine.sh 2>&1                         → pass
          cd tools && ./fine.sh 2>&1                                  → pass
          f() { true; }; f 2>&1                                       → pass
          echo 'src/a.js: 3: module foo: not found' >&2               → pass
          cat >&2                                                     → pass
          cat 2>&1                                                    → pass
          cat >&2; exit 1                                             → block
          grep -q x optional.txt || true                              → pass
          grep -q x required.txt                                      → block
          nosuch; ! grep BAD                                          → block
          nosuch || { echo 'Install it.'; exit 1; }                   → block
          echo 'if then' | sh -n                                      → block
          echo 'if then' | bash -n                                    → block
          tools/speaks.sh                                             → block
          ! nosuch                                                    → not_found
          ! nosuch 2>&1 | grep -q error                               → not_found
          ! nosuch -x --type ts 2>/dev/null                           → not_found
          cd src && ! nosuch 2>/dev/null                              → not_found
          nosuch && exit 1 || exit 0                                  → not_found
          if nosuch 2>/dev/null; then exit 1; fi                      → not_found
          nosuch | grep -q ok                                         → not_found
          nosuch || exit 2                                            → not_found
          ! timeout 5 nosuch                                          → not_found
          ! sh tools/none.sh                                          → not_found
          ! tools/no-interpreter.sh                                   → not_found
          tools/inverted.sh                                           → not_found
          perl tools/none.pl                                          → not_found
          ! cat < nosuchfile                                          → not_found
          ! src/a.js                                                  → not_executable
          tools/typo.sh                                               → syntax_error
          eval 'if then'                                              → syntax_error
          ! sed -n /BAD                                               → syntax_error
          grep -E '('                                                 → grep_failed
          grep -E '(' || exit 0; exit 1                               → grep_failed
          ! grep -E '(' 2>&1                                          → grep_failed
          ! grep -r let src nosuchdir                                 → grep_failed
          """)
  void tellsAVerdictFromACommandThatDidNotRun(String command, String expected) {
    box.script("tools/fine.sh", "#!/bin/sh\n");
    box.script("tools/inverted.sh", "#!/bin/sh\n! nosuch\n");
    box.script("tools/speaks.sh", "#!/bin/sh\necho \"$0: licence: not found\" >&2; exit 1\n");
    box.script("tools/typo.sh", "#!/bin/bash\nif then\n");
    box.script("tools/no-interpreter.sh", "#!/usr/bin/env nosuch\n");

    assertThat(verdictOf(command)).isEqualTo(expected);
  }

  @Test
  void aPythonScriptThatCannotStartIsBrokenButCodeThatItImportsIsJudged() {
    box.write("tools/needy.py", "import nosuch\n");
    box.write("tools/smoke.py", "import app\n");
    box.write("tools/app.py", "import nosuch\n");
    box.write("tools/typo.py", "def (\n");
    box.write("tools/strict.py", "raise SyntaxError('no')\n");

    assertThat(verdictOf("python3 tools/typo.py")).isEqualTo("script_failed");
    assertThat(verdictOf("python3 tools/strict.py")).isEqualTo("block");
    assertThat(verdictOf("python3 -m nosuch")).isEqualTo("not_found");
    assertThat(verdictOf("python3 tools/needy.py")).isEqualTo("script_failed");
    assertThat(verdictOf("python3 -B tools/smoke.py")).isEqualTo("block");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sed: 1: \"/debugger/{p}\": extra characters at the end of p command",
        "sed: 1: \"/a/{\n}x\n\": invalid command code x",
        "sed: illegal option -- z",
        "awk: syntax error at source line 1\n context is",
        "awk: calling undefined function gensub\n source line number 1",
        "/usr/bin/awk: non-terminated regular expression a... at source line 1"
      })
  void knowsHowBsdSedAndAwkRejectAProgram(String complaint) {
    box.write("said", complaint + "\n");

    assertThat(verdictOf("! { cat said >&2; } | grep .")).isEqualTo("syntax_error");
  }

  private String verdictOf(String command) {
    check(command);
    String content = "sh: 1: quoted: not found\nBAD\ngrep: quoted\n";
    Json verdict = box.feed(content, "check", "--file=b.js", "--content=-", "--format=json").json();
    return verdict.get("errors").items().stream()
        .map(error -> error.string("reason"))
        .findFirst()
        .orElse(verdict.string("status"));
  }
}
