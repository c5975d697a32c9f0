package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Eventually;
import dev.ironlint.testing.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files the comparison around a call sees. */
class TreesTest extends InProject {

  private void library(String name) {
    box.write(name + "/lib.js", "let b;\n");
    box.sh(
        "cd "
            + name
            + "; git init -q; git add -A; git commit -qm lib; git checkout -qb other; echo 'debugger;' > theirs.js; git add -A; git commit -qm theirs; git checkout -q main");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"true", "git submodule -q add ./lib lib && git commit -qm lib", "rm -rf .git"})
  void aNestedRepositoryIsComparedByItsOwnHistory(String arrangement) {
    library("lib");
    box.sh(arrangement);
    box.policy(NO_DEBUGGER);
    assertSilent(script("git -C lib checkout -q other"));
    assertObjects(script("echo 'debugger;' >> lib/lib.js").after(), "lib/lib.js");
  }

  @Test
  void aCloneIsNotTheAgentsWriting() {
    library("../lib");
    assertSilent(claude.bash("git clone -q -b other ../lib vendor"));
  }

  @Test
  void aProjectInADirectoryThatGitIgnoresIsSeen() {
    box.sh("rm -rf .git && git init -q .. && echo '*' > ../.gitignore");
    box.policy(NO_DEBUGGER);
    assertObjects(script("echo 'debugger;' >> src/a.js").after(), "src/a.js");
  }

  @ParameterizedTest
  @ValueSource(strings = {": > .gitignore", "rm .gitignore", "rm -rf .git .gitignore"})
  void oldFilesThatComeIntoViewAreNotTheAgents(String effect) {
    box.write(".gitignore", "dist/\n");
    box.write("dist/old.js", "debugger;\n");
    box.commit();
    assertSilent(script(effect));
  }

  @Test
  void whatTheAgentWroteOutOfSightCountsOnceItIsNotIgnored() {
    box.write(".gitignore", "dist/\n");
    assertSilent(script("sleep 0.02; mkdir dist; echo 'debugger;' > dist/new.js"));
    assertObjects(script(": > .gitignore").after(), "dist/new.js");
  }

  @Test
  void anUntrackedFileKeepsItsFindingsWhenItMoves() {
    box.policy(NO_NEW_DEBUGGER);
    box.write("src/mine.js", "debugger;\n");
    assertSilent(script("mv src/mine.js src/moved.js"));
    assertSilent(claude.stop());
  }

  @Test
  void aFileThatMovesIntoAChecksScopeIsNewToIt() {
    box.policy(NO_NEW_DEBUGGER);
    box.write("notes.txt", "debugger;\n");
    box.write("../outside.js", "debugger;\n");
    box.commit();
    assertObjects(claude.bash("mv ../outside.js src/c.js").before(), "src/c.js");
    assertObjects(script("git mv notes.txt src/b.js").after(), "src/b.js");
    assertObjects(claude.stop(), "src/b.js");
    assertObjects(box.run("check", "--staged"), "src/b.js");
    assertObjects(box.run("check", "--since", "HEAD"), "src/b.js");
  }

  @Test
  void aSymlinkCountsIfItBringsContentIn() {
    box.write("../bad.js", "debugger;\n");
    box.write("src/old.js", "debugger;\n");
    assertSilent(script("ln -s old.js src/alias.js"));
    assertObjects(script("ln -sf ../../bad.js src/a.js").after(), "src/a.js");
  }

  @Test
  void aFileThatIsTooLargeIsToldOfAndCostsNoOtherVerdict() {
    claude.write("src/b.js", "let b;\n");
    Result told = script("truncate -s 257M src/b.js; echo 'debugger;' > src/a.js").after();
    assertObjects(told, "src/a.js");
    assertThat(Claude.forPerson(told)).contains("could not check src/b.js");
    assertObjects(claude.stop(), "src/a.js");
  }

  @Test
  void aShellWriteToAnIgnoredFileIsNoneOfTheStopsBusiness() {
    box.write(".gitignore", "scratch.js\n");
    check("exit 1", "on", List.of("stop"));
    assertSilent(claude.bash("echo x > scratch.js"));
    assertSilent(claude.stop());
  }

  @Test
  void withoutItsStartACallAnswersForTheFilesThatItNames() {
    box.write("src/a.js", "debugger;\n");
    box.write("src/persons.js", "debugger;\n");
    Result told =
        claude.event(
            "PostToolUse", "Bash", Json.object("command", "sed -i '1i debugger;' src/a.js"));
    assertObjects(told, "src/a.js");
    assertThat(told.err()).doesNotContain("persons");
    assertThat(Claude.forPerson(told)).contains("could not check");
  }

  @Test
  void likeCallsWithoutIdsAreEachSeenToTheirEnd() {
    Function<String, Result> event =
        name -> claude.event(name, "mcp__notes__save", Json.object(), "tool_use_id", "");
    assertSilent(event.apply("PreToolUse"));
    assertSilent(event.apply("PreToolUse"));
    assertSilent(event.apply("PostToolUse"));
    box.write("src/a.js", "debugger;\n");
    assertObjects(event.apply("PostToolUse"), "src/a.js");
  }

  @Test
  void ofTwoOverlappingCommandsTheOneThatNamesTheFileAnswersForIt() {
    Claude other = new Claude(box, "session-2");
    Json sed = Json.object("command", "sed -i '1i debugger;' src/a.js");
    other.event("PreToolUse", "Bash", sed);
    assertSilent(script("sleep 0.02; " + sed.string("command")));
    assertObjects(other.event("PostToolUse", "Bash", sed), "src/a.js");
    assertSilent(claude.stop());
  }

  @Test
  void aPackagesPolicyAppliesInALinkedWorktreeToo() {
    box.run("untrust");
    box.sh("git mv .ironlint.yml src/ && git commit -qm move && git worktree add -q ../tree");
    box.run("trust", "--config", "src/.ironlint.yml");
    box.directory = box.home.resolve("tree");
    assertObjects(script("echo 'debugger;' >> src/a.js; git add -A").after(), "a.js");
    assertObjects(box.run("check", "--staged"), "a.js");
  }

  @Test
  void aNameThatIsNotUtf8IsToldOf() {
    Result told = script("echo 'debugger;' > $'src/\\xff.js'").after();
    box.sh("rm $'src/\\xff.js'");
    assertThat(Claude.forPerson(told)).contains("could not check", "UTF-8");
  }

  @Test
  void everyFileOfALargeChangeIsNamedAndItsRecordsGoWithTheTurn() {
    box.policy(NO_NEW_DEBUGGER);
    Result told = script("echo debugger | tee $(seq -f 'src/f%g.js' 501)").after();
    assertThat(told.err().lines().filter(line -> line.startsWith("[no-debugger]"))).hasSize(501);
    script("rm src/f*.js");
    assertSilent(claude.stop());
    Path sessions = box.home.resolve(".local/state/ironlint/sessions");
    Eventually.holds("the records are gone", () -> sessions.toFile().list().length == 0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git update-index --assume-unchanged src/a.js",
        "git update-index --skip-worktree src/a.js",
        "git update-index --skip-worktree src/a.js; git update-index --assume-unchanged src/a.js",
        "git config core.splitIndex true; git update-index --assume-unchanged src/a.js",
        "git config core.ignoreStat true; git rm -q --cached src/a.js; git add src/a.js"
      })
  void aFileThatGitIsToldToOverlookIsSeen(String mark) {
    box.policy(NO_NEW_DEBUGGER);
    box.sh(mark + "; echo 'debugger; // mine' >> src/a.js; git ls-files -v > ../marks");

    assertSilent(script("sed -i s/1/2/ src/a.js"));
    Result told = script("echo 'debugger;' >> src/a.js").after();
    assertObjects(told, "src/a.js:3");
    assertThat(told.err()).doesNotContain("src/a.js:2");
    box.sh("git ls-files -v | cmp - ../marks");
  }

  @Test
  void markingAFileNeitherHidesAWriteNorMakesOne() {
    box.write("src/b.js", "let b;\n");
    box.commit();
    box.sh("git update-index --skip-worktree src/b.js; echo 'debugger;' > src/b.js");

    assertSilent(script("git update-index --no-skip-worktree src/b.js"));
    assertObjects(
        script("git update-index --assume-unchanged src/a.js; echo 'debugger;' > src/a.js").after(),
        "src/a.js");
  }

  @Test
  void aSparseCheckoutWritesNothingAndHidesNothing() {
    box.write("lib/old.js", "debugger;\n");
    box.write("lib/b.js", "let b;\n");
    box.commit();

    assertSilent(script("git sparse-checkout set src"));
    assertSilent(script("git sparse-checkout add lib"));
    assertSilent(script("git sparse-checkout set src"));
    assertObjects(script("mkdir lib; echo 'debugger;' > lib/b.js").after(), "lib/b.js");
  }

  @Test
  void aFileThatIsRenamedAndEditedBesideANewOneKeepsItsFindings() {
    box.policy(NO_NEW_DEBUGGER);
    box.write("src/count.js", "let one;\nlet two;\ndebugger;\n");

    assertSilent(
        script(
            "mv src/count.js src/counter.js; sed -i s/one/first/ src/counter.js; echo 'let b;' > src/twice.js"));
    assertSilent(claude.stop());
  }

  @Test
  void aDeletedFileLeavesItsFindingsToOneCopyOnly() {
    box.policy(NO_NEW_DEBUGGER);
    box.write("src/old.js", "debugger;\n");

    Result told = script("cp src/old.js src/copy.js; mkdir lib; mv src/old.js lib/").after();
    assertObjects(told, "src/copy.js");
    assertThat(told.err()).doesNotContain("lib/old.js");
  }

  @Test
  void filesOfOneNameThatMoveAndChangeEachKeepTheirOwnFindings() {
    box.policy(NO_NEW_DEBUGGER);
    box.write("old/cart/index.js", "debugger;\n");
    box.write("old/tax/index.js", "let tax;\n");

    assertSilent(script("mv old new; sed -i '1i // moved' new/*/index.js"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git checkout -q --orphan fresh",
        "git commit -q --allow-empty -m x; git checkout -q --orphan fresh",
        "mv src lib; ln -s lib src"
      })
  void oldFilesThatGitListsAnewAreNotWritten(String effect) {
    box.policy(NO_NEW_DEBUGGER);
    box.write("src/old.js", "debugger;\n");
    box.commit();

    assertSilent(script(effect));
    assertObjects(script("echo 'debugger;' >> src/a.js").after(), "a.js:2");
  }

  @Test
  void aDirectoryThatIsOnlyNamedLikeOursIsSeen() {
    assertObjects(
        script("mkdir my.ironlint; echo 'debugger;' > my.ironlint/log.js").after(), "log.js");
  }

  @Test
  void aComparisonThatGitCannotMakeIsToldOfAndMadeAtTheStop() {
    Result told = script("echo 'debugger;' > src/a.js; echo junk > .git/index").after();
    assertThat(Claude.forPerson(told)).contains("could not check", "index");

    box.sh("rm .git/index; git reset -q");
    assertObjects(claude.stop(), "src/a.js");
  }
}
