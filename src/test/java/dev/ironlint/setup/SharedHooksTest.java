package dev.ironlint.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.guard.self.switches.Documents;
import dev.ironlint.json.Json;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Platform;
import dev.ironlint.setup.agents.Handlers;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import dev.ironlint.trust.InstallMark;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The hook files that a team commits, in the clones of people with and without IronLint. */
class SharedHooksTest extends InSetup {
  private static final String MARK = ".git/" + InstallMark.NAME;
  private static final String NOTICE = "IronLint is not installed";

  @BeforeEach
  void repository() {
    box.commit();
    box.policy("checks: {}");
  }

  /** Commits the project and goes on in a clone of it. */
  private void goToAClone() {
    box.commit();
    box.sh("git clone -q . ../clone");
    box.directory = box.home.resolve("clone");
  }

  private List<Json> handlers(Agent agent) {
    return settings(agent.sharedHookFile(box.directory).toString())
        .get("hooks")
        .members()
        .values()
        .stream()
        .flatMap(entries -> entries.items().stream())
        .flatMap(entry -> Handlers.of(entry).stream())
        .toList();
  }

  private Result run(Agent agent, Json handler) {
    return box.exec(Bytes.of("payload"), Handlers.commandLine(handler, agent, Platform.LINUX));
  }

  @ParameterizedTest
  @EnumSource(names = {"CLAUDE_CODE", "CODEX", "GEMINI", "COPILOT", "QWEN"})
  void withoutTheProgramAllPassesUntilTheCloneIsMarked(Agent agent) {
    init("--shared", "--harness", agent.id());
    goToAClone();

    assertThat(handlers(agent))
        .hasSizeGreaterThan(5)
        .allSatisfy(
            handler -> {
              Result result = run(agent, handler);
              assertThat(result.status()).isZero();
              assertThat(result.json().string("systemMessage")).contains(NOTICE);
            });

    box.run("trust");
    box.env.put("HOME", box.top.toString());

    assertThat(run(agent, handlers(agent).getFirst()).status()).isIn(2, 127);
  }

  @Tag("real")
  @ParameterizedTest
  @EnumSource(names = {"CODEX", "GEMINI", "COPILOT"})
  void powerShellRunsTheSameCommand(Agent agent) {
    RealTools.equipWith(box, "powershell");
    init("--shared", "--harness", agent.id());
    List<String> command =
        new ArrayList<>(Handlers.commandLine(handlers(agent).getFirst(), agent, Platform.WINDOWS));
    command.set(0, "pwsh");

    launcher("echo \"$* $(cat)\"; echo why >&2; exit 2");
    assertThat(box.exec(Bytes.of("Zoë"), command))
        .isEqualTo(new Result(2, "hook " + agent.id() + " Zoë\n", "why\n"));

    Disk.deleteTree(box.program());
    Disk.deleteTree(box.project.resolve(MARK));
    Result absent = box.exec(Bytes.EMPTY, command);
    assertThat(absent.status()).isZero();
    assertThat(absent.json().string("systemMessage")).contains(NOTICE);
  }

  @ParameterizedTest
  @ValueSource(strings = {".husky/_", ".githooks"})
  void aCommittedGitHookStopsOnlyTheCommitsOfAMarkedClone(String hooksPath) {
    box.sh("git config core.hooksPath " + hooksPath);
    init("--no-hook", "--git-hook", "--yes");
    goToAClone();
    List<String> hook = List.of("sh", "-e", hooksPath.replace("/_", "") + "/pre-commit");

    assertThat(box.exec(Bytes.EMPTY, hook))
        .matches(result -> result.status() == 0 && result.err().contains(NOTICE));
    launcher("exit 7");
    assertThat(box.exec(Bytes.EMPTY, hook).status()).isEqualTo(7);
    Disk.deleteTree(box.program());
    box.run("trust");
    assertThat(box.exec(Bytes.EMPTY, hook).status()).isEqualTo(127);
  }

  @Test
  void aHuskyHookThatStopsTeammatesIsReportedAndRefreshed() {
    launcher("exit 0");
    box.sh("git config core.hooksPath .husky/_");
    box.script(".husky/_/pre-commit", "#!/bin/sh\n");
    box.write(".husky/pre-commit", "npm test\n");
    init("--no-hook", "--git-hook", "--yes");
    String current = box.read(".husky/pre-commit");
    box.write(".husky/pre-commit", current.replaceFirst("(?m)^if .*\n", ""));

    assertThat(box.run("doctor").out()).containsPattern("warn] git-hook .* teammate");
    assertThat(init("--no-hook", "--git-hook", "--yes")).contains("git-hook updated");
    assertThat(box.read(".husky/pre-commit")).isEqualTo(current);
  }

  @Test
  void lefthooksCommandGoesIntoTheTeamsConfig() throws Exception {
    box.write("lefthook.yml", "pre-commit:\n  commands:\n    test:\n      run: npm test\n");
    init("--shared", "--no-hook", "--git-hook", "--yes");
    goToAClone();
    Path config = box.directory.resolve("lefthook.yml");
    Json job =
        Documents.byExtension(config, Disk.read(config).orElseThrow())
            .get("pre-commit")
            .get("commands")
            .get("ironlint");

    assertThat(box.exec(Bytes.EMPTY, List.of("sh", "-c", job.string("run"))))
        .matches(result -> result.status() == 0 && result.err().contains(NOTICE));
  }

  @Test
  void claudeCodesTwoFilesGetTheSameCommandsAndGoTogether() {
    launcher("echo ironlint-disable >&2; exit 2");
    wire("claude-code");
    init("--shared", "--harness", "claude-code");
    box.commit();

    assertThat(box.read(".claude/settings.json"))
        .doesNotContain(box.top.toString())
        .isEqualTo(box.read(CLAUDE));
    assertThat(wire("claude-code")).contains("claude-code already present");
    assertThat(box.run("doctor").out()).contains("[ok  ] claude-code");

    init("--uninstall", "--yes");
    assertThat(box.project.resolve(".claude")).doesNotExist();
    assertThat(box.project.resolve(MARK)).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "rm .git/ironlint-required, 2",
    "mv .git/ironlint-required /tmp/x, 2",
    "pre-commit install -f, 2",
    "uvx prek install --overwrite, 2",
    "npx simple-git-hooks, 2",
    "pre-commit install, 0",
    "pre-commit install -f -t commit-msg, 0"
  })
  void anAgentMayNotRemoveTheMarkOrOverwriteTheGitHook(String command, int status) {
    init("--no-hook", "--git-hook", "--yes");

    assertThat(box.feed(command, "gate-bash").status()).isEqualTo(status);
  }

  @Test
  void aHookManagerMayOverwriteAHookThatIsNotOurs() {
    box.script(".git/hooks/pre-commit", "#!/bin/sh\nnpm test\n");

    assertThat(box.feed("npx simple-git-hooks", "gate-bash").status()).isZero();
  }
}
