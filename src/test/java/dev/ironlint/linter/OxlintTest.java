package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.policy.Event;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every case runs by the command line and by the warm server, with the real oxlint. */
@Tag("real")
@ParameterizedClass(name = "warm: {0}")
@ValueSource(booleans = {false, true})
class OxlintTest extends LinterCase {
  private static final String DEBUGGER = "debugger;\n";
  private static final String STRICT = "{\"rules\":{\"no-debugger\":\"error\"}}";
  private static final String TYPED =
      "{options: {typeAware: true, typeCheck: true, reportUnusedDisableDirectives: 'error'}}";

  @Parameter boolean warm;

  @BeforeEach
  void equip() {
    RealTools.equip(box);
    linters = new Linters(warm);
  }

  /** The first call is the command line's even where a server follows. */
  private List<String> twice(ChangedFile... subjects) {
    List<String> first = found("oxlint", subjects);
    assertThat(found("oxlint", subjects)).isEqualTo(first);
    return first;
  }

  @Test
  void overridesAndIgnoresApplyUnderTheRealName() {
    box.write(
        ".oxlintrc.jsonc",
        """
        {"rules": {"no-debugger": "error"}, "ignorePatterns": ["/gen"], // comment
         "overrides": [{"files": ["src/*.test.ts"], "rules": {"no-debugger": "off"}}]}
        """);
    box.write(".eslintignore", "legacy.ts\n");
    box.write(".gitignore", "local.ts\n");
    box.sh("git init -q");

    for (String ignored : List.of("src/a.test.ts", "gen/a.ts", "legacy.ts", "a.min.js")) {
      assertThat(twice(proposed(ignored, DEBUGGER))).as(ignored).isEmpty();
    }
    for (String linted : List.of("src/gen/a.ts", "local.ts", "a b#é%[id].ts")) {
      assertThat(twice(proposed(linted, DEBUGGER)))
          .containsExactly(linted + ":1 eslint/no-debugger");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'', ?",
    "\"denyWarnings\":true, ''",
    "\"maxWarnings\":0, ''",
    "\"maxWarnings\":1, ?"
  })
  void aWarningFailsExactlyWhenTheCommandLineWould(String option, String mark) {
    box.write("base.json", "{\"options\":{" + option + "}}");
    box.write(".oxlintrc.json", "{\"extends\":[\"./base.json\"]}");
    box.write("sub/.oxlintrc.json", "{}");

    for (String name : List.of("a.ts", "sub/a.ts")) {
      assertThat(twice(edit(name, "\n", DEBUGGER)))
          .containsExactly(name + ":1 eslint/no-debugger" + mark);
      box.write(name, DEBUGGER);
      Result own = box.exec(Bytes.EMPTY, List.of("node_modules/.bin/oxlint", name));
      assertThat(own.status()).isEqualTo(mark.isEmpty() ? 1 : 0);
    }
  }

  @Test
  void aNestedConfigReplacesTheRootsRulesAndIgnores() {
    box.write(".oxlintrc.json", "{\"ignorePatterns\":[\"sub/a.ts\"],\"rules\":{\"no-console\":2}}");
    box.write("sub/.oxlintrc.json", STRICT);
    box.write("sub/deep/oxlint.json", "{}");

    assertThat(twice(proposed("sub/a.ts", DEBUGGER + "console.log()\n")))
        .containsExactly("sub/a.ts:1 eslint/no-debugger");
    assertThat(twice(proposed("sub/deep/a.ts", DEBUGGER)))
        .containsExactly("sub/deep/a.ts:1 eslint/no-debugger");
  }

  @Test
  void theSuppressionsFileApplies() {
    box.write(".oxlintrc.json", STRICT);
    assertThat(twice(proposed("a.ts", DEBUGGER))).hasSize(1);
    box.write("oxlint-suppressions.json", "{\"a.ts\":{\"no-debugger\":{\"count\":1}}}");

    assertThat(twice(proposed("a.ts", DEBUGGER))).isEmpty();
    assertThat(twice(proposed("a.ts", "export {};\n"))).isEmpty();
    assertThat(twice(edit("a.ts", DEBUGGER, DEBUGGER + "a();\n" + DEBUGGER)))
        .contains("a.ts:3 eslint/no-debugger");
  }

