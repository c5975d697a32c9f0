package dev.ironlint.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.gate.InProject;
import dev.ironlint.json.Json;
import dev.ironlint.linter.old.OldCopy;
import dev.ironlint.linter.old.OldProject;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The run of a whole-project command on the project as it was. */
class OldRunTest extends InProject {
  private void atTheStop(String command, Object... keys) {
    check(
        command,
        Stream.concat(
                Stream.of("baseline", true, "on", List.of("stop", "pre-commit"), "files", "src/**"),
                Stream.of(keys))
            .toArray());
    box.commit();
  }

  /** A change is judged alike at the stop and at a commit, with and without other work on disk. */
  private void assertEverywhere(int status, String text) {
    Result stop = claude.stop();
    box.sh("git add -A");
    Result commit = box.run("check", "--staged");
    box.write("notes.txt", "untracked");
    for (Result result : List.of(stop, commit, box.run("check", "--staged"))) {
      assertThat(result.status()).as(result.all()).isEqualTo(status);
      assertThat(result.all()).contains(text);
    }
  }

  @Test
  void doesNotReadOrWriteTheRealBuildDirectory() {
    box.write(".gitignore", "out/\n");
    box.write("out/a.js", "");
    atTheStop(
        "mkdir -p out; [ -s out/a.js ] || cp src/a.js out; cp src/a.js out/last; ! grep -n BAD out/a.js");

    claude.edit("src/a.js", "let", "BAD let");

    assertObjects(claude.stop(), "BAD");
    assertThat(box.read("out/last")).contains("BAD");
  }

