package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How the guards' objections travel through the three moments and the commit. */
class GuardFlowTest extends InProject {
  private static final String STRICT = "{\"rules\": {\"eqeqeq\": \"error\"}}\n";
  private static final String LAX = "{\"rules\": {\"eqeqeq\": \"off\"}}\n";

  @BeforeEach
  void addConfig() {
    box.write(".oxlintrc.json", STRICT);
    box.commit();
  }

  @Test
  void anAllowedChangePassesAtEveryMomentAndByEveryRoute() {
    Result refusal = claude.propose(".oxlintrc.json", LAX);
    assertObjects(refusal, "lint-config", "eqeqeq");
    box.run("allow", allowId(refusal));

    assertSilent(claude.bash("sed -i s/error/off/ .oxlintrc.json"));
    assertSilent(claude.edit(".oxlintrc.json", "}}", ", \"curly\": \"error\"}}"));
    assertSilent(claude.stop());
    box.sh("git add -A");
    assertThat(box.run("check", "--staged").status()).isZero();
  }

  @Test
  void aChangeThatAGuardObjectsToIsNotLoggedAsAPass() {
    check("true");

    assertObjects(claude.propose(".oxlintrc.json", LAX), "eqeqeq");
    assertObjects(claude.bash("sed -i s/error/off/ .oxlintrc.json").after(), "eqeqeq");

    assertThat(log().lines())
        .hasSize(2)
        .allMatch(line -> line.contains("lint-config"))
        .noneMatch(line -> line.contains("\"pass\""));
  }

  @Test
  void aWeakeningThatLandedHoldsTheStopAndTheCommitWhileTheIndexHasIt() {
    assertObjects(
        claude.bash("sed -i s/error/off/ .oxlintrc.json && git add -A").after(),
        "has landed",
        "eqeqeq");
    assertObjects(claude.stop(), "eqeqeq", "ironlint allow");

    assertSilent(claude.write(".oxlintrc.json", STRICT));
    assertSilent(claude.stop());
    Result commit = box.run("check", "--staged");
    assertObjects(commit, "eqeqeq");
    box.run("allow", allowId(commit));
    assertThat(box.run("check", "--staged").status()).isZero();
  }

  @Test
  void thePersonsOwnWeakeningCommitsFreely() {
    box.write(".oxlintrc.json", LAX);
    box.sh("git add -A");

    assertThat(box.run("check", "--staged").status()).isZero();
  }

  @Test
  void takingBackOnesOwnTighteningIsNoWeakening() {
    assertSilent(claude.edit(".oxlintrc.json", "}}", ", \"curly\": \"error\"}}"));
    assertSilent(claude.write(".oxlintrc.json", STRICT));
  }

  @Test
  void aKnowableShellWriteOfAConfigIsRefusedBeforehand() {
    assertObjects(claude.bash("sh -c 'printf \"{}\" > .oxlintrc.json'").before(), "eqeqeq");
    assertSilent(claude.bash("grep rules .oxlintrc.json > notes.txt"));
  }

  @Test
  void aSuppressionCanBeCutAndPastedAndAnExplainedOneIsListedAtTheStop() {
    box.write("src/a.js", "// eslint-disable-next-line\nf();\n");
    assertSilent(claude.write("src/a.js", ""));
    assertSilent(claude.write("src/b.js", "// eslint-disable-next-line\nf();\n"));
    assertObjects(claude.propose("src/c.js", "/* @ts-ignore */\ng();\n"), "suppressions");

    assertSilent(
        claude.write(
            "src/c.js", "// eslint-disable-next-line no-console -- the CLI prints here\ng();\n"));
    assertThat(Claude.forPerson(claude.stop()))
        .contains("src/c.js:1", "the CLI prints here")
        .doesNotContain("b.js");
  }

  @Test
  void aPolicyThatAScriptDeletesIsReportedRefusesEditsAndHoldsTheStop() {
    Claude.Call call =
        claude.call("Bash", Json.object("command", "make clean"), () -> box.sh("rm .ironlint.yml"));

    assertObjects(call.after(), "self-protection");
    assertObjects(claude.propose("src/a.js", "x"), "[trust]");
    assertThat(claude.stop().status()).isEqualTo(2);
    assertThat(claude.bash("git checkout -q .ironlint.yml").reported()).isFalse();
    assertThat(claude.stop().status()).isZero();
  }

