package dev.ironlint.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.cli.Cli;
import dev.ironlint.gate.Caches;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.Streams;
import dev.ironlint.testing.Result;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class InitTest extends InSetup {
  private Result atTerminal(String typed, String... flags) {
    Invocation plain = box.invocation();
    var out = new ByteArrayOutputStream();
    var stream = new PrintStream(out, true, UTF_8);
    var streams =
        new Streams(new ByteArrayInputStream(typed.getBytes(UTF_8)), stream, stream, "012");
    List<String> arguments = Stream.concat(Stream.of("init"), Stream.of(flags)).toList();
    try (Caches caches = Caches.start(false)) {
      var invocation =
          new Invocation(
              arguments,
              box.project,
              plain.environment(),
              streams,
              box.program(),
              plain.processes());
      return new Result(Cli.run(invocation, caches), out.toString(UTF_8), "");
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "VSCODE")
  void installsOnceAndUninstallsWithoutATrace(Agent agent) {
    box.commit();
    String before = tree(box.project);

    assertThat(wire(agent.id()))
        .contains(agent.id() + " installed", agent.id() + " skill installed");
    String installed = tree(box.project);
    assertThat(wire(agent.id())).contains(agent.id() + " already present", "skill already present");
    assertThat(tree(box.project)).isEqualTo(installed);

    assertThat(init("--uninstall", "--harness", agent.id())).contains(agent.id() + " removed");
    assertThat(tree(box.project)).isEqualTo(before);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "VSCODE")
  void aGlobalInstallNamesTheProgramAndLeavesTheProjectAlone(Agent agent) {
    init("--hook-only", "--global", "--harness", agent.id());

    assertThat(agent.userHookFile(box.invocation().environment()))
        .content()
        .contains(box.program().toString());
    assertThat(box.project).isEmptyDirectory();
  }

  @Test
  void nothingThatGitWouldCommitHoldsAnAbsolutePath() {
    box.commit();
    init("--harness", "all", "--git-hook");
    box.commit();

    assertThat(box.sh("git ls-files")).contains(".codex/hooks.json").doesNotContain(CLAUDE);
    assertThat(box.sh("git show")).doesNotContain(box.top.toString());
  }

  @Test
  void localSettingsThatAreCommittedAllTheSameGetNoAbsolutePath() {
    box.write(CLAUDE, "{}");
    box.commit();
    wire("claude-code");

    assertThat(box.read(CLAUDE))
        .contains("ironlint hook claude-code")
        .doesNotContain(box.top.toString());
  }

  @Test
  void uninstallingInOneProjectLeavesAnotherAsItWas() {
    Path other = Disk.privateDirectory(box.home.resolve("other"));
    init("--harness", "all", "--dir", other.toString());
    String before = tree(box.home);
    wire("all");
    init("--uninstall", "--harness", "all");

    assertThat(tree(box.home)).isEqualTo(before);
  }

  @Test
  void aDryRunTouchesNothing() {
    box.commit();
    String before = tree(box.top);

    assertThat(init("--dry-run", "--harness", "all", "--git-hook", "--yes"))
        .contains("write a starter policy", "install codex: ", "install git-hook: ");
    assertThat(tree(box.top)).isEqualTo(before);
  }

  @Test
  void withoutATerminalOnlyYesLetsItWireTheDetectedAgents() {
    Disk.privateDirectory(box.home.resolve(".codex"));

    assertThat(init()).contains("scaffolded and trusted: ", "install codex: ", "Add --yes");
    assertThat(box.project.resolve(".codex")).doesNotExist();

    assertThat(init("--yes"))
        .contains("already present (skipped)", "codex installed", "/hooks", "is not on PATH")
        .doesNotContain("claude-code");
  }

  @Test
  void aGitHookThatNobodyConfirmedIsAFailure() {
    box.commit();

    assertThat(box.run("init", "--git-hook").status()).isEqualTo(3);
    assertThat(box.project.resolve(".git/hooks/pre-commit")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"n\n", "whatever\n", ""})
  void atATerminalAnythingButYesTouchesNothing(String answer) {
    Result result = atTerminal(answer, "--harness", "pi");

    assertThat(result.out()).contains("install pi: ", "Proceed? [Y/n]", "Nothing was changed");
    assertThat(box.project).isEmptyDirectory();
  }

  @Test
  void aYesToTheTestsRunsThemAndAddsTheirCheck() {
    box.write("pytest.ini", "");
    box.write("test_a.py", "");
    box.script(".venv/bin/pytest", "#!/bin/sh\ntouch \"$HOME/ran\"\necho '<testsuite/>'\n");

    assertThat(atTerminal("y\ny\n", "--harness", "pi").out())
        .contains("Run the tests with pytest now", "pytest added");
    assertThat(box.project.resolveSibling("ran")).exists();
  }

  @Test
  void aYesToTheQuestionOfTheAgentsTakesTheDetectedOnes() {
    Disk.privateDirectory(box.home.resolve(".codex"));

    assertThat(atTerminal("y\ny\n").out())
        .contains("codex installed")
        .doesNotContain("unknown agent");
  }

  @Test
  void atATerminalItAsksForTheAgentsAndOffersTheGitHook() {
    box.commit();
    Disk.privateDirectory(box.home.resolve(".codex"));

    assertThat(atTerminal("gemnii\ngemini, pi\n\ny\n").out())
        .contains(
            "[codex]",
            "unknown agent `gemnii`",
            "gemini installed",
            "pi installed",
            "git-hook installed")
        .doesNotContain("codex installed");
  }

  @ParameterizedTest
  @CsvSource({
    "--harness vim, unknown agent `vim`",
    "--no-hook --hook-only, exclude each other",
    "--dir nowhere, no directory at",
    "--git-hook --yes, needs a repository"
  })
  void badArgumentsExitOneBeforeAnythingIsWritten(String flags, String message) {
    Result result = box.run(("init " + flags).split(" "));

    assertThat(result.status()).isOne();
    assertThat(result.err()).contains(message);
    assertThat(box.project).isEmptyDirectory();
  }

  @Test
  void agentsThatReadClaudeCodesSkillGetNoSecondCopy() {
    assertThat(wire("all"))
        .contains("codex skill")
        .doesNotContain("opencode skill", "copilot skill");
  }

  @Test
  void aLinkInAPluginsPlaceIsReplacedAndItsTargetKept() throws IOException {
    Path target = box.write("../.bashrc", "mine");
    Files.createSymbolicLink(
        Disk.privateDirectory(box.project.resolve(".pi/extensions")).resolve("ironlint.ts"),
        target);

    assertThat(wire("pi")).contains("pi updated");
    assertThat(target).hasContent("mine");
  }

  @Test
  void geminisGlobalHooksFollowItsHomeVariable() {
    box.env.put("GEMINI_CLI_HOME", box.top.resolve("moved").toString());

    init("--hook-only", "--global", "--harness", "gemini");

    assertThat(box.top.resolve("moved/.gemini/settings.json")).content().contains("hook gemini");
    assertThat(box.home.resolve(".gemini")).doesNotExist();
  }

  @Test
  void uninstallFindsASkillWhoseHookIsGone() {
    wire("gemini");
    box.sh("rm .gemini/settings.json");

    assertThat(init("--uninstall", "--yes")).contains("gemini skill removed");
    assertThat(box.project.resolve(".gemini")).doesNotExist();
  }

  @Test
  void choosingOneAgentToUninstallLeavesTheGitHook() {
    box.commit();
    init("--hook-only", "--harness", "pi,gemini", "--git-hook");

    assertThat(atTerminal("pi\ny\n", "--uninstall").out()).contains("pi removed");

    assertThat(box.project.resolve(".git/hooks/pre-commit")).exists();
  }
}
