package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A script that commits in a worktree of its own, and brings that commit here. */
class OtherWorktreeTest extends InProject {
  @BeforeEach
  void branchOff() {
    box.policy(NO_NEW_DEBUGGER);
    box.sh("seq 20 > src/a.js; echo 'debugger; // old' > src/old.js");
    box.commit();
    box.sh(
        """
        git checkout -qb other
        echo 'debugger; // theirs' > src/theirs.js
        git add -A && git commit -qm theirs && git checkout -q main
        """);
  }

  private Claude.Call inWorktree(String start, String work, String then) {
    return script(
        "git worktree add -qb topic ../tree %s; (cd ../tree; %s; git add -A; git commit -qm work); git worktree remove ../tree; %s; git branch -qD topic"
            .formatted(start, work, then));
  }

  @ParameterizedTest
  @CsvSource({
    "main, git merge -q topic",
    "other, git merge -q topic",
    "other, git merge -q --no-ff --no-edit topic",
    "other, git merge -q --no-ff --no-commit topic",
    "other, git merge -q --squash topic",
    "other, git pull -q . topic",
    "other, git rebase -q topic",
    "other, git reset -q --hard topic",
    "other, git checkout -q --detach topic",
    "main, git cherry-pick topic",
    "other, git cherry-pick topic",
    "main, sed -i s/10/ten/ src/a.js; git commit -qam ten; git merge -q --no-edit topic",
    "main, git init -q --bare ../hub; git remote add hub ../hub; git push -q hub topic; git merge -q topic"
  })
  void itsWritingIsSeen(String start, String bringHere) {
    Result told = inWorktree(start, "sed -i '1i debugger;' src/a.js", bringHere).after();

    assertObjects(told, "src/a.js:1");
    assertThat(told.err()).doesNotContain("theirs");
    assertObjects(claude.stop(), "src/a.js:1");
  }

  @Test
  void itIsSeenAfterGitHasPackedIt() {
    String work = "sleep 1; echo 'debugger;' > src/b.js";

    assertObjects(inWorktree("main", work, "git merge -q topic; git gc -q").after(), "src/b.js");
  }

  @Test
  void whatItOnlyRemovesMeetsTheGuards() {
    box.write(".oxlintrc.json", "{\"rules\": {\n\"eqeqeq\": \"error\"\n}}\n");
    box.commit();

    Claude.Call call = inWorktree("main", "sed -i 2d .oxlintrc.json", "git merge -q topic");

    assertObjects(call.after(), "eqeqeq");
  }

  @Test
  void aFileThatItMovesKeepsItsFindings() {
    assertSilent(inWorktree("other", "mv src/old.js src/new.js", "git merge -q topic"));
    assertSilent(claude.stop());
  }

  @Test
  void aCommitThatDoesNotComeHereIsSomeoneElses() {
    assertSilent(inWorktree("main", "echo 'debugger;' > src/theirs.js", "git merge -q other"));
    assertSilent(claude.stop());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git cherry-pick other",
        "git commit -q --allow-empty -m ahead; git cherry-pick other",
        "git commit -q --allow-empty -m ahead; git worktree add -q ../tree other; git -C ../tree rebase -q main; git merge -q other",
        "git clone -q . ../hub; (cd ../hub; echo 'debugger;' > b.js; git add -A; git commit -qm pushed); git pull -q ../hub"
      })
  void copiedAndFetchedCommitsAreNotItsOwn(String effect) {
    assertSilent(script(effect));
    assertSilent(claude.stop());
  }
}
