package dev.ironlint.guard.self;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Claude;
import dev.ironlint.testing.InSandbox;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The project follows origin/main, and its branch `lax` loosens the policy. */
class FollowedRefTest extends InSandbox {
  @BeforeEach
  void follow() {
    box.write(".ironlint.yml", "extends: [rules/base.yml]\n");
    box.write("rules/base.yml", "checks: {c: {files: '*', forbid: x}}\n");
    box.commit();
    box.sh(
        """
        git init -q --bare ../origin; git remote add origin ../origin; git remote add fork ../fork
        git push -qu origin main; git remote set-head origin main
        git checkout -qb lax; echo 'checks: {}' > rules/base.yml; git commit -qam lax
        git checkout -q main; touch a; git add a; git commit -qm honest""");
    assertThat(box.run("trust", "--follow", "origin/main").status()).isZero();
  }

  private String refusal(String command) {
    return ShellGuard.review(command, box.project, box.invocation()).refusal();
  }

  private void assertRefused(String commands) {
    assertThat(commands.lines())
        .allSatisfy(command -> assertThat(refusal(command)).as(command).contains("origin/main"));
  }

  private void assertAllowed(String commands) {
    assertThat(commands.lines())
        .allSatisfy(command -> assertThat(refusal(command)).as(command).isNull());
  }

  @Test
  void onlyTheConfiguredFetchMovesTheRef() {
    assertRefused(
        """
        git update-ref refs/remotes/origin/main lax
        git update-ref -m why refs/remotes/origin/HEAD lax
        echo "update refs/remotes/origin/main lax" | git update-ref --stdin
        git symbolic-ref refs/remotes/origin/main refs/heads/lax
        git fetch . lax:refs/remotes/origin/main
        git fetch origin +lax:remotes/origin/main
        git pull fork '+refs/heads/*:refs/remotes/origin/*'
        git fetch --refmap=+refs/heads/lax:refs/remotes/origin/main origin lax
        git push . lax:refs/remotes/origin/main
        git -c remote.origin.url=. fetch
        GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=url.x.insteadOf GIT_CONFIG_VALUE_0=y git pull
        git remote set-url origin .
        git remote remove origin
        git remote rename fork origin
        git config remote.origin.url .
        git config --add remote.fork.fetch '+refs/heads/*:refs/remotes/origin/*'
        git -c alias.up=update-ref up refs/remotes/origin/main lax""");
    assertAllowed(
        """
        git fetch --all --prune && git pull --rebase origin main
        git fetch origin main:refs/remotes/origin/main
        git fetch origin pull/7/head:pr-7
        git fetch fork
        git remote add upstream ../upstream
        git remote set-url fork ../elsewhere
        git remote -v
        git config remote.origin.url
        git config remote.origin.fetch '+refs/heads/*:refs/remotes/origin/*'
        git symbolic-ref refs/remotes/origin/HEAD
        git update-ref refs/heads/other lax""");
  }

  @Test
  void aPolicyChangeMayBePushedToAnyOtherBranch() {
    assertRefused(
        """
        git push origin lax:main
        git push ../origin +lax:refs/heads/main
        git checkout lax && git push origin HEAD:main
        git merge lax && git push
        git checkout lax -- rules && git commit -m x && git push
        sed -i s/x/y/ rules/base.yml && git commit -am x && git push""");
    assertAllowed(
        """
        git push
        git add -A && git commit -m x && git pull --rebase && git push origin main
        git push -u origin lax
        git push fork lax:main
        git checkout lax && git push -u origin HEAD
        git checkout -b new && git merge lax && git push -u origin HEAD""");

    box.write("web/.ironlint.yml", "checks: {}\n");
    assertRefused("git add -A && git commit -m x && git push");
    assertAllowed("git push");

    box.commit();
    assertRefused(
        "git push\ngit push --all\ngit push origin HEAD\ngit push origin \"$(git branch --show-current)\"");
  }

  @Test
  void theRefsFileAndTheRemotesSettingsAreProtectedToo() {
    Claude claude = new Claude(box);

    assertThat(refusal("git rev-parse lax > .git/refs/remotes/origin/main")).contains("followed");
    assertThat(claude.propose(".git/packed-refs", "").err()).contains("followed");
    assertThat(claude.edit(".git/config", "../origin", ".").before().err()).contains("origin/main");

    assertThat(claude.edit(".git/config", "../fork", "../other").refused()).isFalse();
    assertAllowed("rm -f .git/refs/remotes/origin/stale .git/refs/remotes/origin/main.lock");
  }

  @Test
  void aRepositoryThatFollowsNothingIsLeftAlone() {
    box.run("untrust");

    assertAllowed("git push origin lax:main\ngit remote set-url origin .");
  }
}
