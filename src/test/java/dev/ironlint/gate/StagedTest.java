package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Result;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StagedTest extends InProject {
  private Result staged() {
    return box.run("check", "--staged");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      textBlock =
          """
      ! grep -n debugger § write § true
      ! grep -n debugger § write § false
      ! grep -Hn debugger "$@" § pre-commit § true
      ! grep -n debugger $IRONLINT_FILES § pre-commit § false
      ! grep -rn debugger src § pre-commit § true
      """)
  void judgesTheIndexAndLeavesTheWorkingCopyAlone(String command, String event, boolean hasCommit) {
    box.sh(hasCommit ? "true" : "rm -rf .git && git init -q");
    check(command, "on", List.of(event), "files", "*.js");

    box.sh("echo 'debugger;' > src/a.js && git add src && echo clean > src/a.js");
    Result refusal = staged();
    assertObjects(refusal, "debugger;");
    assertThat(refusal.err()).doesNotContain("ironlint-tmp");

    box.sh("git add src && echo 'debugger;' > src/a.js && echo 'debugger;' > src/untracked.js");
    assertThat(staged().out()).isEqualTo("pass\n");
    assertThat(box.read("src/a.js")).isEqualTo("debugger;\n");
    assertThat(box.top.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void aKnownToolsMessageNamesTheProjectAndNotItsCopy() {
    box.write(".gitignore", ".venv\n");
    box.write("go.mod", "module a\n");
    box.script(
        ".venv/bin/go",
        "#!/bin/sh\n[ ! -f a.go ] || { echo \"a.go:1:1: in $PWD/a.go\"; exit 1; }\n");
    box.policy("checks: {vet: {uses: go-vet}}");
    box.commit();
    box.sh("echo staged > a.go && git add a.go && echo later > a.go");

    assertObjects(staged(), "in " + box.project.resolve("a.go"));
  }

  @Test
  void seesPastAssumeUnchanged() {
    box.sh(
        "echo 'debugger;' > src/a.js && git add src && git update-index --assume-unchanged src/a.js && echo clean > src/a.js");

    assertThat(staged().status()).isEqualTo(2);
  }

  @Test
  void theCopyOfTheIndexReachesDependenciesAndRunsTheApprovedScript() {
    box.write(".gitignore", "node_modules/\n");
    box.write("node_modules/dep/index.js", "dependency");
    box.script(".ironlint/scripts/c.sh", "#!/bin/sh\nexit 0\n");
    box.sh("echo 2 > src/a.js && git add -A && echo 3 > src/a.js");
    box.script(
        ".ironlint/scripts/c.sh",
        "#!/bin/sh\ncat node_modules/dep/index.js src/a.js; git diff --cached --name-only; exit 1\n");
    check(".ironlint/scripts/c.sh", "on", List.of("pre-commit"), "files", "*.js");

    assertObjects(staged(), "dependency2", "src/a.js");
    assertThat(box.read("node_modules/dep/index.js")).isEqualTo("dependency");
  }

  @Test
  void readsTheIndexThatGitNames() {
    box.sh(
        "cp .git/index .git/other && echo 'debugger;' > src/a.js && GIT_INDEX_FILE=.git/other git add src");
    assertThat(staged().status()).isZero();

    box.env.put("GIT_INDEX_FILE", ".git/other");
    assertThat(staged().status()).isEqualTo(2);
  }

  @Test
  void countsOnlyNewFindingsAndDefersNothing() {
    box.policy("checks: {c: {files: '*.js', forbid: debugger, defer: true}}");
    box.write("src/a.js", "debugger;\nlet a;\nlet b;\n");
    box.commit();

    box.sh("git mv src/a.js src/b.js && sed -i '1i let c;' src/b.js && git add -A");
    assertThat(staged().status()).isZero();
    box.sh("echo 'debugger; // new' >> src/b.js && git add -A");
    assertObjects(staged(), "src/b.js:5");
  }

  @Test
  void aMergeDoesNotAnswerForTheOtherSide() {
    box.sh(
        "git checkout -qb other && echo 'debugger;' > src/b.js && git add -A && git commit -qm b && git checkout -q main && git merge -q --no-ff --no-commit other");

    assertThat(staged().status()).isZero();
  }

  @Test
  void findsTheOneBadFileAmongTwelveThousand() {
    box.policy(
        """
        checks:
          each: {files: '*.js', forbid: debugger}
          set: {files: '*.js', on: [pre-commit], run: '! grep -l debugger "$@"'}
        """);
    box.sh(
        "seq -f 'src/f%g.js' 11997 | xargs touch; touch 'src/two words.js' ./-x.js; echo 'debugger;' > src/zz.js; git add -A");

    List<Json> blocks =
        box.run("check", "--staged", "--format", "json").json().get("blocks").items();

    assertThat(blocks)
        .hasSize(2)
        .allSatisfy(
            block -> assertThat(block.string("message")).contains("src/zz.js").hasLineCount(1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1i", "$a"})
  void aFileThatBothSidesChangedAnswersOnlyForWhatTheMergeAdds(String where) {
    box.policy(NO_NEW_DEBUGGER);
    box.sh("seq 20 > src/a.js && git commit -qam base && git checkout -qb other");
    box.sh("echo 'debugger;' >> src/a.js && git commit -qam theirs && git checkout -q main");
    box.sh("sed -i '" + where + " ours' src/a.js && git commit -qam ours");
    box.sh("git merge -q --no-commit other || true; sed -i '/^[<=>]/d' src/a.js; git add -A");
    assertThat(staged().out()).isEqualTo("pass\n");
    box.sh("echo 'debugger; // new' >> src/a.js && git add -A");
    assertObjects(staged(), "src/a.js:23");
  }

  @Test
  void aHugeFileThatNoCheckCoversIsNotRead() {
    box.sh("echo x > data.bin && git add -A && truncate -s 257M data.bin");
    assertThat(staged().status()).isZero();
  }

  @Test
  void aDeletionAloneRunsTheChecksThatJudgeTheWholeTree() {
    check("test -f src/a.js", "on", List.of("pre-commit"), "files", "*.js");
    box.sh("git rm -q src/a.js");
    assertThat(staged().status()).isEqualTo(2);
    assertThat(box.run("check", "--since", "HEAD").status()).isEqualTo(2);
  }

  @Test
  void aCopyOfTheIndexHasTheFilesThatGitOverlooks() {
    check("grep -q committed settings.txt", "on", List.of("pre-commit"));
    box.write("settings.txt", "committed\n");
    box.commit();
    box.sh("git update-index --skip-worktree settings.txt; echo local > settings.txt");
    box.sh("echo 1 > b.txt; git add b.txt");
    assertThat(box.run("check", "--staged").status()).isZero();

    box.write("b.txt", "not staged\n");
    assertThat(box.run("check", "--staged").status()).isZero();
  }

  @Test
  void aFileThatMovesOutOfAChecksScopeIsAReasonToRunIt() {
    check("test -e src/a.js", "on", List.of("pre-commit"), "files", "src/**");
    box.commit();
    box.sh("git mv src/a.js a.js");

    assertObjects(staged(), "[c]");
    assertObjects(box.run("ci", "--base", "HEAD"), "[c]");
  }
}
