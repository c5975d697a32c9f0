package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.gate.state.Debt;
import dev.ironlint.json.Json;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whose change it is. */
class BlameTest extends InProject {
  private void branchWithAFinding() {
    box.sh(
        "git checkout -qb other && echo 'debugger;' > src/theirs.js && git add -A && git commit -qm theirs && git checkout -q main");
  }

  @Test
  void aCleanHereDocumentPassesAndIsLogged() {
    assertSilent(claude.bash("cat > src/tax.js <<'EOF'\nlet t;\nEOF"));
    assertThat(log()).contains("src/tax.js", "\"pass\"");
  }

  @Test
  void whatThePersonChangedIsNotTheAgents() {
    box.write("src/mine.js", "debugger;");
    assertSilent(claude.bash("sed -i s/1/2/ src/a.js"));
    box.write("src/later.js", "debugger;");
    assertSilent(claude.stop());
  }

  @Test
  void newIsMeasuredAgainstThePersonsUncommittedWork() {
    box.policy(NO_NEW_DEBUGGER);
    box.write("src/a.js", "debugger;\nlet a = 1;\n");

    assertSilent(claude.bash("sed -i s/1/2/ src/a.js"));
    assertObjects(claude.bash("sed -i '$a debugger; // new' src/a.js").after(), "src/a.js:3");
  }

  @Test
  void aDeniedCommandDoesNotMakeThePersonsLaterWorkTheAgents() {
    claude.event("PreToolUse", "Bash", Json.object("command", "make"));
    box.sh("sleep 0.02; echo 'debugger;' > src/mine.js");

    assertSilent(claude.edit("src/a.js", "1", "2"));
    assertSilent(claude.stop());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git checkout -q other",
        "git merge -q other",
        "git merge -q --no-ff -m m other",
        "git merge -q --no-ff --no-commit other",
        "git merge -q --squash other",
        "git pull -q . other",
        "git rebase -q other",
        "git cherry-pick other",
        "git reset -q --hard other",
        "git switch -q other && make -v > /dev/null || true"
      })
  void storedWorkIsNotTheAgents(String command) {
    branchWithAFinding();

    assertSilent(claude.bash(command));
    assertSilent(claude.stop());
  }

  @Test
  void aWriteBesideACheckoutIsStillTheAgents() {
    branchWithAFinding();

    Result told =
        claude
            .bash(
                "git checkout -q other && sed -i '1i debugger;' src/a.js && git commit -qam x && git checkout -qb third")
            .after();

    assertObjects(told, "src/a.js");
    assertThat(told.err()).doesNotContain("theirs");
  }

  @Test
  void aFirstCommitIsSeen() {
    box.sh("rm -rf .git && git init -q");

    assertObjects(
        claude.bash("sed -i '1i debugger;' src/a.js && git add -A && git commit -qm first").after(),
        "src/a.js");
  }

  @Test
  void committingThePersonsWorkIsNotWritingIt() {
    box.write("src/mine.js", "debugger;");

    assertSilent(claude.bash("git add -A && git commit -qm all"));
  }

  @Test
  void thePersonsStashIsTheirsAndTheAgentsStashSettlesNothing() {
    box.sh("echo 'debugger;' >> src/a.js && git stash -q");
    assertSilent(claude.bash("git stash pop -q"));
    assertSilent(claude.bash("git checkout -q src/a.js"));

    assertThat(claude.bash("sed -i '1i debugger;' src/a.js").reported()).isTrue();
    assertSilent(claude.bash("git stash -q"));
    assertThat(claude.bash("git stash pop -q").reported()).isTrue();
  }

  @Test
  void aCheckoutReplacesTheBaselineOfAFileThatTheAgentHadEdited() {
    box.sh(
        "git checkout -qb other && echo 'debugger;' > src/a.js && git commit -qam theirs && git checkout -q main");
    claude.edit("src/a.js", "1", "2");

    assertSilent(claude.bash("git commit -qam mine && git checkout -q other"));
    assertSilent(claude.stop());
  }

  @Test
  void resolvingAConflictAddsNothingThatEitherSideHad() {
    box.policy(NO_NEW_DEBUGGER);
    box.commit();
    box.sh(
        "git checkout -qb other && echo 'debugger;' > src/a.js && git commit -qam theirs && git checkout -q main && echo ours > src/a.js && git commit -qam ours");

    assertSilent(claude.bash("git merge -q other || true"));
    assertSilent(claude.write("src/a.js", "ours\ndebugger;\n"));
    assertSilent(claude.stop());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mv src/a.js src/b.js",
        "git mv src lib",
        "perl -e 'rename \"src/a.js\", \"b.js\"'"
      })
  void aMovedFileKeepsItsOldFindings(String command) {
    box.policy(NO_NEW_DEBUGGER);
    box.write("src/a.js", "// ironlint-disable: other\n// eslint-disable-next-line\ndebugger;\n");
    box.commit();

    assertSilent(claude.bash(command));
    assertSilent(claude.stop());
  }

  @Test
  void ignoredFilesDoNotCountAndUntrackedOnesDo() {
    box.write(".gitignore", "dist/\n");

    assertSilent(claude.bash("mkdir dist; echo 'debugger;' > dist/a.js; sed -i p dist/a.js"));
    assertSilent(claude.bash("echo 'debugger;' > dist/b.js"));
    assertSilent(claude.stop());
    assertObjects(
        claude.bash("mkdir lib; sed p dist/a.js > 'lib/two words.js'").after(), "lib/two words.js");
  }

  @Test
  void worksOutsideGit() {
    box.sh("rm -rf .git");
    box.policy(NO_NEW_DEBUGGER);
    box.write("src/old.js", "debugger;\nx\n");

    assertSilent(claude.bash("sed -i s/x/y/ src/old.js"));
    assertObjects(claude.bash("sed -i '1i debugger;' src/a.js").after(), "src/a.js:1");
  }

  @Test
  void aPackagesPolicyAppliesToACommandRunFromAbove() {
    box.run("untrust");
    box.sh("git mv .ironlint.yml src/ && git commit -qm move");
    box.run("trust", "--config", "src/.ironlint.yml");

    assertObjects(
        claude.bash("find . -name a.js | xargs sed -i '1i debugger;'").after(),
        "[no-debugger] src/a.js");
  }

  @Test
  void twoAgentsKeepSeparateDebts() {
    box.policy("checks: {c: {files: '*.js', forbid: debugger, defer: true}}");
    Claude other = new Claude(box, "session-2");

    assertSilent(
        claude.call(
            "Bash", Json.object("command", "make"), () -> other.write("src/b.js", "debugger;")));
    assertSilent(claude.stop());
    assertObjects(other.stop(), "src/b.js");
  }

  @Test
  void aPersonWhoSavesDuringACommandAndWorksOnHoldsTheAgentForOneTurnOnly() {
    Result told = script("echo 'debugger;' | tee src/mine.js > src/too.js").after();
    assertObjects(told, "src/mine.js", "Leave their work as it is");
    assertThat(Stream.generate(claude::stop).limit(4).map(Result::status))
        .containsExactly(2, 2, 2, 0);

    box.write("src/mine.js", "debugger;\nlet more;\ndebugger;\n");
    assertSilent(claude.edit("src/a.js", "1", "2"));
    assertThat(claude.stop().status()).isZero();
    assertThat(owed()).extracting(Debt::file).containsExactly("src/too.js");
  }

  @Test
  void aFileThatTheCommandNamesIsNotPutDownToThePerson() {
    assertThat(claude.bash("sed -i '1i debugger;' src/a.js").after().err())
        .contains("src/a.js")
        .doesNotContain("the user");
  }
}
