package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.linter.spec.SpecIndex;
import dev.ironlint.linter.warm.WorkerPool;
import dev.ironlint.policy.Event;
import dev.ironlint.testing.Eventually;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever befalls a worker, the verdict is right and no process is left. */
@Tag("real")
class WorkerLifeTest extends WorkerCase {
  private int versions;

  @ParameterizedTest
  @ValueSource(strings = {"eslint", "prettier", "tsc", "mypy"})
  void killedStoppedOrStarvedItGivesWay(String tool) {
    project(tool);
    assertThat(found(tool, faulty(tool))).hasSize(1);
    assertThat(commandLines).hasValue(0);
    // With no files left to open and no memory left to take, the next read or allocation fails.
    for (String harm : List.of("kill -KILL ", "kill -STOP ", "prlimit --nofile=0 --as=0 --pid ")) {
      long harmed = pid();
      box.sh(harm + harmed);

      assertThat(found(tool, faulty(tool))).as(harm).hasSize(1);
      box.sh("echo >> " + config(tool));
      assertThat(found(tool, faulty(tool))).as(harm).hasSize(1);

      if (harm.startsWith("kill")) {
        Eventually.holds("the worker has ended", () -> !Eventually.isRunning(harmed));
      }
    }
    List<Long> last = linters.workers().stream().map(WorkerPool.Status::pid).toList();
    linters.close();
    Eventually.holds("all have ended", () -> last.stream().noneMatch(Eventually::isRunning));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "process.exit(0)",
        "fs.writeSync(1, 'rubbish\\n')",
        "fs.writeSync(1, '{}\\n')",
        "for (;;);"
      })
  void oneThatMisbehavesGivesWayAndIsSoonLeftAlone(String mischief) {
    project("eslint");
    timeout = Duration.ofSeconds(mischief.startsWith("for") ? 8 : 120);
    box.write(
        "eslint.config.mjs",
        "import fs from 'fs'; if (process.argv[1].endsWith('eslint.mjs')) { fs.appendFileSync('../starts', 'x'); "
            + mischief
            + " }\nexport default [{rules: {'no-debugger': 2}}];");

    for (int call = 0; call < (mischief.startsWith("for") ? 1 : 4); call++) {
      assertThat(found("eslint", faulty("eslint"))).containsExactly("a.js:1 no-debugger");
    }

    assertThat(box.read("../starts")).hasSizeBetween(1, 2);
    assertThat(linters.workers()).isEmpty();
  }

  @Test
  void aRememberedAnswerNeedsNoWorkerAndOutlastsOtherContents() {
    project("eslint");
    ChangedFile first = faulty("eslint");
    found("eslint", first);
    found("eslint", faulty("eslint"));
    box.sh("kill -KILL " + pid());
    Eventually.holds("it is gone", () -> linters.workers().isEmpty());

    assertThat(found("eslint", first)).hasSize(1);

    assertThat(linters.workers()).isEmpty();
    assertThat(commandLines).hasValue(0);
  }

  @Test
  void aWorkerSeesNoSecretAndEndsPastTheMemoryBound() {
    project("eslint");
    box.env.put("MY_CANARY", "secret");
    found("eslint", faulty("eslint"));
    assertThat(box.sh("tr '\\0' '\\n' < /proc/" + pid() + "/environ"))
        .contains("PATH=")
        .doesNotContain("MY_CANARY");
    linters.close();
    linters = new Linters(new WorkerPool.Bounds(10, 1_000_000, Duration.ofHours(1)));

    assertThat(found("eslint", faulty("eslint"))).hasSize(1);

    assertThat(linters.workers()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"tsc", "mypy"})
  void withoutTheServerTheCacheLiesOutsideTheProject(String tool) {
    project(tool);
    ChangedFile subject = faulty(tool);
    String before = tree();

    assertThat(cold(tool, subject).findings()).hasSize(1);

    assertThat(tree()).isEqualTo(before);
    assertThat(box.sh("find ../.cache/ironlint/" + tool + "-*/cache -type f")).isNotEmpty();
  }

  @Test
  void twoProposalsOfOneSizeDoNotShareACachedVerdict() {
    project("mypy");
    box.write("a.py", "a: int = 10\n");

    assertThat(cold("mypy", proposed("a.py", "a: int = 11\n")).findings()).isEmpty();
    assertThat(cold("mypy", proposed("a.py", "a: int = ''\n")).findings()).hasSize(1);
  }

  @Test
  void checkstyleFollowsItsConfigAndGivesWay() {
    SpecExample example = new SpecExample("checkstyle", SpecIndex.document("checkstyle", 1), false);
    example.install(box);
    timeout = Duration.ofMinutes(10);
    example.files("project").forEach(box::write);
    ChangedFile faulty = edit(example.text("file"), example.text("clean"), example.text("faulty"));
    assertThat(found("checkstyle", faulty)).containsExactly(example.text("file") + ":1 NeedBraces");
    long first = pid();
    ChangedFile invalid = proposed(example.text("file"), example.text("invalid"));
    assertThat(lint("checkstyle", invalid)).isEqualTo(cold("checkstyle", invalid));
    box.sh("sed -i s/NeedBraces/EmptyBlock/ conf/rules.xml");
    assertThat(found("checkstyle", faulty)).isEmpty();
    assertThat(pid()).isEqualTo(first);

    String filter =
        "<module name='SuppressionFilter'><property name='file' value='\\${config_loc}\\/quiet.xml'\\/><property name='optional' value='true'\\/><\\/module>&";
    box.sh(
        "sed -i \"s/EmptyBlock/NeedBraces/; s/<module name=.TreeWalker/"
            + filter
            + "/\" conf/rules.xml");
    assertThat(found("checkstyle", faulty)).hasSize(1);
    box.write(
        "conf/quiet.xml",
        "<!DOCTYPE suppressions PUBLIC '-//Checkstyle//DTD SuppressionFilter Configuration 1.2//EN' 'https://checkstyle.org/dtds/suppressions_1_2.dtd'><suppressions><suppress checks='.' files='.'/></suppressions>");
    assertThat(found("checkstyle", faulty)).as("with a file that the config names").isEmpty();

    box.sh("rm conf/quiet.xml; kill -STOP " + first);

    assertThat(found("checkstyle", faulty)).hasSize(1);
    Eventually.holds("the worker has ended", () -> !Eventually.isRunning(first));
    for (String harm : List.of("kill -KILL ", "prlimit --nofile=0 --pid ")) {
      assertThat(found("checkstyle", faulty)).hasSize(1);
      long harmed = pid();
      box.sh(harm + harmed);

      assertThat(found("checkstyle", faulty)).as(harm).hasSize(1);
      Eventually.holds("the worker has ended", () -> !Eventually.isRunning(harmed));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"project", "projectService"})
  void eslintTakesInANewFileAndANewImport(String option) {
    install("typed-9");
    box.write("tsconfig.json", "{\"compilerOptions\": {\"lib\": [\"es2015\"], \"types\": []}}");
    box.write(
        "eslint.config.mjs",
        """
        import ts from 'typescript-eslint';
        import imports from 'eslint-plugin-import';
        export default [{files: ['**/*.ts'], plugins: {ts: ts.plugin, import: imports},
          settings: {'import/resolver': {node: {extensions: ['.ts']}}, 'import/extensions': ['.ts']},
          languageOptions: {parser: ts.parser, parserOptions: {%s: true}},
          rules: {'ts/no-floating-promises': 2, 'import/no-cycle': 2}}];
        """
            .formatted(option));
    String calls = "import { f } from './deep/b';\nf();\nexport const a = 1;\n";
    assertThat(found("eslint", stored("src/a.ts", "export const a = 1;\n"))).isEmpty();
    long first = pid();

    assertThat(found("eslint", proposed("src/deep/b.ts", "export async function f() {}\nf();\n")))
        .containsExactly("src/deep/b.ts:2 ts/no-floating-promises");
    box.write("src/deep/b.ts", "export async function f() {}\n");
    assertThat(found("eslint", stored("src/a.ts", calls)))
        .containsExactly("src/a.ts:2 ts/no-floating-promises");
    box.write("src/deep/b.ts", "import { a } from '../a';\nexport const f = () => a;\n");
    assertThat(agreed("eslint", stored("src/a.ts", calls)))
        .containsExactly("src/a.ts:1 import/no-cycle");
    assertThat(pid()).isEqualTo(first);
  }

  @ParameterizedTest
  @ValueSource(strings = {"conda", "typed-8/conda"})
  void mypyTakesInNewImportsAndModulesThatComeAndGo(String set) {
    install(set);
    event = Event.STOP;
    box.write("mypy.ini", "[mypy]\nfiles = src\n");
    box.write("src/__init__.py", "");
    assertThat(found("mypy", stored("src/a.py", "a = 1\n"))).isEmpty();
    long first = pid();

    assertThat(agreed("mypy", stored("src/a.py", "import csv\na: int = csv.excel\n")))
        .containsExactly("src/a.py:2 assignment");
    box.write("src/b.py", "import base64\nb: str = base64.b64encode(b'')\n");
    assertThat(agreed("mypy", stored("src/a.py", "from src import b\na: int = b.b\n")))
        .containsExactly("src/a.py:2 assignment", "src/b.py:2 assignment");
    box.sh("rm src/b.py");
    assertThat(agreed("mypy", stored("src/a.py", "a = 2\n"))).isEmpty();
    assertThat(pid()).isEqualTo(first);
  }

  @Test
  void theWorkersTypeCheckStrictly() {
    install("typed-9");
    box.sh("cp " + Path.of("src/main/resources/dev/ironlint/workers").toAbsolutePath() + "/* .");

    assertThat(box.sh("node_modules/.bin/tsc -p . || true")).isEmpty();
    assertThat(box.sh("mypy --strict mypy_worker.py || true")).startsWith("Success");
  }

  private void project(String tool) {
    install(tool.equals("mypy") ? "conda" : "typed-9");
    box.write("eslint.config.mjs", "export default [{rules: {'no-debugger': 2}}];\n");
    box.write(".prettierrc", "{}\n");
    box.write("tsconfig.json", "{\"compilerOptions\": {\"lib\": [\"es5\"], \"types\": []}}\n");
    box.write("mypy.ini", "[mypy]\n");
  }

  private static String config(String tool) {
    return Map.of(
            "eslint",
            "eslint.config.mjs",
            "prettier",
            ".prettierrc",
            "tsc",
            "tsconfig.json",
            "mypy",
            "mypy.ini")
        .get(tool);
  }

  /** New content each time, which no memory can answer for. */
  private ChangedFile faulty(String tool) {
    String gap = " ".repeat(++versions);
    return switch (tool) {
      case "tsc" -> stored("a.ts", "export const a: number =" + gap + "'';\n");
      case "mypy" -> stored("a.py", "a: int =" + gap + "''\n");
      default -> proposed("a.js", "debugger" + gap + ";\n");
    };
  }

  @Test
  void eslintForgetsARefusedTextAfterItPrintedThatFilesConfig() {
    install("typed-8");
    box.write("tsconfig.json", "{\"compilerOptions\": {\"lib\": [\"es2015\"], \"types\": []}}");
    box.write(
        ".eslintrc.cjs",
        """
        module.exports = {root: true, parser: '@typescript-eslint/parser', plugins: ['@typescript-eslint'],
          parserOptions: {project: './tsconfig.json'}, rules: {'@typescript-eslint/no-floating-promises': 2}};
        """);
    box.write("a.ts", "export {};\n");
    box.write("b.ts", "export async function f() {}\n");

    assertThat(found("eslint", proposed("b.ts", "export function f() {}\nconst = ;\n")))
        .containsExactly("b.ts:2 syntax");

    assertThat(found("eslint", proposed("a.ts", "import { f } from './b';\nf();\n")))
        .containsExactly("a.ts:2 @typescript-eslint/no-floating-promises");
  }

  @Test
  void mypyTakesInAnEditableInstall() {
    install("conda");
    event = Event.STOP;
    box.sh(
        "mv .venv tools; tools/bin/python -m venv --without-pip .venv; ln -s $PWD/tools/bin/mypy .venv/bin");
    box.write("mypy.ini", "[mypy]\nfiles = src\n");
    box.write("libs/shop/__init__.py", "price = 1\n");
    box.write("libs/shop/py.typed", "");
    ChangedFile importer = stored("src/a.py", "import shop\na: str = shop.price\n");
    assertThat(found("mypy", importer)).containsExactly("src/a.py:1 import-not-found");

    box.sh("for site in .venv/lib/*/site-packages; do echo $PWD/libs > $site/shop.pth; done");

    assertThat(agreed("mypy", importer)).containsExactly("src/a.py:2 assignment");
  }

  /** Its exit status is the number of errors, of which the system keeps one byte. */
  @ParameterizedTest
  @ValueSource(ints = {127, 256})
  void checkstyleFailsAtAnyNumberOfErrors(int errors) {
    SpecExample example = new SpecExample("checkstyle", SpecIndex.document("checkstyle", 1), false);
    example.install(box);
    timeout = Duration.ofMinutes(10);
    example.files("project").forEach(box::write);
    String code = "class A { void f(boolean b) {\n" + "if (b) return;\n".repeat(errors) + "} }\n";

    LintResult result = cold("checkstyle", stored(example.text("file"), code));

    assertThat(result.failures()).isEmpty();
    assertThat(result.findings()).hasSize(errors).allMatch(Finding::fails);
  }

  @Test
  void tscTakesInAManifestThatChangesTheKindOfModules() {
    install("typed-9");
    event = Event.STOP;
    box.write("package.json", "{}");
    box.write(
        "tsconfig.json",
        "{\"compilerOptions\": {\"module\": \"nodenext\", \"lib\": [\"es5\"], \"types\": []}}");
    box.write("src/b.ts", "export const b = 1;\n");
    ChangedFile importer = stored("src/a.ts", "export { b } from './b';\n");
    assertThat(found("tsc", importer)).isEmpty();

    box.write("src/package.json", "{\"type\": \"module\"}");

    assertThat(agreed("tsc", importer)).containsExactly("src/a.ts:1 TS2835");
  }
}
