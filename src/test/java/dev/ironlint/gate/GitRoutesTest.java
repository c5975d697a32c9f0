package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Commands that write and drive git in one go. `other` has a finding in two files. */
class GitRoutesTest extends InProject {
  private static final String WRITE = "sed -i '1i debugger; // mine' src/a.js";

  @BeforeEach
  void branchOff() {
    box.policy("checks: {c: {files: '*.js', run: '! grep -n debugger', baseline: true}}");
    box.sh("seq 20 > src/a.js");
    box.commit();
    box.sh(
        """
        git checkout -qb other
        echo 'debugger; // theirs' | tee -a src/a.js > src/theirs.js
        git add -A && git commit -qm theirs && git checkout -q main
        """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "WRITE && git commit -qa --amend --no-edit",
        "WRITE && git commit -qam x && git rebase -q other",
        "WRITE && git commit -qam x && git pull -q --no-rebase --no-edit . other",
        "WRITE && git commit -qam x && git reset -q HEAD~",
        "WRITE && git stash -q && git stash pop -q",
        "git merge -q --no-ff --no-commit other && WRITE && git commit -qam x",
        "git merge -q --squash other && WRITE && git commit -qam x",
        "git checkout -q other && WRITE"
      })
  void aWriteIsSeenWhateverGitDoesAroundIt(String command) {
    Result told = claude.bash(command.replace("WRITE", WRITE)).after();
    assertObjects(told, "// mine");
    assertThat(told.err()).doesNotContain("theirs.js");
    assertObjects(claude.stop(), "// mine");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git merge -q --squash other && git commit -qm squashed",
        "git merge -q --no-ff --no-commit other && git commit -qm merged",
        "git cherry-pick -n other",
        "git checkout -q other && sed -i s/10/ten/ src/a.js"
      })
  void othersWorkIsNotTheAgentsEvenInAFileThatItHasEdited(String command) {
    claude.bash("sed -i s/^2$/two/ src/a.js && git commit -qam two");
    assertSilent(claude.bash(command));
    assertSilent(claude.stop());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git reset -q HEAD~",
        "git reset -q --soft HEAD~ && git commit -qm reworded",
        "git reset -q HEAD~ && sed -i s/10/ten/ src/a.js"
      })
  void uncommittingThePersonsWorkIsNotWritingIt(String command) {
    box.sh("git checkout -q other");
    assertSilent(claude.bash(command));
    assertSilent(claude.stop());
  }

  @Test
  void thePersonsUncommittedWorkIsCarriedOverAPull() {
    box.sh("sed -i '2i debugger; // persons' src/a.js");
    assertSilent(claude.bash("git stash -q"));
    assertSilent(claude.bash("git merge -q other"));
    assertSilent(claude.bash("git stash pop -q"));
    assertSilent(claude.stop());
  }

  @Test
  void aWriteToAFileThatAPullCarriedAlongIsSeen() {
    box.sh("sed -i s/10/ten/ src/a.js");
    assertObjects(
        claude.bash("git pull -q --rebase --autostash . other && " + WRITE).after(), "// mine");
  }

  @ParameterizedTest
  @CsvSource({
    "git merge -q other, git commit -qam merged",
    "git rebase -q other, git add -A && GIT_EDITOR=true git rebase --continue"
  })
  void aConflictThatIsResolvedAndCommittedInOneGoIsSeen(String start, String finish) {
    box.sh("echo ours >> src/a.js && git commit -qam ours");
    assertSilent(claude.bash(start + " || true"));
    Result told = claude.bash("sed -i '/^[<=>]/d' src/a.js && " + WRITE + " && " + finish).after();
    assertObjects(told, "// mine");
    assertThat(told.err()).doesNotContain("theirs");
  }

  @ParameterizedTest
  @CsvSource({
    "git stash -q, git stash pop -q",
    "git checkout -qb mine && git commit -qam x && git checkout -q main, git merge -q mine"
  })
  void whatIsShelvedAtOnceIsToldOfAndOwedWhenItComesBack(String away, String back) {
    assertObjects(claude.bash(WRITE + " && " + away).after(), "// mine", "not on disk");
    assertObjects(claude.bash(back).after(), "// mine");
    assertObjects(claude.stop(), "// mine");
  }

  @Test
  void aDebtGoesWithItsBranchAndComesBackWithIt() {
    assertThat(claude.bash(WRITE + " && git commit -qam x").reported()).isTrue();
    assertSilent(claude.bash("git checkout -q other"));
    assertObjects(claude.bash("git checkout -q main").after(), "// mine");
  }

  @ParameterizedTest
  @CsvSource({"git worktree add -q ../tree other, ../tree", "git worktree add -q tree other, tree"})
  void aWriteInAWorktreeThatTheCommandMakesIsSeen(String make, String tree) {
    Result told = claude.bash(make + " && cd " + tree + " && " + WRITE).after();
    assertObjects(told, "// mine");
    assertThat(told.err()).doesNotContain("theirs");
  }

  @Test
  void aCheckoutWithCrlfHasChangedNothing() {
    check("! grep -n debugger");
    box.sh("git config core.autocrlf true && git checkout -q other -- src && git commit -qm crlf");
    assertThat(box.read("src/theirs.js")).endsWith("\r\n");
    assertSilent(claude.bash("chmod +x src/theirs.js"));
  }

  @Test
  void aTrimmedReflogDoesNotMakeOldCommitsTheAgents() {
    box.sh("echo 'debugger; // persons' > src/old.js && git add -A && git commit -qm persons");
    assertSilent(claude.bash("git reflog delete 'HEAD@{2}'"));
    Result told =
        claude
            .bash(WRITE + " && git commit -qam x && git reflog delete 'HEAD@{2}' 'HEAD@{3}'")
            .after();
    assertObjects(told, "// mine");
    assertThat(told.err()).doesNotContain("persons");
  }

  @Test
  void writingBackAFindingThatThePersonRemovedIsNoCheckout() {
    box.sh("git checkout -q other && sed -i /theirs/d src/a.js src/theirs.js");
    assertSilent(claude.bash("git checkout -q src/theirs.js"));
    assertObjects(claude.bash("sed -i '$a debugger; // theirs' src/a.js").after(), "src/a.js");
  }
}
