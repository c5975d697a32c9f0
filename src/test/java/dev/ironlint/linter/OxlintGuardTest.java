package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.linter.run.LintResult;
import dev.ironlint.policy.Event;
import dev.ironlint.testing.RealTools;
import dev.ironlint.verdict.Finding;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The lint half of the oxlint-guard policy, with the real oxlint, tsgolint and Deno. */
@Tag("real")
class OxlintGuardTest extends LinterCase {
  private static final String DEBUGGER = "debugger;\n";
  private static final String STRICT = "{\"rules\":{\"no-debugger\":\"error\"}}";
  private static final String MISTYPED = "export const a: number = '';\n";
  private static final String DENO = "#!/usr/bin/env -S deno run\n";

  @BeforeEach
  void equip() {
    RealTools.equip(box);
    guard = true;
    event = Event.AFTER_WRITE;
  }

  @ParameterizedTest
  @CsvSource({
    "oxlint.config.ts, export default",
    "oxlint.config.mts, export default",
    "oxlint.config.js, export default",
    "oxlint.config.mjs, export default",
    "oxlint.config.cjs, module.exports =",
    ".oxlintrc.json, ''",
    ".oxlintrc.jsonc, /* comment */",
    "oxlint.json, ''"
  })
  void theNearestConfigCountsUnderEachName(String config, String opening) {
    box.write(".oxlintrc.json", "{}");
    box.write("web/" + config, opening + STRICT);

    assertThat(found("oxlint", stored("web/src/a.vue", "<script>debugger</script>")))
        .containsExactly("web/src/a.vue:1 eslint/no-debugger");
  }

  @Test
  void onlyNewFindingsAreReportedAndWarningsAmongThem() {
    box.write(".oxlintrc.json", "{}");
    String old = MISTYPED + DEBUGGER.repeat(3000);

    assertThat(found("oxlint", landed("a.ts", old, "// note\n" + old + "eval('a');\n")))
        .containsExactly("a.ts:3003 eslint/no-eval?");
  }

  @Test
  void phrasesInTheOutputDecideNothing() {
    box.write(".oxlintrc.json", "{\"ignorePatterns\":[\"gen\"]}");

    assertThat(
            found("oxlint", stored("tsgolint.ts", "export const a: 'No files found to lint' = 1;")))
        .containsExactly("tsgolint.ts:1 typescript/TS2322");
    assertThat(found("oxlint", stored("gen/a.ts", MISTYPED))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\"typeAware\":true"})
  void withoutTheBackendTheRestIsLintedAndThePersonIsTold(String option) {
    box.sh("rm node_modules; mkdir -p node_modules/.bin");
    box.sh("ln -s " + RealTools.nodeModules() + "/.bin/oxlint node_modules/.bin");
    box.write(".oxlintrc.json", "{\"options\":{" + option + "}}");

    LintResult result = lint("oxlint", stored("a.ts", MISTYPED + DEBUGGER));

    assertThat(result.findings()).map(Finding::rule).containsExactly("eslint/no-debugger");
    assertThat(result.remarks()).singleElement().asString().contains("without type information");
  }

  @Test
  void aDenoScriptIsCheckedAloneAndNeedsNoOxlintConfig() {
    box.env.put("PATH", RealTools.nodeModules() + "/.bin:" + box.env.get("PATH"));
    box.write("my tools/neighbour.ts", MISTYPED + DEBUGGER);
    String name = "my tools/a.ts";

    assertThat(found("oxlint", stored(name, DENO + "import './neighbour.ts';\n"))).isEmpty();
    assertThat(found("oxlint", stored(name, DENO + MISTYPED + DEBUGGER)))
        .containsExactly(name + ":2 TS2322", name + ":3 no-debugger");
    assertThat(found("oxlint", landed(name, DENO + MISTYPED, DENO + DEBUGGER + MISTYPED)))
        .containsExactly(name + ":2 no-debugger");
    assertThat(found("oxlint", stored(name, DENO + "let a = (;\n")))
        .containsExactly(name + ":2 syntax");
  }
}
