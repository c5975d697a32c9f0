package dev.ironlint.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.git.Git;
import dev.ironlint.policy.Check;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PinnedTest extends InProject {
  private String rev;

  @BeforeEach
  void aPolicyRepositoryThatHasMovedOn() {
    box.write("../policy/js/base.yml", "extends: [../all.yml]\n");
    box.write("../policy/all.yml", POLICY);
    rev =
        box.sh("cd ../policy; git init -q; git add -A; git commit -qm one; git rev-parse HEAD")
            .strip();
    box.sh("cd ../policy; echo 'checks: {}' > all.yml; git commit -qam two");
  }

  private void pin(String entry) {
    box.write(".ironlint.yml", "extends:\n  - {" + entry.replace("REV", rev) + "}\n");
  }

  @ParameterizedTest
  @CsvSource({"../policy, 2", "file://HOME/policy, 2", "file://HOME/policy, 0"})
  void trustFetchesTheCommitAndHooksNeedNoRemote(String repo, int protocol) {
    box.sh("git config --global protocol.version " + protocol);
    pin("repo: '" + repo.replace("HOME", box.home.toString()) + "', rev: REV, path: js/base.yml");
    assertThat(unusable().reason())
        .contains(".ironlint.yml:2:5", "not fetched yet", "ironlint trust");

    trust(".");
    box.sh("rm -rf ../policy");

    assertThat(trusted().policy().checks()).map(Check::id).containsExactly("c");
    assertThat(box.run("validate").status()).isZero();
    trust(".");
  }

  @Test
  void aPinnedCheckRunsItsOwnScriptWhichTheApprovalCovers() {
    box.write("../policy/all.yml", running("sh \"$IRONLINT_POLICY_DIR/.ironlint/scripts/lint\""));
    box.write("../policy/.ironlint/scripts/lint", "! grep -n debugger\n");
    rev = box.sh("cd ../policy; git add -A; git commit -qm three; git rev-parse HEAD").strip();
    pin("repo: ../policy, rev: REV, path: js/base.yml");
    trust(".");

    assertThat(box.run("check", "--file", "a.js", "--content", "debugger").all())
        .contains("1:debugger");
    assertThat(trusted().scripts()).hasSize(1);
  }

  @Test
  void aScriptOfTheProjectIsCoveredWhenItIsNamedFromItsPolicyFile() {
    box.write("rules/base.yml", running("sh \"$IRONLINT_POLICY_DIR/lint\""));
    Path script = box.write("rules/lint", "true\n");
    box.policy("extends: [rules/base.yml]\n");

    assertThat(trusted().scripts()).containsOnlyKeys(script);
  }

  @Test
  void aChangedCopyIsNotTrustedAndTrustRestoresIt() {
    pin("repo: ../policy, rev: REV, path: all.yml");
    trust(".");

    box.write("../.config/ironlint/pinned/" + rev + "/all.yml", "checks: {}\n");
    assertThat(kind()).isEqualTo("Untrusted");

    trust(".");
    assertThat(trusted().policy().checks()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      repo: ../policy, rev: main, path: all.yml        | must be a full commit id
      repo: ../policy, path: all.yml                   | needs `rev`
      repo: ../policy, ref: REV, path: all.yml         | unknown key `ref`
      repo: ../policy, rev: REV, path: no.yml          | there is no file
      repo: ../policy, rev: REV, path: ../all.yml      | leads out of the repository
      repo: --upload-pack=x, rev: REV, path: all.yml   | must be a URL or a path
      repo: ../gone, rev: REV, path: all.yml           | cannot fetch
      repo: ../policy, rev: 0123456789012345678901234567890123456789, path: a | cannot fetch
      """)
  void aBadEntryIsExplainedAndLeavesNoDraft(String entry, String message) {
    pin(entry);

    Result result = box.run("trust");

    assertThat(result.status()).isOne();
    assertThat(result.err()).contains(message);
    assertThat(box.sh("find ~ -name 'ironlint-tmp-*'")).isEmpty();
  }

  @Test
  void aRevisionIsReadFromGitWhateverTheWorkingTreeHolds() {
    box.write(
        "shared/real.yml",
        "extends: [{repo: ../../policy, rev: "
            + rev
            + ", path: all.yml}]\n"
            + "checks: {own: {files: '*', run: tools/lint.sh}}");
    box.write(".ironlint.yml", "extends: [link/real.yml, sub/all.yml]\n");
    box.write("tools/lint.sh", "strict");
    box.write(".ironlint/scripts/lib/a.sh", "old");
    box.sh(
        "ln -s shared link; git init -q; git -c protocol.file.allow=always submodule -q add ../policy sub");
    box.commit();
    box.sh(
        "rm -r link shared .ironlint; echo lax > tools/lint.sh; echo broken > sub/all.yml; echo 'checks: {}' > .ironlint.yml");
    Git git = Git.around(box.project, box.invocation()).orElseThrow();
    Path file = box.project.resolve(".ironlint.yml");

    TrustedPolicy atHead = policies.atRevision(file, git, "HEAD", box.invocation()).orElseThrow();

    assertThat(atHead.policy().checks()).map(Check::id).containsExactly("c", "own");
    assertThat(atHead.scripts())
        .isEqualTo(
            Map.of(
                box.project.resolve("tools/lint.sh"), Bytes.of("strict"),
                box.project.resolve(".ironlint/scripts/lib/a.sh"), Bytes.of("old")));
    assertThat(Policies.filesAtRevision(git, "HEAD")).containsExactly(file);
    assertThat(
            policies.atRevision(
                box.project.resolve("tools/.ironlint.yml"), git, "HEAD", box.invocation()))
        .isEmpty();
    assertThat(approvalFile()).doesNotExist();
  }
}
