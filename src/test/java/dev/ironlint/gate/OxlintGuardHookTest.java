package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Eventually;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Result;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** `--policy oxlint-guard` through Claude Code's hooks, with the real oxlint. */
@Tag("real")
class OxlintGuardHookTest extends InSandbox {
  private static final String CONFIG = ".oxlintrc.json";
  private static final String STRICT = "{\"rules\":{\"no-debugger\":\"error\"}}";
  private static final String DEBUGGER = "debugger;\n";
  private static final String MISTYPED = "export const a: number = '';\n";
  private static final String VETO = "Blocked:";
  private static final String VIOLATIONS = "oxlint-guard: lint violations found.";

  private Claude claude;

  @BeforeEach
  void equip() {
    box.env.put("PATH", RealTools.bin() + ":" + box.env.get("PATH"));
    box.write(CONFIG, STRICT);
    claude = new Claude(box, "s", "--policy", "oxlint-guard");
  }

  private void realOxlint() {
    box.sh("ln -s " + RealTools.nodeModules() + " node_modules");
  }

  private void standIn(String script) {
    box.script("node_modules/.bin/oxlint", "#!/bin/sh\n" + script + "\n");
  }

  @Test
  void theLinterSeesNoneOfTheCallersOtherVariables() {
    box.env.put("MY_CANARY", "visible");
    standIn("echo \"a.ts:1:1: error a(b): saw [$MY_CANARY]\"; exit 1");

    assertThat(claude.write("a.ts", "a").after().err()).startsWith(VIOLATIONS).contains("saw []");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "{'categories':{'correctness':'off'},'rules':{'eqeqeq':'error'}}",
        "{'plugins':[],'rules':{'eqeqeq':'error'}}",
        "{'extends':['./lax.json'],'rules':{'eqeqeq':'error'}}"
      })
  void everyWayToLeaveARuleOffIsVetoed(String config) {
    box.write(CONFIG, "{\"rules\":{\"eqeqeq\":\"error\"}}");
    box.write("lax.json", "{\"rules\":{\"no-debugger\":\"off\"}}");

    assertThat(claude.propose(CONFIG, config.replace('\'', '"')).err()).startsWith(VETO);
  }

  @Test
  void anOffInAnOverrideExcusesNoOther() {
    String config =
        """
        {"rules": {"eqeqeq": "error"},
         "overrides": [{"files": ["*.test.ts"], "rules": {"eqeqeq": "off"}}]}
        """;
    box.write(CONFIG, config);

    assertThat(claude.edit(CONFIG, "error", "off").before().err())
        .startsWith(VETO)
        .contains("eqeqeq");
    assertThat(claude.edit(CONFIG, "*.test.ts", "*.ts").before().err()).startsWith(VETO);
  }

  @Test
  void aStricterEditPassesBesideARuleThatIsOff() {
    box.write(
        CONFIG,
        """
        {"rules": {"eqeqeq": "off", "curly": "warn"},
         "overrides": [{"files": ["src/**"], "rules": {"eqeqeq": "error"}}]}
        """);

    assertThat(claude.edit(CONFIG, "warn", "error").silent()).isTrue();
  }

  @Test
  void aLargeWriteIsNeitherVetoedNorSkipped() {
    realOxlint();
    String filler = "// filler\n".repeat(120_000);

    assertThat(claude.write("data.csv", filler).silent()).isTrue();
    assertThat(claude.write("a.js", filler + DEBUGGER).after().err()).contains("a.js:120001:1");
  }

  @Test
  void aNewWarningIsPassedOn() {
    realOxlint();
    box.write(CONFIG, "{}");

    Result after = claude.write("a.js", DEBUGGER).after();

    assertThat(after.status()).isZero();
    assertThat(Claude.note(after)).contains("no-debugger");
  }

  @Test
  void oldViolationsAreLeftOutAndNothingIsWrittenIntoTheProject() {
    realOxlint();
    box.write("a.ts", DEBUGGER + "// tpyo\n");

    assertThat(claude.edit("a.ts", "tpyo", "typo").silent()).isTrue();
    assertThat(claude.edit("a.ts", "// typo\n", MISTYPED).after().err())
        .startsWith(VIOLATIONS)
        .contains("TS2322")
        .doesNotContain("no-debugger");
    assertThat(claude.stop()).isEqualTo(Claude.SILENCE);
    assertThat(box.project.toFile().list()).containsOnly(CONFIG, "a.ts", "node_modules");
  }

  @Test
  void phrasesInTheOutputDecideNothing() {
    realOxlint();

    assertThat(
            claude
                .write("tsgolint.ts", "export const a: 'No files found to lint' = 1;")
                .after()
                .err())
        .startsWith(VIOLATIONS)
        .contains("TS2322");
  }

  @Test
  void aBrokenConfigIsToldToThePersonAndIsNoViolation() {
    realOxlint();
    box.write(CONFIG, "{");

    Result after = claude.write("a.js", "export {};\n").after();

    assertThat(after.status()).isZero();
    assertThat(Claude.forPerson(after)).contains("could not check a.js", CONFIG);
  }

  @Test
  void aJsoncConfigIsUsedAndGuardedAndVueFilesAreLinted() {
    realOxlint();
    box.sh("mv .oxlintrc.json .oxlintrc.jsonc");

    assertThat(claude.write("a.vue", "<script>debugger</script>").reported()).isTrue();
    assertThat(claude.edit(".oxlintrc.jsonc", "error", "off").refused()).isTrue();
  }

  @Test
  void aScratchFileIsLeftAloneAndASiblingWorktreeIsLintedWithItsOwnTools() {
    box.commit();
    box.sh("git worktree add -q ../sibling; ln -s " + RealTools.nodeModules() + " ../sibling/");

    assertThat(claude.write("../scratch/a.js", DEBUGGER).silent()).isTrue();
    assertThat(claude.write("../sibling/a.js", DEBUGGER).after().err()).startsWith(VIOLATIONS);
  }

  @Test
  void aDenoScriptIsCheckedWithoutItsNeighbours() {
    String shebang = "#!/usr/bin/env -S deno run\n";
    box.env.put("PATH", RealTools.nodeModules() + "/.bin:" + box.env.get("PATH"));
    box.write("neighbour.ts", MISTYPED);

    assertThat(claude.write("a.ts", shebang + "console.log(1);\n").silent()).isTrue();
    assertThat(claude.write("a.ts", shebang + MISTYPED).after().err()).contains("deno check");
  }

  @Test
  void aMissingDenoIsNamed() {
    assertThat(claude.write("a.ts", "#!/usr/bin/env deno\n").after().err().strip())
        .endsWith("deno is not on PATH. Install Deno.");
  }

  @Test
  void aTimeOutEndsTheLintersChildrenAndIsNoViolation() {
    box.env.put("IRONLINT_TIMEOUT", "1");
    standIn("sleep 400 & echo $! >>\"$HOME/pids\"; wait");

    Result after = claude.write("a.ts", "a").after();

    assertThat(after.status()).isZero();
    assertThat(Claude.forPerson(after)).contains("timed out");
    Eventually.holds(
        "the children have ended",
        () -> box.read("../pids").lines().map(Long::valueOf).noneMatch(Eventually::isRunning));
  }

  @Test
  void aMorphEditMayNameItsFileAsTheTarget() {
    realOxlint();
    Function<String, Json> morph =
        file -> Json.object("target_file", box.project.resolve(file), "code_edit", "x");

    assertThat(claude.event("PreToolUse", "morph_edit", morph.apply(CONFIG)).err())
        .startsWith(VETO);
    assertThat(
            claude
                .call("morph_edit", morph.apply("a.js"), () -> box.write("a.js", DEBUGGER))
                .reported())
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{", "[]", "{}", "{\"tool_name\":\"Write\"}"})
  void inputThatNamesNoFileIsPassedOver(String input) {
    assertThat(box.feed(input, "hook", "claude-code", "--policy", "oxlint-guard"))
        .isEqualTo(Claude.SILENCE);
  }
}
