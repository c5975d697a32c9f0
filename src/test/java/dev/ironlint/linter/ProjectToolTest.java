package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.policy.Event;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.util.Base64;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole-project tools and the places where programs are found, with shell scripts for programs. */
class ProjectToolTest extends LinterCase {
  private static final String FAILING_VITEST =
      """
     #!/bin/sh
     cat >"${3#*=}" <<'END'
     {"testResults": [{"name": "a.js", "assertionResults": [{"status": "failed", "fullName": "sum",
      "failureMessages": ["wrong\\n  at a.js:1:1\\n  at run (node_modules/vitest/run.js:1:1)"]}]}]}
     END
     exit 1
     """;

  /** Reports each line with "bad", fails outright on "crash", and counts its runs. */
  private void standInForGo() {
    event = Event.STOP;
    box.write("go.mod", "module a\n");
    box.write(".gitignore", ".venv\n");
    box.script(
        ".venv/bin/go",
        """
        #!/bin/sh
        echo >>"$HOME/runs"
        ! grep -q crash *.go || { echo 'cannot load'; exit 1; }
        ! grep -Hn bad *.go | sed 's/:\\([0-9]*\\):/:\\1:1: /' | grep .
        """);
  }

  @Test
  void theOldProjectIsCheckedOnceForSeveralStops() {
    standInForGo();
    box.write("b.go", "bad\n");

    assertThat(found("go-vet", landed("a.go", "one\n", "two\n"))).isEmpty();
    assertThat(found("go-vet", landed("a.go", "one\n", "bad\n"))).containsExactly("a.go:1 ");
    assertThat(found("go-vet", landed("a.go", "bad\n", "bad\nnext turn\n"))).isEmpty();
    assertThat(box.read("../runs")).hasSize(4);
  }

  @Test
  void buildOutputAndLogsDoNotCostASecondStopAnOldRun() {
    standInForGo();
    box.write(".gitignore", ".venv\nbuild\n*.log\n");
    box.write("build/made.go", "");
    box.write("b.go", "bad\n");
    assertThat(found("go-vet", landed("a.go", "one\n", "two\n"))).isEmpty();
    box.write("server.log", "started\n");

    assertThat(found("go-vet", landed("a.go", "two\n", "three\n"))).isEmpty();
    assertThat(box.read("../runs")).hasSize(3);
  }

  @Test
  void argumentsThatTheProgramRefusedAreNotTriedAtEachStop() {
    event = Event.STOP;
    box.write("go.mod", "module a\n");
    box.script(
        ".venv/bin/golangci-lint",
        """
     #!/bin/sh
     echo >>"$HOME/runs"
     case $2 in
     --out-format=*) echo '{"Issues": []}' >"${2#*:}";;
     *) echo 'unknown flag: --output'; exit 3;;
     esac
     """);

    assertThat(found("golangci-lint", landed("a.go", "one\n", "two\n"))).isEmpty();
    assertThat(found("golangci-lint", landed("a.go", "two\n", "three\n"))).isEmpty();

    assertThat(box.read("../runs")).hasSize(3);
  }

  @Test
  void aFailingTestIsShownWithoutTheRunnersOwnStackFrames() {
    box.write("package.json", "{\"devDependencies\": {\"vitest\": \"*\"}}");
    box.script("node_modules/.bin/vitest", FAILING_VITEST);

    assertThat(lint("vitest", stored("a.js", "")).findings())
        .extracting(Finding::message)
        .containsExactly("wrong\n  at a.js:1:1");
  }

  /** The test of `app` fails if the source of `lib`, on which it depends, says "bad". */
  private void workspace(String entry, String config) {
    event = Event.STOP;
    box.write(".gitignore", "node_modules\n");
    box.write("package.json", "{\"workspaces\": [\"*\"]}");
    box.write("lib/package.json", "{\"name\": \"lib\", \"main\": \"" + entry + "\"}");
    box.write("lib/vitest.config.js", "");
    box.write("app/package.json", "{\"name\": \"app\", \"dependencies\": {\"lib\": \"*\"}}");
    box.write("app/vitest.config.js", config);
    box.write("other/package.json", "{\"name\": \"other\"}");
    box.write("other/vitest.config.js", "");
    box.script(
        "node_modules/.bin/vitest",
        FAILING_VITEST.replace(
            "cat >",
            """
            [ "${PWD##*/}" != lib ] && grep -q bad ../node_modules/lib/a.js ||
              { echo '{"testResults": []}' >"${3#*=}"; exit 0; }
            cat >"""));
    box.sh("ln -s ../lib node_modules/lib");
  }

  @Test
  void theTestsOfAPackageThatDependsOnAChangedOneAreRun() {
    workspace("a.js", "");

    assertThat(found("vitest", landed("lib/a.js", "good", "bad")))
        .containsExactly("app/a.js:0 sum");
    assertThat(found("vitest", landed("lib/a.js", "bad", "bad still"))).isEmpty();
  }

  @Test
  void aDependentPackageOutsideTheChecksScopeIsNotRun() {
    workspace("a.js", "");
    covers = name -> !name.startsWith("app/");

    assertThat(found("vitest", landed("lib/a.js", "good", "bad"))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"'', 0", "alias, 1", "import shared from ../shared, 1"})
  void aPackageThatImportsABuildIsRunOnlyIfItsConfigMayLeadToTheSources(String config, int count) {
    workspace("dist/a.js", config);

    assertThat(found("vitest", landed("lib/a.js", "good", "bad"))).hasSize(count);
  }

