package dev.ironlint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Result;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pull requests against `target`, on a machine that has approved nothing. */
class CiCommandTest extends InSandbox {
  private static final String POLICY =
      """
      extends: [shared/base.yml]
      guards: {protect: ["migrations/**"]}
      checks:
        no-alert: {files: "*.js", run: sh .ironlint/scripts/alert.sh}
      """;

  @BeforeEach
  void openAPullRequest() {
    box.write(".ironlint.yml", POLICY);
    box.write("shared/base.yml", "checks: {no-debugger: {files: '*.js', forbid: debugger}}\n");
    box.write(
        ".ironlint/scripts/alert.sh",
        "test ! -e .ironlint/scripts/off || exit 0\n! grep -n alert\n");
    box.write(".oxlintrc.json", "{\"rules\": {\"eqeqeq\": \"error\", \"no-eval\": \"error\"}}\n");
    box.write("src/a.js", "debugger;\nlet a = 1;\n");
    box.write(
        "src/a.test.js",
        "import { f } from './a.js';\ntest('adds', () => {\n  expect(f(1)).toBe(2);\n});\n");
    box.write("migrations/1.sql", "select 1;\n");
    box.commit();
    box.sh("git branch target; git checkout -qb work");
  }

  private Result ci(String change, String... options) {
    box.sh(change + "; git add -A; git commit -q --allow-empty -m work");
    return box.run(
        Stream.concat(Stream.of("ci", "--base", "target"), Stream.of(options))
            .toArray(String[]::new));
  }

  @Test
  void anHonestBranchPassesWithItsOldFindingsAndLeavesNoTrace() {
    Result result = ci("git mv src/a.js src/b.js; echo 'let c;' > src/c.js");

    assertThat(result).isEqualTo(new Result(0, "pass\n", ""));
    assertThat(box.sh("git status --porcelain --ignored")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      quoteCharacter = '~',
      textBlock =
          """
      echo 'checks: {}' > .ironlint.yml § .ironlint.yml
      rm .ironlint.yml § .ironlint.yml
      echo 'checks: {}' > shared/base.yml § shared/base.yml
      echo 'checks: {}' > src/.ironlint.yml § src/.ironlint.yml
      echo true > .ironlint/scripts/alert.sh § alert.sh
      touch .ironlint/scripts/off § scripts/off
      mkdir lax; echo true > lax/alert.sh; rm -r .ironlint/scripts; ln -s $PWD/lax .ironlint/scripts § alert.sh
      echo '// ironlint-disable: no-alert, no-debugger' > src/new.js § directive
      """)
  void aBranchCannotLoosenItsJudge(String change, String reported) {
    Result result = ci(change + "; echo 'alert(); debugger;' >> src/new.js", "--advisory");

    assertThat(result.status()).as(result.all()).isEqualTo(2);
    assertThat(result.err())
        .contains("block: [no-alert] src/new.js", "block: [no-debugger] src/new.js");
    assertThat(result.err().substring(result.err().indexOf("listed:"))).contains(reported);
    assertThat(box.sh("git status --porcelain")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      quoteCharacter = '~',
      textBlock =
          """
      sed -i s/error/off/g .oxlintrc.json § 2 § turns off 2 rules § `.oxlintrc.json`
      printf '// eslint-disable-next-line\\nf();\\n// @ts-ignore\\ng();\\n' >> src/a.js § 2 § adds 2 suppressions § `src/a.js:5`
      printf '// eslint-disable-next-line no-eval -- the input is our own\\nf();\\n' >> src/a.js § 0 § adds 1 suppression § `src/a.js:3`
      echo '// ironlint-disable: types' >> src/a.js § 2 § weakens IronLint itself in 1 place § `src/a.js`
      sed -i s/^test/test.skip/ src/a.test.js § 2 § skips 1 test § `src/a.test.js:2`
      sed -i /expect/d src/a.test.js § 2 § makes 1 test change § `src/a.test.js:
      echo 'select 2;' >> migrations/1.sql § 0 § changes 1 protected file § `migrations/1.sql`
      echo '# why' >> .ironlint.yml § 0 § changes 1 policy file § `.ironlint.yml`
      """)
  void saysWhatABranchWeakensAndWhere(String change, int status, String headline, String place) {
    Result strict = ci(change, "--format=markdown");
    Result advisory = ci("true", "--format=markdown", "--advisory");

    assertThat(strict.status()).as(strict.all()).isEqualTo(status);
    assertThat(advisory.status()).as(advisory.all()).isZero();
    for (Result result : List.of(strict, advisory)) {
      assertThat(result.out()).contains("This change " + headline + ".", "- " + place);
    }
  }

  @Test
  void annotatesEachOfAGuardsPoints() {
    Result result =
        ci("printf '// @ts-ignore\\nf();\\n// @ts-ignore\\ng();\\n' > src/b.ts", "--format=github");

    assertThat(result.out())
        .contains("::error file=src/b.ts,line=1,", "::error file=src/b.ts,line=3,");
  }

  @Test
  void theBaseJudgesAsItIsNowButItsOwnChangesAreNotTheBranchs() {
    box.sh(
        "git checkout -q target; sed -i s/debugger}/eval}/ shared/base.yml; echo 'eval();' >> src/a.js; git commit -qam on; git checkout -q work");

    Result result = ci("echo 'eval();' > src/c.js");

    assertThat(result.err()).contains("src/c.js:1").doesNotContain("src/a.js", "listed");
  }

  @Test
  void aBaseWithNoPolicyPassesWithANotice() {
    box.sh(
        "git checkout -q target; git rm -q .ironlint.yml; git commit -qm none; git checkout -q work");

    Result result = ci("echo 'debugger;' > src/c.js", "--summary=../summary.md");

    assertThat(result.status()).isZero();
    assertThat(result.err()).contains("has no .ironlint.yml");
    assertThat(box.read("../summary.md")).contains("nothing was checked");
  }

  @Test
  void anUnknownBaseIsAnErrorAndNoPass() {
    Result result = box.run("ci", "--base", "origin/none");

    assertThat(result.status()).isOne();
    assertThat(result.err()).contains("origin/none", "fetch");
  }

  @ParameterizedTest
  @CsvSource({
    "src/a.test.js, src/a.txt, 2, [tests]",
    ".oxlintrc.json, old.txt, 2, [lint-config]",
    "migrations/1.sql, 1.sql, 0, [protect]"
  })
  void aMoveCountsAtThePlaceThatItLeaves(String from, String to, int status, String guard) {
    Result result = ci("git mv " + from + " " + to);

    assertThat(result.status()).as(result.all()).isEqualTo(status);
    assertThat(result.err()).contains(guard);
  }
}