  @Test
  void suppressionsCoverThePluginsRulesToo() {
    box.write(
        ".oxlintrc.json",
        """
        {"plugins": ["typescript", "react", "jsx-a11y"], "categories": {"correctness": "error"},
         "rules": {"typescript/no-explicit-any": 2, "react/rules-of-hooks": 2}}
        """);
    String code = "export function f(a: any) { if (a) useState(); return <img />; }\n";
    box.write("src/a.tsx", code);
    assertThat(twice(proposed("src/a.tsx", code))).hasSizeGreaterThan(2);

    box.sh("node_modules/.bin/oxlint --suppress-all src");

    assertThat(twice(proposed("src/a.tsx", code))).isEmpty();
  }

  @Test
  void aChangeAnywhereInTheConfigChainCountsAtOnce() {
    box.write(
        "oxlint.config.ts", "import base from './lint/base.ts'; export default {extends: [base]}");
    box.write("lint/base.ts", "export default {rules: {'no-debugger': 2}}");
    ChangedFile subject = proposed("a.ts", DEBUGGER);
    assertThat(twice(subject)).containsExactly("a.ts:1 eslint/no-debugger");

    box.write("lint/base.ts", "export default {rules: {'no-debugger': 1}}");
    assertThat(twice(subject)).containsExactly("a.ts:1 eslint/no-debugger?");
    box.write("lint/base.ts", "export default {rules: {'no-debuggex': 1}}");
    assertThat(broken("oxlint", subject)).isEqualTo(broken("oxlint", subject));
  }

  @Test
  void aProjectWithoutAConfigGetsTheDefaults() {
    assertThat(twice(proposed("a.vue", "<script>\ndebugger\n</script>\n")))
        .containsExactly("a.vue:2 eslint/no-debugger?");
    assertThat(twice(proposed("a.ts", "let a = (;"))).containsExactly("a.ts:1 syntax");
  }

  @Test
  void anImportCycleIsNewOnlyOnce() {
    box.write(".oxlintrc.json", "{\"plugins\":[\"import\"],\"rules\":{\"import/no-cycle\":2}}");
    box.write("b.ts", "import './a';\n");
    String cycle = "import './b';\nexport {};\n";

    assertThat(twice(edit("a.ts", "export {};\n", cycle)))
        .containsExactly("a.ts:1 import/no-cycle");
    assertThat(twice(edit("a.ts", cycle, "// note\n" + cycle))).isEmpty();
    assertThat(twice(proposed("c.ts", "import './d';\n"), proposed("d.ts", "import './c';\n")))
        .hasSize(2);
  }

  @Test
  void aPluginsRuleIsApplied() {
    box.write(".oxlintrc.json", "{\"jsPlugins\":[\"./own.mjs\"],\"rules\":{\"own/no-if\":2}}");
    String plugin =
        "export default {meta: {name: 'own'}, rules: {'no-if': {create: c => ({IfStatement(node) { %s }})}}}";
    box.write("own.mjs", plugin.formatted("c.report({node, message: 'no'})"));
    ChangedFile subject = proposed("a.ts", "if (a) b();\n");
    assertThat(twice(subject)).containsExactly("a.ts:1 own/no-if");

    box.write("own.mjs", plugin.formatted("throw new Error('fault')"));
    assertThat(broken("oxlint", subject).detail()).contains("fault");
    assertThat(broken("oxlint", subject).detail()).contains("fault");
  }

  @ParameterizedTest
  @ValueSource(strings = {".oxlintrc.json", "oxlint.config.ts"})
  void typesAreCheckedAfterTheWrite(String config) {
    box.write(
        config,
        config.endsWith(".ts")
            ? "export default " + TYPED
            : TYPED.replace("'", "").replaceAll("(?!true)\\b\\w+", "\"$0\""));
    box.write("tsconfig.json", "{}");
    box.write("src/b.ts", "export const b = '';\n");
    String before =
        """
        import { b } from './b';
        export const old: number = b;
        // oxlint-disable-next-line typescript/no-floating-promises
        Promise.resolve();
        """;
    String after = before + DEBUGGER + "export const a: boolean = b;\n";

    assertThat(twice(edit("src/a.ts", "", after)))
        .containsExactly("src/a.ts:5 eslint/no-debugger?");
    event = Event.AFTER_WRITE;
    assertThat(found("oxlint", landed("src/a.ts", before, after)))
        .containsExactly("src/a.ts:5 eslint/no-debugger?", "src/a.ts:6 typescript/TS2322");
    judgedAtWrite = true;
    assertThat(found("oxlint", landed("src/a.ts", before, after)))
        .containsExactly("src/a.ts:6 typescript/TS2322");
  }
}
