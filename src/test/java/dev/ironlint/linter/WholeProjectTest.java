package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.policy.Event;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A pass means that the project's own run of a tool passes, and a refusal that it fails. */
@Tag("real")
class WholeProjectTest extends WorkerCase {
  private static final String TSCONFIG =
      """
      {"compilerOptions": {"strict": true, "lib": ["es2015"], "types": [], "module": "commonjs"}}""";

  @BeforeEach
  void equip() {
    install("typed-9");
    box.write("package.json", "{}");
    event = Event.STOP;
  }

  @Test
  void anOldTypeErrorFollowsItsCodeIntoAnotherFileButACopyIsNew() {
    box.write("tsconfig.json", TSCONFIG);
    String faulty = "export const wrong: string = 1;\n";
    String rest = "export const a = 1;\n";
    ChangedFile pasted = landed("b.ts", "export {};\n", "export {};\n" + faulty);

    assertThat(agreed("tsc", landed("a.ts", rest + faulty, rest), pasted)).isEmpty();
    assertThat(agreed("tsc", landed("a.ts", rest + faulty, faulty), pasted))
        .containsExactly("b.ts:2 TS2322");
  }

  @Test
  void aPackageThatImportsAChangedSiblingIsChecked() {
    workspace("src/index.ts");

    assertThat(
            agreed(
                "tsc",
                landed(
                    "packages/a/src/index.ts",
                    "export const one = 1;\n",
                    "export const uno = 1;\n")))
        .containsExactly("packages/b/use.ts:1 TS2305");
  }

  @Test
  void aFindingThatMayComeFromASiblingsOldBuildSaysSo() {
    workspace("dist/index.d.ts");
    box.write("packages/a/dist/index.d.ts", "export declare const one: 1;\n");
    box.sh("touch -t 202001010000 packages/a/dist/index.d.ts");
    ChangedFile use = landed("packages/b/use.ts", "export {};\n", "export { two } from 'a';\n");

    assertThat(lint("tsc", use).findings().getFirst().message())
        .contains("packages/a/dist", "Build a first");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whatAnUpgradeBreaksIsNewAndAnOldFindingStaysOld(boolean checkedBefore) {
    box.write("app/tsconfig.json", TSCONFIG);
    box.write("app/node_modules/dep/index.d.ts", "export const one: number;\n");
    box.write("app/use.ts", "import { one } from 'dep';\nexport const n: number = one;\n");
    ChangedFile old = stored("app/old.ts", "export const n: number = '';\n");
    String manifest = "{\"dependencies\": {\n\"dep\": \"%d\"\n}}";
    box.write("package.json", manifest.formatted(1));
    if (checkedBefore) {
      assertThat(found("tsc", old)).hasSize(1);
    }
    box.write("app/node_modules/dep/index.d.ts", "export const one: string;\n");

    assertThat(agreed("tsc", landed("package.json", manifest.formatted(1), manifest.formatted(2))))
        .containsExactly("app/use.ts:2 TS2322");
  }

  @Test
  void anUntouchedCallerOfAFunctionThatBecameAsyncIsLintedAtTheStop() {
    box.write("tsconfig.json", TSCONFIG);
    box.write(
        "eslint.config.mjs",
        """
        import ts from 'typescript-eslint';
        export default [ts.configs.base, {files: ['**/*.ts'], languageOptions: {parserOptions: {projectService: true}},
          rules: {'@typescript-eslint/no-floating-promises': 2}}];
        """);
    box.write("index.ts", "export * from './save';\n");
    box.write("direct.ts", "import * as all from './save';\nall.save();\nPromise.resolve();\n");
    box.write("barrel.ts", "import { save } from '.';\nsave();\n");
    ChangedFile save =
        landed("save.ts", "export function save() {}\n", "export async function save() {}\n");

    assertThat(agreed("eslint", save))
        .containsExactly(
            "barrel.ts:2 @typescript-eslint/no-floating-promises",
            "direct.ts:2 @typescript-eslint/no-floating-promises");
    event = Event.WRITE;
    assertThat(found("eslint", save)).isEmpty();
  }

  @Test
  void aNewFindingCannotTakeThePlaceOfASuppressedOne() {
    box.write("eslint.config.mjs", "export default [{rules: {eqeqeq: 2}}];");
    box.write("eslint-suppressions.json", "{\"a.js\": {\"eqeqeq\": {\"count\": 1}}}");
    String before = "if (a == b) one();\n\n\nfunction two() {\n}\n";
    String after = "if (a === b) one();\n\n\nfunction two() {\n  return left == right;\n}\n";

    assertThat(agreed("eslint", edit("a.js", before, after))).containsExactly("a.js:5 eqeqeq");
    assertThat(agreed("eslint", landed("a.js", before, after))).containsExactly("a.js:5 eqeqeq");
    assertThat(agreed("eslint", stored("a.js", before))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"typed-8", "typed-9"})
  void legacyConfigsCascadeFromWhereTheProjectRunsEslint(String set) {
    install(set);
    event = Event.WRITE;
    box.write("tsconfig.json", TSCONFIG);
    box.write(".eslintignore", "src/test/made.js\n");
    box.write(
        ".eslintrc.json",
        """
        {"root": true, "rules": {"no-debugger": 2}, "overrides": [{"files": "src/**/*.ts",
          "parser": "@typescript-eslint/parser", "parserOptions": {"project": "./tsconfig.json"}}]}""");
    box.write("src/test/.eslintrc.json", "{}");

    assertThat(
            agreed(
                "eslint",
                edit("src/test/a.ts", "", "debugger;\n"),
                edit("src/test/made.js", "", "debugger;\n")))
        .containsExactly("src/test/a.ts:1 no-debugger");
    assertThat(
            found(
                "eslint",
                stored("types.d.ts", "type A = 1;\n"),
                stored("A.vue", "<script>\n</script>\n"),
                stored("src/b.ts", "type = ;\n")))
        .containsExactly("src/b.ts:1 syntax");
  }

  private void workspace(String entry) {
    box.write("pnpm-workspace.yaml", "packages: [packages/*]\n");
    box.write("packages/a/package.json", "{\"name\": \"a\", \"types\": \"" + entry + "\"}");
    box.write("packages/a/tsconfig.json", TSCONFIG);
    box.write("packages/a/src/index.ts", "export const one = 1;\n");
    box.write(
        "packages/b/package.json", "{\"name\": \"b\", \"dependencies\": {\"a\": \"workspace:*\"}}");
    box.write("packages/b/tsconfig.json", TSCONFIG);
    box.write("packages/b/use.ts", "export { one } from 'a';\n");
    box.sh("mkdir packages/b/node_modules; ln -s ../../a packages/b/node_modules/a");
  }

  @Test
  void theCallerOfAnEditedWrapperIsLintedWhenWhatItWrapsBecomesAsync() {
    box.write("tsconfig.json", TSCONFIG);
    box.write(
        "eslint.config.mjs",
        """
        import ts from 'typescript-eslint';
        export default [ts.configs.base, {files: ['**/*.ts'], languageOptions: {parserOptions: {projectService: true}},
          rules: {'@typescript-eslint/no-floating-promises': 2}}];
        """);
    String wrapper = "import { save } from './save';\nexport const keep = () => save();\n";
    box.write("caller.ts", "import { keep } from './keep';\nkeep();\n");

    assertThat(
            agreed(
                "eslint",
                landed(
                    "save.ts", "export function save() {}\n", "export async function save() {}\n"),
                landed("keep.ts", wrapper, "// Saves.\n" + wrapper)))
        .containsExactly("caller.ts:2 @typescript-eslint/no-floating-promises");
  }
}
