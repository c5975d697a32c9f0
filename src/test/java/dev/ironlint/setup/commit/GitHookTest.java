package dev.ironlint.setup.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.os.Disk;
import dev.ironlint.setup.InSetup;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GitHookTest extends InSetup {
  private static final String HOOK = ".git/hooks/pre-commit";

  @BeforeEach
  void aRepositoryAndALauncherThatRefusesOneFile() {
    box.commit();
    launcher("echo \"$*\" >>~/calls; ! git diff --cached --name-only | grep -q bad");
  }

  private String install() {
    return init("--no-hook", "--git-hook", "--yes");
  }

  private String uninstall() {
    return init("--uninstall", "--git-hook", "--yes");
  }

  /** Commits a new file, and returns who was called, or "refused". */
  private String commit(String file) {
    return box.sh(
            (": >~/calls; date >F; echo $RANDOM >>F; git add F; if git commit -qm x >&2; then cat ~/calls;"
                    + " else git rm -qf F; echo refused; fi")
                .replace("F", file))
        .strip();
  }

  @Test
  void itChecksCommitsInEveryWorktreeAndLeavesNothingBehind() {
    box.sh("git worktree add -q ../linked");
    box.directory = box.home.resolve("linked");

    assertThat(install()).contains("git-hook installed");
    assertThat(install()).contains("git-hook already present");
    assertThat(commit("bad")).isEqualTo("refused");
    box.directory = box.project;
    assertThat(commit("good")).isEqualTo("check --staged");

    assertThat(init("--uninstall", "--yes")).contains("git-hook removed");
    assertThat(box.project.resolve(HOOK)).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#!/bin/sh\necho theirs >>~/calls\n! test -e veto || exit 1\nexit 0\n",
        "#!/usr/bin/env bash\nset -eu\necho theirs >>~/calls\nexec test ! -e veto",
        "echo theirs >>~/calls\n! test -e veto\n",
        "#!/usr/bin/awk -f\nBEGIN { exit system(\"echo theirs >>~/calls; ! test -e veto\") }\n"
      })
  void itLivesBesideAnyHookAndGivesItBack(String theirs) {
    box.script(HOOK, theirs);
    String before = tree(box.project.resolve(".git/hooks"));
    install();

    assertThat(commit("good").lines()).containsExactlyInAnyOrder("theirs", "check --staged");
    assertThat(commit("bad")).isEqualTo("refused");
    assertThat(commit("veto")).isEqualTo("refused");

    uninstall();
    assertThat(tree(box.project.resolve(".git/hooks"))).isEqualTo(before);
  }

  @Test
  void aLinkedDispatcherKeepsItsNameAndIsNotEdited() {
    String dispatcher = "#!/bin/sh\nbasename \"$0\" >>~/calls\n";
    box.script("scripts/hooks", dispatcher);
    box.sh("ln -s ../../scripts/hooks " + HOOK);
    String before = tree(box.project.resolve(".git/hooks"));
    install();

    assertThat(commit("good")).isEqualTo("pre-commit\ncheck --staged");
    assertThat(box.read("scripts/hooks")).isEqualTo(dispatcher);
    uninstall();
    assertThat(tree(box.project.resolve(".git/hooks"))).isEqualTo(before);
  }

  @Test
  void aHookThatWasTurnedOffStaysOff() {
    box.write(HOOK, "#!/bin/sh\nexit 1\n");
    install();

    assertThat(commit("good")).isEqualTo("check --staged");
  }

  @Test
  void linesAddedToTheWrapperSurviveWithTheChainedHook() {
    box.script(HOOK, "echo theirs >>~/calls\n");
    install();
    box.write(HOOK, box.read(HOOK) + "echo later >>~/calls\n");
    uninstall();

    assertThat(commit("bad")).isEqualTo("theirs\nlater");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "#!/bin/sh\ntrue\n", "true\n"})
  void linesTypedBetweenTheMarksSurvive(String theirs) {
    if (!theirs.isEmpty()) {
      box.script(HOOK, theirs);
    }
    install();
    String mine = "# my note\necho 'mine $1' >>~/calls\n";
    box.write(HOOK, box.read(HOOK).replace("# ironlint: end", mine + "# ironlint: end"));
    uninstall();

    assertThat(box.read(HOOK)).contains(mine).doesNotContain("ironlint");
    assertThat(commit("bad")).isEqualTo("mine $1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"PATH=.*\n", "(?s)# ironlint: begin.*"})
  void aConditionPutAroundTheCheckIsLeftValid(String wrapped) {
    install();
    box.write(HOOK, box.read(HOOK).replaceFirst(wrapped, "if true; then # mine\n$0fi\n"));
    uninstall();

    assertThat(box.read(HOOK)).isEqualTo("#!/bin/sh\nif true; then # mine\n:\nfi\n");
    assertThat(commit("bad")).isEmpty();
  }

  @Tag("real")
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                                    | {commands: {a: {RUN}}}             | true
          {}                                    | {commands: {a: {skip: true, RUN}}} | false
          {commands: {a: {only: false, RUN}}}   | {}                                 | false
          {commands: {a: {skip: [merge], RUN}}} | {}                                 | true
          {commands: {a: {RUN}}}                | {commands: {a: {skip: true}}}      | false
          {commands: {a: {RUN}}}                | {commands: {b: {skip: true}}}      | true
          {skip: true}                          | {commands: {a: {RUN}}}             | false
          {skip: true, commands: {a: {RUN}}}    | {skip: false}                      | true
          {commands: {a: {RUN}}}                | {exclude_tags: [a]}                | false
          {commands: {a: {tags: [t], RUN}}}     | {exclude_tags: [t]}                | false
          {jobs: [{name: a, RUN}]}              | {jobs: [{name: a, skip: true}]}    | false
          {jobs: [{group: {jobs: [{RUN}]}}]}    | {jobs: [{run: 'true'}]}            | true
          {} | {jobs: [{skip: true, group: {jobs: [{RUN}]}}]} | false
          """)
  void doctorAgreesWithLefthookOnWhatItSkips(String team, String local, boolean runs) {
    withRealTools();
    String run = "run: 'ironlint check --staged'";
    box.env.put("PATH", box.program().getParent() + ":" + box.env.get("PATH"));
    box.write("lefthook.yml", "pre-commit: " + team.replace("RUN", run));
    box.write("lefthook-local.yml", "pre-commit: " + local.replace("RUN", run));
    box.sh("lefthook install --force");

    assertThat(commit("bad").equals("refused")).isEqualTo(runs);
    assertThat(box.run("doctor").out())
        .contains(runs ? "checks each commit" : "lefthook never runs");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git worktree add -q ../other",
        "git init -q ../other; git config --global core.hooksPath ~/hooks",
        "mkdir sub; touch .ironlint.yml; ln -s project/sub ../other"
      })
  void uninstallingAnotherProjectLeavesTheHookThatTheyShare(String other) {
    box.sh(other);
    install();

    assertThat(init("--uninstall", "--yes", "--dir", "../other")).contains("The git hook stays");

    assertThat(commit("bad")).isEqualTo("refused");
  }

  @Test
  void aLineThatWasCommentedOutIsPutBack() {
    install();
    box.write(HOOK, box.read(HOOK).replace("PATH=", "# PATH="));

    install();

    assertThat(commit("bad")).isEqualTo("refused");
    uninstall();
    assertThat(box.project.resolve(HOOK)).doesNotExist();
  }

  @Test
  void aMarkThatLostItsEndTakesNoLinesWithIt() {
    box.sh("git config core.hooksPath .husky/_");
    String theirs = "# ironlint: begin\necho theirs\n";
    box.write(".husky/pre-commit", theirs);

    install();
    uninstall();

    assertThat(box.read(".husky/pre-commit")).isEqualTo(theirs);
  }

  @ParameterizedTest
  @ValueSource(strings = {"MINE# ironlint: end\n", "      skip: [merge]\n# ironlint: end\nMINE"})
  void lefthookCommandsAddedBesideOursSurvive(String end) {
    String mine = "    mine:\n      run: 'true'\n";
    box.write("lefthook.yml", "");
    install();
    box.write(
        "lefthook-local.yml",
        box.read("lefthook-local.yml").replace("# ironlint: end\n", end.replace("MINE", mine)));

    uninstall();

    assertThat(box.read("lefthook-local.yml")).isEqualTo("pre-commit:\n  commands:\n" + mine);
  }

  @Test
  void aLefthookCommandThatThePersonAddedCounts() {
    box.write(
        "lefthook-local.toml", "[pre-commit.commands.a]\r\nrun = \"ironlint check --staged\"\r\n");
    box.script(HOOK, "#!/bin/sh\ncall_lefthook run pre-commit\n");

    assertThat(install()).contains("git-hook already present");
    assertThat(box.run("doctor").out()).contains("lefthook-local.toml checks each commit");
  }

  @Test
  void doctorNamesTheLefthookConfigThatHasTheCommand() {
    box.write("lefthook.yml", "pre-commit: {jobs: [{run: ironlint check --staged}]}\n");
    box.script(HOOK, "#!/bin/sh\ncall_lefthook run pre-commit\n");

    assertThat(box.run("doctor").out()).contains("lefthook.yml checks each commit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "# none yet\n", "a: &a {run: x}\npre-push: {jobs: [{<<: *a}]}\n"})
  void doctorDoesNotTakeALefthookConfigForAScript(String team) {
    box.write("lefthook.yml", team);
    box.write(
        "lefthook-local.yml", "pre-push:\n  jobs:\n    - run: |\n        a\n        exit 0\n");
    box.script(HOOK, "#!/bin/sh\ncall_lefthook run pre-commit\n");
    install();

    assertThat(box.run("doctor").out()).contains("lefthook-local.yml checks each commit");
  }

  @Test
  void itFollowsHooksPath() {
    box.sh("git config core.hooksPath 'my hooks'");
    install();

    assertThat(commit("bad")).isEqualTo("refused");
    assertThat(box.read("my hooks/pre-commit")).doesNotContain(box.top.toString());
  }

  @Test
  void hooksThatAreSwitchedOffAreAFailure() {
    box.sh("git config core.hooksPath /dev/null");
    Result result = box.run("init", "--no-hook", "--git-hook", "--yes");

    assertThat(result.status()).isEqualTo(3);
    assertThat(result.out()).contains("git-hook failed: core.hooksPath");
  }

  @Test
  void underHuskyItRunsLastInTheFileThatHuskyKeeps() {
    String theirs = "echo theirs >>~/calls\ntest ! -e veto && true";
    box.sh("git config core.hooksPath .husky/_");
    box.script(".husky/_/pre-commit", "#!/bin/sh\nsh -e .husky/pre-commit\n");
    box.write(".husky/pre-commit", theirs);
    install();

    assertThat(commit("good")).isEqualTo("theirs\ncheck --staged");
    assertThat(commit("bad")).isEqualTo("refused");
    assertThat(commit("veto")).isEqualTo("refused");
    uninstall();
    assertThat(box.read(".husky/pre-commit")).isEqualTo(theirs);
  }

  @Test
  void aLefthookConfigThatCannotBeSplicedIsLeftAlone() {
    String local = "pre-commit: {commands: {mine: {run: 'true'}}}\n";
    box.write("lefthook-local.yml", local);

    assertThat(box.run("init", "--no-hook", "--git-hook", "--yes").out())
        .contains("git-hook failed: cannot add to");
    assertThat(box.read("lefthook-local.yml")).isEqualTo(local);
  }

  @Tag("real")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "colors: false",
        "pre-commit:\n    parallel: true\npre-push:\n    commands:\n        a:\n            run: 'true'\n",
        "pre-commit:\r\n  commands: # mine\r\n\r\n    mine:\r\n      run: 'true'\r\n"
      })
  void itOutlivesLefthookInstall(String local) {
    box.write(
        "lefthook.yml",
        "pre-commit:\n  commands:\n    theirs:\n      run: echo theirs >>~/calls\n");
    if (!local.isEmpty()) {
      box.write("lefthook-local.yml", local);
    }
    outlives("lefthook install --force");

    assertThat(Disk.read(box.project.resolve("lefthook-local.yml")).map(Bytes::text).orElse(""))
        .isEqualTo(local);
  }

  @Tag("real")
  @Test
  void itOutlivesPrekInstall() {
    box.write(
        ".pre-commit-config.yaml",
        """
        repos:
          - repo: local
            hooks:
              - {id: theirs, name: theirs, language: system, entry: sh -c 'echo theirs >>~/calls'}
        """);
    outlives("prek install");
  }

  private void withRealTools() {
    box.env.put(
        "PATH",
        RealTools.bin()
            + ":"
            + RealTools.nodeModules().resolve(".bin")
            + ":"
            + box.env.get("PATH"));
  }

  /** Installs before the hook manager, and again after it. */
  private void outlives(String managersInstall) {
    withRealTools();
    box.commit();
    for (int round = 0; round < 2; round++) {
      install();
      box.sh(managersInstall);
      assertThat(commit("good").lines()).containsExactlyInAnyOrder("theirs", "check --staged");
      assertThat(commit("bad")).isEqualTo("refused");
      assertThat(install()).contains("git-hook already present");
      uninstall();
      assertThat(commit("bad" + round)).isEqualTo("theirs");
    }
  }

  @Test
  void theHookOfTheFirstReleaseStillCountsAndIsTakenOut() {
    box.commit();
    String old =
        """
      #!/bin/sh
      # ironlint: begin
      PATH="$PATH:$HOME/.local/bin:$HOME/.local/share/ironlint/bin" ironlint check --staged || exit
      # ironlint: end
      """;
    Path hook = box.script(".git/hooks/pre-commit", old);

    init("--no-hook", "--git-hook", "--yes");
    assertThat(hook).hasContent(old);

    init("--uninstall", "--git-hook", "--yes");
    assertThat(hook).doesNotExist();
  }
}
