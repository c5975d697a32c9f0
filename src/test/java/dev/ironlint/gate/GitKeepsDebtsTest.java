package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Claude;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Result;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What git takes away and brings back, conflicts, and repositories that are set up otherwise. */
class GitKeepsDebtsTest extends InProject {
  private static final String BAD = "sed -i '1i debugger;' src/a.js";

  @BeforeEach
  void forbid() {
    box.policy(
        "checks: {c: {files: '*.js', forbid: debugger}, markers: {files: '*', forbid: '^(<{7}|>{7}) '}}");
    box.sh("seq 30 > src/a.js");
    box.commit();
  }

  private void diverge() {
    box.sh(
        "git checkout -qb other; sed -i 's/^3$/theirs/; s/^25$/theirs too/' src/a.js; git commit -qam theirs; git checkout -q main; sed -i 's/^3$/ours/; s/^25$/ours too/' src/a.js; git commit -qam ours");
  }

  @Test
  void aDebtFromAWorktreeIsOwedWhereItIsMerged() {
    box.sh("git worktree add -qb topic ../tree");
    assertThat(claude.bash("cd ../tree && " + BAD).reported()).isTrue();
    claude.bash("cd ../tree && git commit -qam work");
    claude.bash("git merge -q topic && git worktree remove ../tree");

    assertObjects(claude.stop(), "[c] src/a.js");
  }

  @Test
  void aDebtLeftOnABranchIsToldOfAndOwedWhenALaterTurnMergesIt() {
    claude.bash("git checkout -qb topic && " + BAD + " && git commit -qam work");
    claude.bash("git checkout -q main");

    Result stop = claude.stop();
    assertThat(stop.status()).isZero();
    assertThat(Claude.forPerson(stop)).contains("[c] src/a.js", "left the disk");

    claude.prompt();
    assertObjects(claude.bash("git merge -q topic").after(), "src/a.js:1");
    assertObjects(claude.stop(), "src/a.js:1");
  }

  @Test
  void aCommittedFindingThatIsMendedAndThenCheckedOutAgainIsOwed() {
    claude.bash(BAD + " && git commit -qam work");
    assertSilent(claude.edit("src/a.js", "debugger;\n", ""));

    assertObjects(claude.bash("git checkout -q -- src").after(), "src/a.js:1");
  }

  @Test
  void soItIsIfSomeoneElseCommittedIt() {
    claude.bash(BAD);
    box.sh("git commit -qam persons");
    assertSilent(claude.edit("src/a.js", "debugger;\n", ""));

    assertObjects(claude.bash("git stash -q").after(), "src/a.js:1");
  }

  @Test
  void aDebtFollowsItsFileWhenSomeoneElseRenamesIt() {
    claude.bash(BAD);
    box.sh("git mv src/a.js src/b.js");

    assertObjects(claude.stop(), "src/b.js:1");
  }

  @Test
  void aNewWorktreeDoesNotMakeThePersonsStashTheAgents() {
    box.sh(BAD + "; git stash -q");

    assertSilent(
        claude.bash(
            "git worktree add -qb topic ../tree && cd ../tree && sed -i s/20/twenty/ src/a.js"));
  }

  @Test
  void aDebtThatGitMergesAcrossARenameIsOwed() {
    claude.bash(
        "git checkout -qb topic && " + BAD + " && git commit -qam work && git checkout -q main");
    claude.bash("git mv src/a.js src/b.js && git commit -qm moved");
    claude.bash("git merge -q --no-edit topic");

    assertObjects(claude.stop(), "src/b.js:1");
  }

  @Test
  void aFindingThatWasThrownAwayDoesNotMakeAColleaguesLikeItTheAgents() {
    box.sh(
        "git checkout -qb other; echo 'debugger;' >> src/a.js; git commit -qam theirs; git checkout -q main");
    claude.bash(BAD);
    claude.bash("git checkout -q -- src");

    assertSilent(claude.bash("git merge -q other"));
    assertSilent(claude.stop());
  }

  @Test
  void thePersonsLineComesBackFromTheStashIntoAFileThatTheAgentEdited() {
    box.sh(BAD);
    assertSilent(claude.bash("git stash -q"));
    assertSilent(claude.edit("src/a.js", "20", "twenty"));
    assertSilent(claude.bash("git commit -qam twenty"));
    assertSilent(claude.bash("git stash pop -q"));
    assertSilent(claude.stop());
  }

  @Test
  void whatOneCommandMergesAndWhatItWritesAreToldApartWithinAFile() {
    box.sh(
        "git checkout -qb other; echo 'debugger; // theirs' >> src/a.js; git commit -qam theirs; git checkout -q main");

    Result told =
        claude.bash("git merge -q --no-ff --no-commit other && " + BAD + " && git add -A").after();

    assertObjects(told, "src/a.js:1:");
    assertThat(told.err()).doesNotContain("src/a.js:32");
  }