  @ParameterizedTest
  @CsvSource({"200001010000, 0", "209901010000, 1"})
  void aPackageThatImportsABuildIsRunOnceThatHoldsTheChange(String builtAt, int count) {
    workspace("dist/a.js", "");
    ChangedFile source = landed("lib/a.js", "good", "bad");
    box.sh("mkdir lib/dist; touch -t " + builtAt + " lib/dist/a.js");

    assertThat(found("vitest", source)).hasSize(count);
  }

  @Test
  void aChangeThatBreaksTheBuildIsNotBlamedOnTheConfig() {
    standInForGo();

    assertThat(lint("go-vet", landed("a.go", "one\n", "crash\n")).findings())
        .extracting(Finding::message)
        .containsExactly("go worked before this change, but now fails: exit status 1\ncannot load");
  }

  @Test
  void anOldVueTscGetsNoWorker() {
    linters = new Linters(true);
    box.write("tsconfig.json", "{}");
    box.write("node_modules/vue-tsc/package.json", "{}");
    box.write("node_modules/vue-tsc/index.js", "function run() {}\n");
    box.script("node_modules/.bin/vue-tsc", "#!/bin/sh\n");
    box.script("../bin/node", "#!/bin/sh\ntouch \"$HOME/started\"\n");
    box.env.put("PATH", box.project.resolveSibling("bin") + ":" + box.env.get("PATH"));

    assertThat(found("vue-tsc", stored("a.ts", ""))).isEmpty();
    assertThat(box.project.resolveSibling("started")).doesNotExist();
  }

  /** The stand-in finds a fault in old.py, and in use.py with version 2 of a package. */
  @ParameterizedTest
  @CsvSource({"pyright, true", "pyright, false", "pytest, true", "pytest, false"})
  void whatAnUpgradeBreaksIsNewAndAnOldFindingStaysOld(String tool, boolean checkedBefore) {
    event = Event.STOP;
    box.write(".gitignore", ".venv\n");
    box.write(".venv/pyvenv.cfg", "");
    box.write(".venv/lib/site-packages/dep.py", "1");
    box.script(
        ".venv/bin/" + tool,
        """
      #!/bin/sh
      files="old $(grep -q 2 .venv/lib/site-packages/dep.py && echo use)"
      for option; do case $option in --junitxml=*) exec >"${option#*=}"; esac; done
      case $0 in
      *pyright) printf '{"generalDiagnostics": [{"file": "%s.py", "rule": "r", "severity": "error"}]}\\n' $files;;
      *) echo '<testsuite>'
        for f in $files; do echo "<testcase file='$f.py' name='$f'><failure>$$</failure></testcase>"; done
        echo '</testsuite>';;
      esac
      exit 1
      """);
    box.write("use.py", "import dep\n");
    box.write("uv.lock", "dep 1\n");
    ChangedFile old = stored("old.py", "");
    if (checkedBefore) {
      assertThat(found(tool, old)).hasSize(1);
    }
    box.write(".venv/lib/site-packages/dep.py", "2");

    assertThat(found(tool, landed("uv.lock", "dep 1\n", "dep 2\n")))
        .singleElement()
        .asString()
        .startsWith("use.py");
  }

  @Test
  void aChangeThatBreaksTheToolIsAFindingAndAnOlderBreakIsNoVerdict() {
    standInForGo();

    assertThat(found("go-vet", landed("a.go", "one\n", "crash\n")))
        .containsExactly("a.go:0 failed");
    assertThat(broken("go-vet", landed("a.go", "crash\n", "crash too\n")).detail())
        .contains("cannot load");
  }

  /** The places are those that Poetry 2.5, Pipenv 2020.11 and Hatch 1.18 chose. */
  @ParameterizedTest
  @CsvSource({
    "'', POETRY_CACHE_DIR, virtualenvs/a-%s-py3.12",
    "Pipfile, WORKON_HOME, a-%s",
    "'', HATCH_DATA_DIR, env/virtual/a/%s/a"
  })
  void findsAnEnvironmentOutsideTheProject(String hashed, String variable, String place) {
    box.write("pyproject.toml", "[tool.ruff]\n");
    byte[] digest =
        HexFormat.of().parseHex(Bytes.of(box.project.resolve(hashed).toString()).sha256());
    String hash = Base64.getUrlEncoder().encodeToString(digest).substring(0, 8);
    box.env.put(variable, box.top.resolve("outside").toString());
    box.script(
        box.top.resolve("outside/" + place.formatted(hash) + "/bin/ruff").toString(),
        """
        #!/bin/sh
        echo '[{"filename": "a.py", "code": "E999", "location": {"row": 1}}]'; exit 1
        """);

    assertThat(found("ruff", stored("a.py", "a = (\n"))).containsExactly("a.py:1 syntax");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'scripts': {\n},\n'devDependencies': {\n'vitest': '3',\n'zod': '4'\n}}",
        "{'scripts': {\n'watch': 'vitest watch'\n},\n'devDependencies': {\n'vitest': '3'\n}}"
      })
  void anOldFailureStaysOldWhenTheManifestKeepsItsPackages(String manifest) {
    event = Event.STOP;
    box.write(".gitignore", "node_modules\n");
    box.write("a.js", "import { test } from 'vitest';\n");
    box.script("node_modules/.bin/vitest", FAILING_VITEST);
    String before = "{'scripts': {\n},\n'devDependencies': {\n'vitest': '3'\n}}";

    assertThat(
            found(
                "vitest",
                landed("package.json", before.replace('\'', '"'), manifest.replace('\'', '"'))))
        .isEmpty();
  }
}
