package dev.ironlint.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.os.Journal;
import dev.ironlint.os.Processes;
import dev.ironlint.policy.Check;
import dev.ironlint.testing.Eventually;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The project is a clone of ~/origin, which stands for the team's server. */
class FollowTest extends InProject {
  @BeforeEach
  void aCloneThatFollows() {
    box.write("../origin/.ironlint.yml", POLICY);
    box.sh("cd ../origin; git init -q; git add -A; git commit -qm one; git clone -q . ../project");
    assertThat(box.run("trust", "--follow", "origin/main").out()).contains("follows: origin/main");
  }

  private void merge(String file, String content) {
    box.write("../origin/" + file, content);
    box.sh("cd ../origin; git add -A; git commit -qm more");
  }

  private void pull() {
    box.sh("git pull -q --ff-only");
  }

  @Test
  void whatIsMergedCountsWithItsScriptsAndNestedPolicies() {
    merge(".ironlint.yml", running("tools/lint.sh"));
    merge("tools/lint.sh", "true\n");
    merge("web/.ironlint.yml", OTHER);
    merge(".gitattributes", "*.sh text eol=crlf\n");
    pull();
    assertThat(box.read("tools/lint.sh")).isEqualTo("true\r\n");

    assertThat(kind()).isEqualTo("Trusted");
    assertThat(kind("web")).isEqualTo("Trusted");
    assertThat(
            policies.wasLastApprovedByFollowing(
                box.project.resolve(".ironlint.yml"), box.invocation()))
        .isTrue();

    box.sh("rm web/.ironlint.yml tools/lint.sh");
    assertThat(kind()).isEqualTo("Untrusted");
    assertThat(kind("web")).isEqualTo("Vanished");
  }

  @Test
  void aLocalChangeDoesNotCountUntilTheRefHoldsIt() {
    box.write(".ironlint.yml", OTHER);
    assertThat(unusable().reason()).contains("changed since it was approved", "origin/main");
    box.commit();
    assertThat(kind()).isEqualTo("Untrusted");
    assertThat(box.run("trust", "--follow", "origin/main").err()).contains("is not that one");

    merge(".ironlint.yml", OTHER);
    assertThat(kind()).isEqualTo("Untrusted");
    box.sh("git fetch -q");
    assertThat(kind()).isEqualTo("Trusted");
  }

  @Test
  void anEarlierVersionCountsOnlyWhileHeadHoldsIt() {
    merge(".ironlint.yml", OTHER);
    merge(".ironlint.yml", running("false"));
    box.sh("git fetch -q; git reset -q --hard origin/main~");
    assertThat(kind()).isEqualTo("Trusted");
    pull();
    assertThat(kind()).isEqualTo("Trusted");

    for (String earlier : List.of(POLICY, OTHER)) {
      box.write(".ironlint.yml", earlier);
      assertThat(kind()).isEqualTo("Untrusted");
    }
  }

  @Test
  void aStepOfAMergedBranchNeverCounted() {
    box.sh("cd ../origin; git checkout -qb topic");
    merge(".ironlint.yml", "checks: {}\n");
    merge(".ironlint.yml", OTHER);
    box.sh("cd ../origin; git checkout -q main; git merge -q --no-ff -m merge topic");

    box.sh("git fetch -q; git checkout -q origin/topic~");

    assertThat(kind()).isEqualTo("Untrusted");
  }

  @Test
  void theRefCannotVouchForAFileOutsideTheRepository() {
    box.write("../base.yml", POLICY);
    merge(".ironlint.yml", "extends: [../base.yml]\n");
    pull();
    assertThat(kind()).isEqualTo("Untrusted");

    trust(".");
    merge(".ironlint.yml", "extends: [../base.yml]\n" + OTHER);
    pull();
    assertThat(kind()).isEqualTo("Trusted");

    box.write("../base.yml", "checks: {}\n");
    assertThat(kind()).isEqualTo("Untrusted");
  }

  @Test
  void anotherUrlOrUntrustEndsTheFollowing() {
    merge(".ironlint.yml", OTHER);
    box.sh("cp -R ../origin ../fork; git remote set-url origin ../fork");
    pull();
    assertThat(unusable().reason()).contains("no longer followed");

    box.sh("git remote set-url origin ~/origin/.");
    assertThat(kind()).isEqualTo("Trusted");

    assertThat(box.run("untrust").out()).contains("no longer following origin/main");
    assertThat(kind()).isEqualTo("Untrusted");
  }

  @Test
  void onlyARemoteTrackingRefWithAPolicyCanBeFollowed() {
    box.sh(
        "cd ../origin; git checkout -qb bare; git rm -q .ironlint.yml; git commit -qm none; cd ../project; git fetch -q");

    assertThat(box.run("trust", "--follow", "main").err()).contains("not a remote-tracking ref");
    assertThat(box.run("trust", "--follow", "origin/typo").err())
        .contains("not a remote-tracking ref");
    assertThat(box.run("trust", "--follow", "origin/bare").err()).contains("has no .ironlint.yml");
    assertThat(box.run("trust", "--follow", "origin").out()).contains("follows: origin/main");
  }

  private String pinning() {
    box.write("../policy/base.yml", POLICY.replace("c:", "shared:"));
    String rev =
        box.sh("cd ../policy; git init -q; git add -A; git commit -qm one; git rev-parse HEAD")
            .strip();
    return "extends: [{repo: ../policy, rev: " + rev + ", path: base.yml}]\n";
  }

  @Test
  void theLastPolicyStaysUntilTheServerHasFetchedANewPin() {
    merge(".ironlint/scripts/new.sh", "true\n");
    merge(".ironlint.yml", pinning());
    pull();
    assertThat(trusted().policy().checks()).map(Check::id).containsExactly("c");
    assertThat(trusted().notice().orElseThrow()).contains("not fetched yet");

    box.write(".ironlint/scripts/new.sh", "changed\n");
    assertThat(kind()).isEqualTo("Invalid");
    box.sh("git checkout -q .");

    try (Processes server = new Processes(Journal.NONE)) {
      policies.fetchInBackground(server);
      Eventually.holds(
          "it is fetched",
          () ->
              policies.governing(box.project, box.invocation()).orElseThrow()
                      instanceof PolicyStatus.Trusted(TrustedPolicy now)
                  && now.notice().isEmpty());
    }
    assertThat(trusted().policy().checks()).map(Check::id).containsExactly("shared");
  }

  @Test
  void aPinThatTheRefDoesNotNameIsNotAwaited() {
    box.write(".ironlint.yml", pinning());
    box.commit();

    assertThat(unusable().reason()).contains("A person must run `ironlint trust`");
  }
}