  @ParameterizedTest
  @ValueSource(strings = {"forbid: '^(<{7}|={7}|>{7})'", "run: \"! grep -n '^<<<<<<<'\""})
  void aConflictCanBeResolvedOneHunkAtATime(String method) {
    box.policy(
        "checks: {markers: {files: '*.js', %s}, c: {files: '*.js', forbid: debugger}}"
            .formatted(method));
    box.commit();
    diverge();
    assertThat(claude.bash("git merge -q other || true").reported()).isFalse();

    String first = "<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> other\n";
    assertThat(claude.edit("src/a.js", first, "debugger;\n").refused()).isTrue();
    Claude.Call one = claude.edit("src/a.js", first, "both\n");
    assertThat(one.refused() || one.reported()).isFalse();
    assertObjects(claude.stop(), "[markers] src/a.js");
    assertSilent(claude.bash("sed -i '/^[<=>]/d' src/a.js"));
    assertSilent(claude.stop());
  }

  @ParameterizedTest
  @CsvSource({"agent, two calls", "person, two calls", "agent, one call"})
  void markersThatAreCommittedHoldTheStop(String whoRebases, String calls) {
    diverge();
    String rebase = "git rebase -q other || true; ";
    if (whoRebases.equals("person")) {
      box.sh(rebase);
    } else if (calls.equals("two calls")) {
      claude.bash(rebase);
    }

    claude.bash(
        (calls.equals("one call") ? rebase : "")
            + "git add -A && GIT_EDITOR=true git rebase --continue");

    assertObjects(claude.stop(), "[markers] src/a.js");
  }

  @Test
  void thePersonsConflictDoesNotHoldAnAgentThatWorksBesideIt() {
    diverge();
    box.sh("git merge -q other || true");

    assertThat(claude.edit("src/a.js", "\n15\n", "\nfifteen\n").refused()).isFalse();
    assertSilent(claude.stop());
  }

  @Test
  void aLaxConfigThatIsMovedOverTheSourcesHoldsTheStopAndTheCommit() {
    box.write(".oxlintrc.json", "{\"rules\": {\"eqeqeq\": \"error\"}}");
    box.write("scripts/.oxlintrc.json", "{\"rules\": {\"eqeqeq\": \"off\"}}");
    box.commit();

    assertObjects(
        claude.bash("find scripts -name '.ox*' | xargs -I{} mv {} src/").after(), "eqeqeq");

    assertObjects(claude.stop(), "eqeqeq");
    box.sh("git add -A");
    assertObjects(box.run("check", "--staged"), "eqeqeq");
  }

  @Test
  void aFileUnderAFilterIsJudgedAsItIsCheckedOut() {
    box.sh(
        "git config filter.rot.clean 'tr a-z n-za-m'; git config filter.rot.smudge 'tr a-z n-za-m'; echo 'secret.js filter=rot' > .gitattributes");
    box.write("secret.js", "debugger; // old\nlet a = 1;\n");
    box.commit();

    assertSilent(claude.bash("sed -i s/1/2/ secret.js"));
    box.sh("git add -A");
    assertThat(box.run("check", "--staged").status()).isZero();
    assertThat(box.run("check", "--since", "HEAD").status()).isZero();
    box.sh("echo 'debugger;' >> secret.js; git add -A");
    assertObjects(box.run("check", "--staged"), "secret.js:3");
  }

  @Test
  void gitsSettingsInTheEnvironmentCount() {
    box.write("../ignores", "scratch.js\n");
    box.env.putAll(
        Map.of(
            "GIT_CONFIG_COUNT",
            "1",
            "GIT_CONFIG_KEY_0",
            "core.excludesFile",
            "GIT_CONFIG_VALUE_0",
            box.home.resolve("ignores").toString()));

    assertSilent(script("echo 'debugger;' > scratch.js"));
  }

  @ParameterizedTest
  @MethodSource("withoutLogFiles")
  void withoutAReflogCommitsAreToldApartByTheirObjects(String command, boolean own) {
    box.sh("git config core.logAllRefUpdates false; rm -r .git/logs");
    playBesideAColleague(command, own);
  }

  @Tag("real")
  @ParameterizedTest
  @MethodSource("withoutLogFiles")
  void onReftableGitIsAskedForItsLogs(String command, boolean own) {
    box.env.put("PATH", RealTools.newGit() + ":" + box.env.get("PATH"));
    box.sh("git refs migrate --ref-format=reftable");
    playBesideAColleague(command, own);
  }

  static Stream<Arguments> withoutLogFiles() {
    return Stream.of(
        Arguments.of("git rebase -q other", false),
        Arguments.of("git stash pop -q", false),
        Arguments.of(BAD + " && git commit -qam x", true),
        Arguments.of(
            "git checkout -qb t && " + BAD + " && git commit -qam x && git checkout -q main",
            true));
  }

  private void playBesideAColleague(String command, boolean own) {
    box.sh(
        """
        export GIT_AUTHOR_DATE=2020-01-01T00:00:00
        git checkout -qb other; echo 'debugger;' > theirs.js; git add -A; git commit -qm theirs
        git checkout -q main; echo x > ours.txt; git add -A; git commit -qm ours
        echo 'debugger; // persons' >> src/a.js; git stash -q
        """);

    assertThat(claude.bash(command).reported()).isEqualTo(own);
  }
}
