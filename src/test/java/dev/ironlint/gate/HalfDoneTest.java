package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.linter.Linters;
import dev.ironlint.policy.Deferral;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the agent is told of work that is under way. */
class HalfDoneTest extends InProject {
  @ParameterizedTest
  @CsvSource({
    "eslint, @typescript-eslint/await-thenable",
    "eslint, @typescript-eslint/require-await",
    "oxlint, prefer-const",
    "checkstyle, UnusedImports",
    "pmd, UnnecessaryImport"
  })
  void theFirstOfTwoStepsWaitsByDefault(String tool, String rule) {
    var deferral = new Deferral(false, Linters.presets().get(tool).deferredRules());

    assertThat(deferral.covers(rule)).isTrue();
  }

  @Test
  void aConflictsNoteLeavesOutTheSyntaxErrorsThatItsMarkersCause() {
    installShellcheck("grep -q '^<<<<<<<'");
    box.write("a.sh", "echo\n");
    box.commit();
    box.sh(
        "git checkout -qb other; echo 'echo 1' > a.sh; git commit -qam 1; git checkout -q main; echo 'echo 2' > a.sh; git commit -qam 2");

    Result after = claude.bash("git merge -q other || true").after();

    assertThat(Claude.note(after))
        .contains("a.sh", "conflict markers")
        .doesNotContain("Unexpected");
  }

  @Test
  void eachFileOfOneRunIsLoggedWithThatRunsWholeTime() {
    installShellcheck("sleep 0.1; false");
    box.commit();

    script("echo 'echo a' > a.sh; echo 'echo b' > b.sh");

    assertThat(
            Pattern.compile("\"elapsed_ms\":(\\d+)")
                .matcher(log())
                .results()
                .map(time -> Long.valueOf(time.group(1)))
                .distinct())
        .singleElement()
        .matches(millis -> millis >= 100);
  }

  /** The linter finds a syntax error in each file on which a command succeeds. */
  private void installShellcheck(String isBroken) {
    box.script(
        ".venv/bin/shellcheck",
        """
 #!/bin/sh
 for file; do
   case $file in -) input=/dev/stdin ;; -*) continue ;; *) input=$file ;; esac
   { %s; } < "$input" &&
     found=$found${found:+,}'{"file":"'$file'","line":1,"level":"error","code":1072,"message":"Unexpected"}'
 done
 echo '{"comments":['"$found"']}'
 test -z "$found"
 """
            .formatted(isBroken));
    box.write(".gitignore", ".venv/\n.ironlint/\n");
    box.policy("checks: {lint: {uses: shellcheck}}");
  }
}
