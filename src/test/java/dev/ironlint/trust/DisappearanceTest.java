package dev.ironlint.trust;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DisappearanceTest extends InProject {
  private static final String COMMIT = "git add -A; git commit -qm x --allow-empty";

  private void sh(String commands) {
    box.sh(commands.replaceAll("\\bCOMMIT\\b", COMMIT).replace("POLICY", ".ironlint.yml"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Vanished | rm POLICY
          Vanished | COMMIT; rm POLICY
          Vanished | COMMIT; git rm -q POLICY; COMMIT
          Vanished | COMMIT; git rm -q POLICY; git commit -q --amend --allow-empty -m x
          Vanished | COMMIT; git revert --no-edit HEAD
          Vanished | COMMIT; git rm -q POLICY; COMMIT; COMMIT; git checkout -qb other
          Vanished | COMMIT; rm -rf .git POLICY
          Vanished | git stash -qu
          Vanished | git checkout -q old; rm POLICY
          Vanished | COMMIT; git checkout -q old; git checkout -q main; rm POLICY
          None     | COMMIT; git checkout -q old
          None     | COMMIT; git checkout -q HEAD~1; COMMIT
          None     | COMMIT; git reset -q --hard old
          None     | COMMIT; git switch -q --orphan pages
          None     | COMMIT; git switch -q --orphan pages; COMMIT
          None     | COMMIT; git checkout -q old; rm -r .git/logs
          Vanished | COMMIT; git rm -q POLICY; COMMIT; rm -r .git/logs
          None     | COMMIT; git checkout -qb up; git rm -q POLICY; COMMIT; git checkout -q main; git merge -q up
          Trusted  | COMMIT; git checkout -q old; git checkout -q main
          None     | COMMIT; cd ..; rm -rf project; sleep 0.02; mkdir project
          None     | COMMIT; cd ..; rm -rf project; sleep 0.02; git init -q project; cd project; COMMIT
          Vanished | COMMIT; cd ..; mv project was; git clone -q was project; rm project/POLICY
          """)
  void inARepository(String expected, String commands) {
    box.write("a.txt", "");
    sh("git init -q; COMMIT; git branch old");
    box.policy(POLICY);
    assertThat(kind()).isEqualTo("Trusted");
    sh(commands);

    assertThat(kind("src")).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Vanished | rm web/POLICY
          Vanished | git rm -q web/POLICY; COMMIT
          Vanished | git checkout -q old; git checkout -q main; rm web/POLICY
          Trusted  | rm -r web
          Trusted  | rm -r web; sleep 0.02; mkdir web; touch web/a.txt
          Trusted  | git rm -qr web; COMMIT; git checkout -qb other; sleep 0.02; mkdir web
          Trusted  | git checkout -q old; mkdir web
          """)
  void nestedBelowAnotherPolicy(String expected, String commands) {
    box.policy(POLICY);
    sh("git init -q; COMMIT; git branch old");
    box.write("web/a.txt", "");
    box.write("web/.ironlint.yml", OTHER);
    trust("web");
    sh("COMMIT; " + commands);

    assertThat(kind("web")).isEqualTo(expected);
  }

  @Test
  void aCheckoutBeforeTheApprovalExcusesNothing() {
    sh("git init -q; COMMIT; git branch old");
    box.policy(POLICY);
    sh("COMMIT; git checkout -q old");
    assertThat(kind()).isEqualTo("None");
    box.policy(OTHER);
    sh("rm POLICY");

    assertThat(kind()).isEqualTo("Vanished");
  }

  @Test
  void aWorktreeMissesOnlyAPolicyThatItHad() {
    sh("git init -q; COMMIT; git branch old");
    box.policy(POLICY);
    sh(
        "COMMIT; git worktree add -q ../without old; git worktree add -q ../with; rm ../with/POLICY");
    assertThat(kind("../without")).isEqualTo("None");
    assertThat(kind("../with")).isEqualTo("Vanished");
    sh("cd ../with; COMMIT");

    assertThat(kind("../with")).isEqualTo("Vanished");
  }

  @Test
  void anApprovalInAWorktreeDoesNotReviveAnOldRemoval() {
    box.write(".ironlint.yml", POLICY);
    sh("export GIT_COMMITTER_DATE=2020-01-01T00:00:00Z; git init -q; COMMIT; rm POLICY; COMMIT");
    sh("git worktree add -q ../side HEAD~1");
    trust("../side");

    assertThat(kind()).isEqualTo("None");
  }

  @Test
  void aGitThatCannotRunExcusesNothing() {
    box.policy(POLICY);
    sh("git init -q; COMMIT; rm POLICY");
    box.env.put("PATH", "/nowhere");

    assertThat(kind()).isEqualTo("Vanished");
  }

  @Test
  void outsideGitThePersonRestoresOrWithdrawsIt() {
    box.policy(POLICY);
    sh("rm POLICY; mkdir src");
    assertThat(unusable().reason()).contains("vanished", "Restore", "ironlint untrust");
    box.write(".ironlint.yml", POLICY);
    assertThat(kind()).isEqualTo("Trusted");
    sh("rm POLICY");

    box.directory = box.project.resolve("src");
    assertThat(box.run("untrust").status()).isZero();

    assertThat(kind()).isEqualTo("None");
  }

  @Test
  void aNamedPolicyCanBeWithdrawnWhenItsDirectoryIsGone() {
    Path file = box.write("web/.ironlint.yml", POLICY);
    trust("web");
    sh("rm -r web");

    assertThat(box.run("untrust", "--config", file.toString()).out()).startsWith("untrusted: ");
  }
}
