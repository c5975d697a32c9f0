package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** More content than one call may hold. The large files are sparse, and never read. */
@Tag("real")
class HugeChangeTest extends InProject {
  private static final String GROW = "truncate -s 200M $(seq -f 'src/big%g.js' 100)";

  @BeforeEach
  void forbid() {
    box.policy(NO_NEW_DEBUGGER);
  }

  @Test
  void theLargestFilesAreToldOfAndTheRestIsJudged() {
    Result told = script(GROW + "; echo 'debugger;' > src/a.js").after();

    assertObjects(told, "src/a.js");
    assertThat(Claude.forPerson(told)).contains("could not check 100 ", "src/big", "512 MiB");
    assertObjects(claude.stop(), "src/a.js");
  }

  @Test
  void soItIsWithTheFilesOfAWholeTurn() {
    assertSilent(script("touch $(seq -f 'src/big%g.js' 100)"));
    script(GROW + "; echo 'debugger;' > src/a.js");

    // Both refusals look at the turn's other files.
    assertObjects(claude.propose("src/b.js", "debugger;\n"), "src/b.js");
    assertObjects(claude.propose("src/b.js", "// eslint-disable-line\n"), "suppressions");
    Result held = claude.stop();
    assertObjects(held, "src/a.js");
    assertThat(Claude.forPerson(held)).contains("could not check 100 ");
  }

  @Test
  void whatGitHoldsOfTheFilesCountsToo() {
    box.sh("for i in $(seq 9); do truncate -s 60M big$i.js; echo $i >> big$i.js; done");
    box.sh("git config core.compression 1");
    box.commit();

    Result told = script("rm big*.js; echo 'debugger;' > src/a.js").after();

    assertObjects(told, "src/a.js");
    assertThat(Claude.forPerson(told)).contains("could not check 9 ");
  }
}