  @Test
  void aDirectiveThatLandsByShellDoesNotCount() {
    assertObjects(
        claude.bash("sed -i '1i debugger; // ironlint-disable: no-debugger' src/a.js").after(),
        "self-protection",
        "[no-debugger]");
  }

  @Test
  void thePersonHearsOfHookSettingsOrApprovalsThatChangedInTheTurn() {
    Claude.Call call =
        claude.call(
            "Bash",
            Json.object("command", "make"),
            () -> box.write("../.claude/settings.json", "{\"disableAllHooks\":true}"));
    assertThat(Claude.forPerson(call.after())).contains(".claude/settings.json");
    assertThat(
            claude
                .event(
                    "ConfigChange",
                    null,
                    null,
                    "file_path",
                    box.home.resolve(".claude/settings.json"))
                .status())
        .isEqualTo(2);

    check("true");
    assertThat(Claude.forPerson(claude.stop())).contains("approval");
  }

  @Test
  void theSwitchesAreGuardedFromTheEditTools() {
    assertObjects(
        claude.propose(".claude/settings.local.json", "{\"disableAllHooks\":true}"),
        "self-protection");
    assertSilent(claude.propose(".claude/settings.local.json", "{\"model\":\"x\"}"));
    assertObjects(claude.propose("../.config/ironlint/approvals/x.json", "{}"), "self-protection");
  }

  @Test
  void aWeakeningThatThePersonHasCommittedDoesNotHoldLaterCommits() {
    claude.bash("sed -i s/error/off/ .oxlintrc.json");
    for (int commit = 0; commit < 2; commit++) {
      box.commit();
      box.sh("echo >> .oxlintrc.json && git add -A");
      assertThat(box.run("check", "--staged").status()).isZero();
    }
  }

  @Test
  void aScriptThatDeletesAnUntrackedConfigIsReported() {
    box.write("src/.oxlintrc.json", "{\"rules\": {\"eqeqeq\": \"error\", \"curly\": \"error\"}}");
    Claude.Call call =
        claude.call("Bash", Json.object("command", "make"), () -> box.sh("rm src/.oxlintrc.json"));
    assertThat(Claude.note(call.after())).contains("curly");
    assertObjects(claude.stop(), "curly");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void workGoesOnFromAChangeThatWasAllowedAfterItLanded(boolean byShell) {
    box.run("allow", allowId(claude.bash("sed -i s/error/off/ .oxlintrc.json").after()));
    assertSilent(
        byShell
            ? claude.bash("sed -i 's/}}/, \"curly\": \"error\"}}/' .oxlintrc.json")
            : claude.edit(".oxlintrc.json", "}}", ", \"curly\": \"error\"}}"));
    assertSilent(claude.stop());
    box.sh("git add -A");
    assertThat(box.run("check", "--staged").status()).isZero();
  }

  @Test
  void editsGoOnOnceABrokenPolicyIsRestoredAndWhatLandedMeanwhileIsJudged() {
    claude.write(".ironlint.yml", "checks: [");
    Result refusal = claude.propose("src/a.js", "x");
    assertObjects(refusal, "[trust]");
    assertThat(refusal.err()).doesNotContain("again");
    claude.bash("sed -i '1i debugger;' src/a.js");
    claude.write(".ironlint.yml", NO_DEBUGGER);
    assertObjects(claude.stop(), "[no-debugger] src/a.js");
    assertSilent(claude.write("src/a.js", "x"));
  }

  @Test
  void movingAFileEarnsNoSecondCopyOfItsSuppressions() {
    String suppressed = "x = 1  # type: ignore\n";
    box.write("a.py", suppressed);
    box.policy("checks: {}");
    box.commit();

    assertThat(claude.bash("mv a.py b.py").silent()).isTrue();

    assertThat(Claude.note(claude.write("c.py", suppressed).before())).contains("c.py");
    assertObjects(claude.stop(), "[suppressions] c.py");
    assertThat(claude.write("b.py", "").silent()).isTrue();
    assertThat(claude.write("c.py", suppressed).silent()).isTrue();
  }

  @Test
  void theAgentMayIgnoreWhatItBuiltButNotWhatGitTracks() {
    assertSilent(claude.bash("mkdir dist && sed p src/a.js > dist/a.js"));

    assertSilent(claude.write(".gitignore", "dist/\n"));
    assertObjects(claude.propose(".gitignore", "dist/\nsrc/\n"), "lint-config");
    assertSilent(claude.stop());
  }
}