  @Test
  void hasTheIgnoredFilesThatAreOlderThanTheChange() {
    box.write(".gitignore", ".env\nmade.js\n");
    box.write("src/old.js", "BAD\n");
    box.sh("echo BAD > .env; touch -t 202001010000 .env");
    atTheStop("test -f .env && ! grep -rnf .env . --include='*.js'");

    claude.edit("src/a.js", "let", "const");
    assertSilent(claude.stop());
    claude.edit("src/a.js", "const", "let");
    box.write("made.js", "BAD\n");

    assertObjects(claude.stop(), "made.js");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../../src", "$PWD/src"})
  void aLinkAmongThePackagesLeadsIntoTheCopy(String target) {
    box.write(".gitignore", "node_modules/\n");
    box.sh(
        "mkdir -p node_modules/@a node_modules/.cache; ln -s " + target + " node_modules/@a/own");
    atTheStop(
        "mkdir -p node_modules/.cache; cat src/a.js > node_modules/.cache/seen; ! cat src/a.js node_modules/@a/own/b.js | grep BAD");
    claude.write("src/b.js", "BAD\n");

    assertObjects(claude.stop(), "BAD");
  }

  @Test
  void gitInTheCopyKnowsNothingOfTheChange() {
    atTheStop("! git grep --cached -n BAD");
    claude.edit("src/a.js", "let", "BAD let");
    box.sh("git add -A");

    assertEverywhere(2, "BAD");
  }

  /**
   * A known whole-project tool, whose stand-in notes where it ran, at which commit, and its cache.
   */
  private void useStandInForCargo() {
    box.write("Cargo.toml", "");
    box.write(".gitignore", ".venv\n");
    box.write("src/lib.rs", "");
    box.script(
        ".venv/bin/cargo",
        """
     #!/bin/sh
     echo "$PWD $CARGO_TARGET_DIR $(git rev-parse HEAD)" >>"$HOME/runs"
     printf -- '---- old stdout ----\\nfails\\n'; exit 101
     """);
    box.policy("checks: {c: {uses: cargo-test}}");
    box.commit();
  }

  @Test
  void aKnownToolsOldRunIsAtTheCommitFromWhichTheTurnBegan() {
    useStandInForCargo();
    String base = box.sh("git rev-parse HEAD").strip();

    script("echo new >>src/lib.rs; git commit -qam new");

    assertSilent(claude.stop());
    assertThat(box.read("../runs").lines()).hasSize(2).last().asString().endsWith(base);
  }

  @Test
  void aKnownToolKeepsItsPlaceAndItsCacheForCopiesOfTheIndex() {
    useStandInForCargo();
    box.sh("echo staged >>src/lib.rs; git add src; echo unstaged >>src/lib.rs");

    assertThat(box.run("check", "--staged").status()).isZero();
    assertThat(box.run("check", "--staged").status()).isZero();

    List<String> runs = box.read("../runs").lines().toList();
    assertThat(runs).hasSize(4).containsOnly(runs.getFirst());
    assertThat(runs.getFirst()).contains("old-runs");
  }

  @Test
  void aCommandThatNamesTheRealProjectExcusesNothing() {
    atTheStop("! grep -rh BAD " + box.project + "/src");
    claude.edit("src/a.js", "let", "BAD let");

    assertObjects(claude.stop(), "BAD", "excuses nothing");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo \"can't load config: unknown linter\"; exit 3",
        "echo 'lint.toml:3:1: invalid config'; exit 1",
        "echo 'no licence server'; exit 2"
      })
  void theSameFailureWithNoFindingIsNoVerdict(String command) {
    atTheStop(command);
    claude.edit("src/a.js", "let", "const");

    assertThat(Claude.forPerson(claude.stop())).contains("the same failure before and after");
    box.sh("git add -A");
    assertThat(box.run("check", "--staged").status()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aNewCleanFileAndAMoveAddNothing(boolean structured) {
    box.write("src/old.js", "BAD\n");
    box.write("src/empty.js", "");
    atTheStop(
        "test -f src/empty.js && test $(ls src | grep -c old) = 1 && ! grep -rn BAD src",
        structured ? new Object[] {"output", "lines"} : new Object[0]);

    claude.write("src/new.js", "fine\n");
    assertSilent(claude.stop());
    claude.bash("git mv src/old.js src/older.js");
    claude.write("src/empty.js", "filled\n");

    assertEverywhere(0, "");
  }

  @Test
  void aChangeOutsideTheChecksFilesIsUndoneToo() {
    box.write("words", "none\n");
    atTheStop("! grep -rnf words src");
    claude.edit("src/a.js", "1", "2");
    claude.write("words", "let\n");

    assertEverywhere(2, "src/a.js:1");
  }

  @Test
  void aFileOfWhichNoContentIsKeptComesFromTheBase() {
    box.write("answer.txt", "42\n");
    atTheStop("grep -qx 42 answer.txt || { echo 'FAIL answer'; exit 1; }");
    claude.edit("src/a.js", "1", "2");
    claude.write("answer.txt", "41\n");
    claude.bash("git commit -qam work");

    assertObjects(claude.stop(), "FAIL answer");
    Path file = box.project.resolve("answer.txt");
    ChangedFile unsaved =
        ChangedFile.whole(file).measuredAgainst(Content.of(Bytes.of(Content.STAND_IN)));
    try (OldCopy copy =
        new OldProject(box.project, List.of(unsaved), box.invocation()).copy("c", "HEAD")) {
      assertThat(copy.counterpart(file)).hasContent("42");
    }
  }

  @Test
  void theTemporaryFileHasTheRealNameAndItsNeighbours() {
    box.write("lib/c.txt", "");
    box.write("src/B.java", "");
    check(
        "cd \"$(dirname \"$IRONLINT_TMPFILE\")\" && test -f a.js -a -f ../lib/c.txt && echo \"<${IRONLINT_TMPFILE##*/}>\" \"$(cat B.java)\"; exit 1");

    assertObjects(claude.propose("src/B.java", "class B {}"), "<B.java> class B {}");
    assertThat(box.sh("ls -A src")).isEqualToIgnoringWhitespace("B.java a.js");
  }

  @Test
  void outputGivesFindingsWithTheirPlaces() {
    box.write("src/a.js", "BAD one\nlet a = 1;\n");
    atTheStop(
        "date +%N; ! grep -rn BAD src | sed 's/:BAD.*/: is bad/' | grep .", "output", "lines");
    claude.edit("src/a.js", "BAD one", "BAD other thing here\nfine\nBAD one");

    assertEverywhere(2, "src/a.js:1: is bad");
    assertThat(box.run("check", "--staged").all()).doesNotContain("a.js:3");
  }

  @Test
  void aFailureWithNoReadableFindingBlocksWholeUnlessItsCodeIsAnError() {
    atTheStop("echo crashed; exit 2", "output", "sarif");
    box.write("src/a.js", "changed\n");
    assertThat(box.run("check", "--since=HEAD").err()).contains("block", "crashed");

    atTheStop("echo crashed; exit 2", "output", "sarif", "error_codes", List.of(2));
    assertThat(box.run("check").status()).isEqualTo(3);
  }

  @Test
  void aRegexReadsAnyFormatAlsoOfStdin() {
    box.write("src/a.js", "BAD one\n");
    check(
        "! grep -n BAD | sed 's/:.*/ in <stdin> is bad/' | grep .",
        "output",
        Json.object("regex", "^(?P<line>\\d+) in (?<file>\\S+) (?<message>.*)"));

    assertSilent(claude.edit("src/a.js", "BAD", "\nBAD"));
    assertObjects(
        claude.edit("src/a.js", "one", "one\nlet BAD = 2 + 3;").before(), "src/a.js:3: is bad");
  }

  @Test
  void aFailingTestCountsByItsNameWhateverTheStatus() {
    box.write("src/failing", "old\n");
    atTheStop(
        "echo '<testsuite>'; sed \"s|.*|<testcase name='&'><failure>$$</failure></testcase>|\" src/failing; echo '</testsuite>'",
        "output",
        "junit");
    claude.edit("src/a.js", "1", "2");
    assertSilent(claude.stop());

    claude.write("src/failing", "old\nrecent\n");

    assertEverywhere(2, "recent");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      textBlock =
          """
      run: x, output: line § lines
      run: x, output: {regex: '('} § not a valid regular expression
      run: x, output: {regex: '(?<row>.)'} § must name its groups
      run: x, error_codes: [0] § from 1 to 255
      forbid: x, output: lines § only with `run`
      """)
  void explainsBadKeys(String keys, String message) {
    box.write(".ironlint.yml", "checks: {c: {files: '*', " + keys + "}}");

    assertThat(box.run("validate").err()).contains(".ironlint.yml:1:", message);
  }
}
