package dev.ironlint.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.gate.InProject;
import dev.ironlint.json.Json;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckCommandTest extends InProject {
  @Test
  void printsTheVerdictAsTextAndAsJson() {
    assertThat(box.run("check", "--file", "./src/a.js", "--content", "debugger"))
        .isEqualTo(new Result(2, "block\n", "block: [no-debugger] ./src/a.js\n  1:debugger\n"));
    Json verdict = box.run("check", "--file", "src/a.js", "--format", "json").json();
    assertThat(verdict.string("status")).isEqualTo("pass");
    assertThat(verdict.get("passed")).isEqualTo(Json.of(List.of("no-debugger")));
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      --file a.txt --content x, 0, no checks matched
      --file a.txt --content x --require-match, 2, no check matched
      --file a.txt --content debugger --check no-debugger --force, 2, block
      --file a.txt --content x --explain, 0, no-debugger skipped out_of_scope
      --file a.js --content x --event pre-commit --explain, 0, no-debugger skipped event
      --file=-x.js --content=debugger, 2, -x.js
      --file a.js --content @src/a.js, 0, pass
      --file missing.js, 1, no such file
      --file= --content x, 1, is a directory
      --config src, 1, is a directory
      --file ../.gitconfig, 1, outside the project
      --file ../.gitconfig --allow-external-paths, 0, pass
      --file src/a.js --check nope, 1, unknown check nope
      --file src/a.js --force, 1, --force needs --check
      --content x, 1, --content needs --file
      --event write, 1, --event needs
      --config sub/.ironlint.yml, 1, there is no policy file
      --since nowhere, 1, no commit
      --file a.js --file b.js, 1, only once
      --file --staged, 1, --file
      --file src/a.js --format xml, 1, --format
      --file src/a.js --config .ironlint.yml --format json, 0, schema_version
      """)
  void takesEveryFlag(String arguments, int status, String said) {
    Result result = box.run(("check " + arguments).split(" "));

    assertThat(result.all()).contains(said);
    assertThat(result.status()).isEqualTo(status);
  }

  @Test
  void exitsByTheStateOfThePolicy() {
    check("exit 127");
    assertThat(box.run("check", "--file", "src/a.js").status()).isEqualTo(3);
    box.write(".ironlint.yml", NO_NEW_DEBUGGER);
    assertThat(box.run("check", "--format", "json"))
        .returns(4, Result::status)
        .returns("error", result -> result.json().string("status"));
    box.write(".ironlint.yml", "checks: {c: {files: '[', run: 'true'}}");
    assertThat(Stream.of("check", "validate", "trust").map(box::run).map(Result::status))
        .containsExactly(1, 1, 1);
  }

  @Test
  void givesACheckAbsolutePathsFromAnyDirectory() {
    check("echo \"$PWD|$IRONLINT_ROOT|$IRONLINT_EVENT|$IRONLINT_FILE|$IRONLINT_FILES\"; exit 1");
    box.directory = box.project.resolve("src");

    assertThat(box.run("check", "--file", "new.js", "--content", "").err())
        .contains("@|@|write|@/src/new.js|@/src/new.js".replace("@", box.project.toString()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "! grep -n BAD",
        "! grep -n BAD \"$IRONLINT_FILE\"",
        "! grep -n BAD \"$IRONLINT_TMPFILE\"",
        "! grep -n BAD \"$@\""
      })
  void aTwoEventCheckMeansTheSameInASweep(String command) {
    check(command, "on", List.of("write", "pre-commit"));
    box.write("exempt.txt", "ironlint-disable: c\nBAD\n");
    assertThat(box.run("check").status()).isZero();

    box.write("bad.txt", "BAD\n");
    assertThat(box.run("check").status()).isEqualTo(2);
    assertThat(box.run("check", "--file", "new.txt", "--content", "BAD").status()).isNotZero();
  }

  @Test
  void aSpaceInANameDisarmsNothing() {
    box.write("a b.ts", "BAD\n");
    check("! grep -Hn BAD \"$@\"", "on", List.of("pre-commit"));
    assertObjects(box.run("check"), "a b.ts:1");

    check("! grep -n BAD $IRONLINT_FILES", "on", List.of("pre-commit"));
    assertThat(box.run("check").status()).isEqualTo(3);
  }

  @Test
  void aSetIsSplitOnlyWhenItWouldNotFit() {
    check("echo $# >> ../runs; : \"$@\"", "on", List.of("pre-commit"), "files", "*.js");
    box.run("check");
    assertThat(box.read("../runs")).isEqualTo("1\n");

    box.sh("rm ../runs; seq -f 'src/a-rather-long-name-%g.js' 5000 | xargs touch");
    assertThat(box.run("check").status()).isZero();
    assertThat(box.read("../runs").lines().mapToInt(Integer::parseInt).sum()).isEqualTo(5001);
  }

  @Test
  void aSweepCoversAllThatGitDoesFromAnyDirectory() {
    box.policy("checks: {c: {files: ['src/**/*.js', '*.yml'], run: '! grep -a BAD'}}");
    box.write("src/x/a.js", Bytes.wrap("\u00e9 BAD".getBytes(ISO_8859_1)));
    box.write(".github/ci.yml", "BAD");
    box.write("src/ignored.js", "BAD");
    box.write(".gitignore", "ignored.js");
    box.sh("rm src/a.js; ln -s x/a.js src/link.js");

    for (String start : List.of("", "src")) {
      box.directory = box.project.resolve(start);
      assertThat(box.run("check", "--format", "json").json().get("blocks").items())
          .map(block -> block.string("file"))
          .containsExactly(".github/ci.yml", "src/x/a.js");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-c diff.mnemonicPrefix=true", "-c diff.noprefix=true"})
  void readsAnyDiffThatGitMakes(String settings) {
    assertThat(box.feed("", "check", "--diff", "-").status()).isZero();
    box.write("moved.js", "debugger;\n");
    box.write("gone.js", "other\n");
    box.commit();
    box.write("src/é \"q\".js", "++ b/x\n-- a/y\ndebugger;\n");
    String diff =
        box.sh(
            "git mv moved.js arrived.js; git rm -q gone.js; git add -A; git "
                + settings
                + " diff --cached");

    assertThat(
            box.feed(diff, "check", "--diff", "-", "--format", "json").json().get("blocks").items())
        .map(block -> block.string("file"))
        .containsExactly("arrived.js", "src/é \"q\".js");
  }

  @Test
  void refusesWhatIsNoDiffOrLeavesTheProject() {
    assertThat(box.feed("hello", "check", "--diff", "-").err()).contains("not a unified diff");
    assertThat(box.feed("--- a/x\n+++ b/../x\n", "check", "--diff", "-").err())
        .contains("stdin:2", "out of the project");
  }

  @Test
  void sinceMeasuresAgainstTheMergeBase() {
    box.policy(NO_NEW_DEBUGGER);
    box.write("src/a.js", "debugger;\nlet a;\nlet b;\n");
    box.commit();
    box.sh(
        "git checkout -qb work && git mv src/a.js src/b.js && echo 'let c;' >> src/b.js && git commit -qam work");
    box.sh(
        "git checkout -q main && echo fixed > src/a.js && git commit -qam fix && git checkout -q work");
    assertThat(box.run("check", "--since", "main").out()).isEqualTo("pass\n");

    box.write("src/c.js", "debugger;");
    assertObjects(box.run("check", "--since", "main"), "src/c.js");
  }

  @Test
  void testExposesACheckThatCanNeverFire() {
    box.policy(
        """
        checks:
          good: {files: 'src/**/*.{ts,js}', run: '! grep -n BAD', examples: {block: [BAD], pass: [fine]}}
          on-set: {files: 'lib/[ab]?.ts', on: [stop], run: '! grep -rn BAD lib', examples: {block: [BAD], pass: [fine]}}
          typo: {files: '*', run: '! grep -n BDA', examples: {block: [BAD]}}
          untested: {files: '*', forbid: x}
        """);

    assertThat(box.run("test"))
        .isEqualTo(
            new Result(
                2,
                """
        ok    good
        ok    on-set
        FAIL  typo
              block example 1 passed: BAD
        none  untested has no examples
        4 example(s) as stated, 1 not
        """,
                ""));
    assertThat(box.run("test", "--check", "good").status()).isZero();
    assertThat(box.project.resolve("lib")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "! grep BAD /dev/stdin",
        "test $(wc -c) -lt 20",
        "! grep -E 'BAD|shift$'",
        "! grep BAD $1",
        "! grep BAD \"${1}\"",
        "for f; do ! grep BAD \"$f\" || exit 1; done",
        "while [ $# -gt 0 ]; do ! grep BAD \"$1\" || exit 1; shift; done"
      })
  void aCheckMeansTheSameOnAProposalAndInASweepHoweverItTakesItsInput(String command) {
    String bad = "BAD, and far too long for a file\n";
    check(command, "files", "*.js", "on", List.of("write", "pre-commit"));
    assertThat(box.run("check").out()).isEqualTo("pass\n");
    assertThat(box.run("check", "--file", "src/a.js", "--content", bad).out()).isEqualTo("block\n");

    box.write("src/z.js", bad);

    assertThat(box.run("check").out()).isEqualTo("block\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"awk '{print $1}' /dev/null", "f() { test \"$1\"; }; f x"})
  void anotherProgramsFirstArgumentDoesNotSplitTheSet(String command) {
    check(command + "; echo run >> ../runs", "on", List.of("pre-commit"));

    assertThat(box.run("check").out()).isEqualTo("pass\n");
    assertThat(box.read("../runs")).isEqualTo("run\n");
  }

  @Test
  void aCommitOnABranchFromBeforeThePolicyPassesWithANotice() {
    box.sh("git checkout -q --orphan old && git rm -qrf . && git commit -q --allow-empty -m old");
    box.sh("git checkout -q main && git checkout -q old && echo debugger > b.js && git add b.js");

    Result staged = box.run("check", "--staged");

    assertThat(staged.status()).as(staged.all()).isZero();
    assertThat(staged.err()).contains("nothing was checked");
    assertThat(box.run("check").status()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {".ironlint.yml", "src/.ironlint.yml"})
  void aCommitIsRefusedUnderAPolicyThatHasVanished(String policy) {
    box.write(policy, NO_DEBUGGER);
    box.commit();
    box.run("trust", "--config", policy);
    box.sh("rm " + policy + " && echo debugger > src/a.js && git add -A");

    assertThat(box.run("check", "--staged").status()).isEqualTo(4);
  }

  @Test
  void anUntrustedPolicyFurtherDownIsNotTakenForNone() {
    box.run("untrust");
    box.sh("git mv .ironlint.yml src/ && echo debugger > src/a.js && git add -A");

    assertThat(box.run("check", "--staged").status()).isEqualTo(4);
    assertThat(box.run("check").status()).isEqualTo(4);
  }
}
