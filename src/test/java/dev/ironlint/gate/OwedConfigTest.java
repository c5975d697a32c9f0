package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** While a config change is owed, linters use the config from before it. */
class OwedConfigTest extends InProject {
  private static final String UNQUOTED = "echo $1\n";

  /** The linter finds an unquoted `$1`, unless the config in its directory switches that off. */
  @BeforeEach
  void installLinter() {
    box.script(
        ".venv/bin/shellcheck",
        """
 #!/bin/sh
 found=
 for file; do
   case $file in -) text=$(cat) ;; -*) continue ;; *) text=$(cat "$file") ;; esac
   case $text in *' $1'*) grep -qs SC2086 .shellcheckrc ||
     found=$found${found:+,}'{"file":"'$file'","line":1,"column":6,"level":"error","code":2086,"message":"Quote it"}' ;;
   esac
 done
 echo '{"comments":['"$found"']}'
 test -z "$found"
 """);
    box.write(".gitignore", ".venv/\n");
    box.write(".shellcheckrc", "shell=sh\n");
    box.policy("checks: {lint: {uses: shellcheck}}");
    box.commit();
  }

  private Result weaken() {
    return script("echo disable=SC2086 >> .shellcheckrc").after();
  }

  @Test
  void aWeakeningThatLandedLetsNoEditThrough() {
    assertObjects(weaken(), "weakens ShellCheck");

    assertObjects(claude.propose("a.sh", UNQUOTED), "a.sh:1:6: SC2086");
    assertSilent(claude.write("a.sh", "echo\n"));
  }

  @Test
  void norTheCodeOfItsOwnCommandNorTheStop() {
    Result after = script("echo disable=SC2086 >> .shellcheckrc; echo 'echo $1' > a.sh").after();

    assertObjects(after, "weakens ShellCheck", "a.sh:1:6: SC2086");
    assertObjects(claude.stop(), "weakens ShellCheck", "a.sh:1:6: SC2086");
    assertObjects(claude.propose("b.sh", UNQUOTED), "SC2086");
  }

  @Test
  void theNewConfigHoldsOnceThePersonHasAllowedIt() {
    String id = allowId(weaken());

    assertThat(box.run("allow", id).status()).isZero();

    assertSilent(claude.write("a.sh", UNQUOTED));
  }
}
