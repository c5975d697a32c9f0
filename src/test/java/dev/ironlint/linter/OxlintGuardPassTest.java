package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.policy.Event;
import dev.ironlint.testing.RealTools;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** How often the resident process runs oxlint for a file that has old findings. */
@Tag("real")
class OxlintGuardPassTest extends LinterCase {
  private static final String DEBUGGER = "debugger;\n";
  private static final String MISTYPED = "export const a: number = '';\n";

  @BeforeEach
  void equip() {
    String bin = RealTools.nodeModules() + "/.bin";
    box.env.put("PATH", RealTools.bin() + ":" + box.env.get("PATH"));
    box.script(
        "node_modules/.bin/oxlint",
        "#!/bin/sh\necho \"$1\" >>\"$HOME/runs\"\nexec " + bin + "/oxlint \"$@\"\n");
    box.sh("ln -s " + bin + "/tsgolint node_modules/.bin");
    box.write(".oxlintrc.json", "{\"rules\":{\"no-debugger\":\"error\"}}");
    linters = new Linters(true);
    guard = true;
    event = Event.AFTER_WRITE;
  }

  @Test
  void aBaselineIsLintedOnce() {
    assertThat(found("oxlint", landed("a.ts", MISTYPED, "// one\n" + MISTYPED))).isEmpty();
    assertThat(runs()).isEqualTo(2);

    assertThat(found("oxlint", landed("a.ts", MISTYPED, MISTYPED + MISTYPED.replace(" a", " b"))))
        .containsExactly("a.ts:2 typescript/TS2322");
    assertThat(runs()).isEqualTo(3);
  }

  @Test
  void theLanguageServerKnowsTheOldFindingsThatNeedNoTypes() {
    assertThat(found("oxlint", landed("a.ts", DEBUGGER, "// one\n" + DEBUGGER))).isEmpty();

    assertThat(found("oxlint", landed("b.ts", DEBUGGER, DEBUGGER + "eval('a');\n")))
        .containsExactly("b.ts:2 eslint/no-eval?");
    assertThat(runs()).isEqualTo(3);
    assertThat(found("oxlint", landed("c.ts", MISTYPED, "// one\n" + MISTYPED))).isEmpty();
  }

  @Test
  void whatAnotherFileHasBrokenSinceIsNotBlamedOnTheEdit() {
    String user = "import { n } from './b';\nexport const a: number = n;\n";
    box.write("b.ts", "export const n = 1;\n");
    assertThat(found("oxlint", stored("a.ts", user))).isEmpty();
    box.write("b.ts", "export const n = '';\n");

    assertThat(found("oxlint", landed("a.ts", user, "// one\n" + user))).isEmpty();
  }

  private long runs() {
    return box.read("../runs").lines().filter(option -> !option.equals("--lsp")).count();
  }
}
