package dev.ironlint.setup.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.guard.self.switches.LoadedSettings;
import dev.ironlint.os.Disk;
import dev.ironlint.testing.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DoctorTest extends InDoctor {
  private static final String REFUSES = "echo 'no ironlint-disable: x' >&2; exit 2";

  private void gated(String agent) {
    box.policy("checks: {}");
    launcher(REFUSES);
    wire(agent);
  }

  @Test
  void anEmptyDirectoryFailsWithTheOldRowsInTheirOldForm() {
    Result json = box.run("doctor", "--format", "json");

    assertThat(json.json().members()).containsOnlyKeys("ironlint_version", "checks");
    assertThat(json.json().get("checks").items())
        .allMatch(
            row -> row.members().keySet().equals(Set.of("name", "status", "detail", "remediation")))
        .extracting(row -> row.string("name") + " " + row.string("status"))
        .containsExactly(
            "binary pass",
            "config fail",
            "parses fail",
            "check_scripts warn",
            "shell pass",
            "trust warn",
            "hooks warn",
            "path warn");
    assertThat(box.run("doctor").out())
        .contains("\n  [ok  ] shell — ")
        .containsPattern("\\[fail] config — .*\n +Restore");
  }

  @Test
  void aBrokenPolicyFails() {
    box.write(".ironlint.yml", "checks: {a: {files: '[', run: 'true'}}");

    assertThat(row("parses")).startsWith("fail").contains(".ironlint.yml:1");
  }

  @Test
  void itFindsChecksWhoseProgramIsMissing() {
    box.write(".ironlint/scripts/plain.sh", "#!/bin/sh\n");
    box.write("a.ts", "");
    box.policy(
        """
        checks:
          fine: {files: '*', run: 'cd tools && ./built'}
          optional: {files: '*', run: 'command -v extra && extra || true'}
          piped: {files: '*', run: 'cat | nosuchtool --all'}
          script: {files: '*', run: .ironlint/scripts/plain.sh}
          linter: {uses: oxlint}
        """);

    assertThat(row("check_scripts")).startsWith("fail: script: .ironlint/scripts/plain.sh is");
    assertThat(row("check_programs"))
        .startsWith("fail: piped: nosuchtool is")
        .contains("linter: ")
        .doesNotContain("fine");
  }

  @Test
  void anAgentInUseThatIsNotRegisteredIsAWarning() {
    Disk.privateDirectory(box.home.resolve(".gemini"));

    assertThat(row("gemini")).startsWith("warn").contains("--harness gemini");
    assertThat(row("pi")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "exit 0|exit 0",
        "echo crashed >&2; exit 2|exit 2: crashed",
        "echo ironlint-disable|exit 0"
      })
  void aHookThatDoesNotRefuseTheViolationFails(String script, String ending) {
    gated("claude-code");
    launcher(script);

    assertThat(row("claude-code")).startsWith("fail").contains(ending);
    assertThat(row("hooks")).startsWith("warn");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "VSCODE")
  void aMissingProgramFails(Agent agent) {
    gated(agent.id());
    Disk.deleteTree(box.program());

    assertThat(row(agent.id())).startsWith("fail").contains("did not refuse");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "claude-code|../.claude/settings.json|{\"disableAllHooks\": true}|disableAllHooks",
        "claude-code|.claude/settings.json|{\"disableAllHooks\": true}|disableAllHooks",
        "copilot|../.copilot/settings.json|{\"disableAllHooks\": true}|disableAllHooks",
        "gemini|../.gemini/settings.json|{\"hooksConfig\": {\"enabled\": false}}|hooksConfig.enabled",
        "gemini|../.gemini/settings.json|{\"hooksConfig\": {\"disabled\": [\"ironlint\"]}}|hooksConfig.disabled"
      })
  void aSettingThatTurnsHooksOffFails(String agent, String file, String content, String setting) {
    gated(agent);
    box.write(file, content);

    assertThat(row(agent)).startsWith("fail").contains("Remove `" + setting + "`");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "^; /* mine */; fail; comments",
        "^; ,; fail; is not JSON",
        "\"Write\\|; \"; fail; does not match Write",
        "\"Write\\|Edit\\|; \"Write|; fail; does not match Edit",
        "\"PreToolUse\": \\[; $0{\"hooks\": [{\"type\": \"comand\"}]},; fail; a malformed PreToolUse entry",
        ": 600; : 5; warn; outdated or modified"
      })
  void aRegistrationThatWasChangedIsNoticed(String from, String to, String status, String detail) {
    gated("claude-code");
    box.write(CLAUDE, box.read(CLAUDE).replaceFirst(from, to));

    assertThat(row("claude-code")).startsWith(status).contains(detail);
  }

  @Test
  void aCommandThatCameWithTheRepositoryIsNotRun() {
    gated("gemini");
    box.write(
        ".gemini/settings.json",
        box.read(".gemini/settings.json").replace("PATH=", "touch ran; PATH="));
    box.commit();

    assertThat(row("gemini")).startsWith("warn").contains("was not run");
    assertThat(box.project.resolve("ran")).doesNotExist();
  }

  @Test
  void withoutCodexOnPathItsApprovalIsUnknown() {
    gated("codex");
    box.sh("mkdir ~/bin; ln -s \"$(command -v bash)\" \"$(command -v sh)\" ~/bin");
    box.env.put("PATH", box.home.resolve("bin").toString());

    assertThat(row("codex"))
        .startsWith("warn")
        .contains("refused a planted violation", "could not be asked");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "true|pass|checks each commit",
        "chmod -x .git/hooks/pre-commit|fail|not executable",
        "git config core.hooksPath elsewhere|fail|git does not run",
        "h=.git/hooks/pre-commit; text=$(sed 's/^PATH/#&/' $h); echo \"$text\" >$h|fail|git does not run",
        "h=.git/hooks/pre-commit; text=$(tail -n +2 $h); printf '#!/bin/sh\\nexit\\n%s\\n' \"$text\" >$h|warn|can end before",
        "echo '#!/bin/sh' >.git/hooks/pre-commit|fail|something has rewritten",
        "rm ~/.local/bin/ironlint|fail|cannot find",
        "h=.git/hooks/pre-commit; text=$(tail -n +2 $h); printf '#!/bin/nosh\\n%s\\n' \"$text\" >$h|fail|needs /bin/nosh"
      })
  void aGitHookThatCannotRunFails(String damage, String status, String detail) {
    box.commit();
    launcher(REFUSES);
    init("--git-hook", "--yes");
    box.sh(damage);

    assertThat(row("git-hook")).startsWith(status).contains(detail);
  }

  @Test
  void aTeamsOwnEntryThatLacksTheLaterEventsIsAWarning() {
    box.policy("checks: {}");
    launcher(REFUSES);
    box.env.put("PATH", box.program().getParent() + ":" + box.env.get("PATH"));
    box.write(
        ".claude/settings.json",
        """
        {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "ironlint hook claude-code"}]}]}}
        """);

    assertThat(row("claude-code")).startsWith("warn").contains("no PostToolUse or Stop entry");
  }

  @Test
  void aProjectsListOfDisabledHooksDoesNotHideTheUsers() {
    box.write(".gemini/settings.json", "{\"hooksConfig\": {\"disabled\": []}}");
    box.write("../.gemini/settings.json", "{\"hooksConfig\": {\"disabled\": [\"ironlint\"]}}");
    gated("gemini");

    assertThat(row("gemini")).startsWith("fail").contains("hooksConfig.disabled");
  }

  @Test
  void fromASubdirectoryTheRemediesNameTheProject() {
    box.commit();
    box.policy("checks: {}");
    Disk.privateDirectory(box.home.resolve(".gemini"));
    box.directory = Disk.privateDirectory(box.project.resolve("src"));
    String dir = " --dir '" + box.project + "'`";

    assertThat(row("gemini")).contains("--harness gemini" + dir);
    assertThat(row("git-hook")).contains("--git-hook" + dir);
    assertThat(init("--uninstall", "--yes")).contains("subdirectory of " + box.project);
  }

  @Test
  void anExtensionThatPiIsToldToLeaveOutFails() {
    gated("pi");
    box.write(".pi/settings.json", "{\"extensions\": [\"-extensions/ironlint.ts\"]}");

    assertThat(row("pi")).startsWith("fail").contains("excludes IronLint's extension");
  }

  @Test
  void aRegistrationWithoutThePromptsEntrySaysHowToRefreshIt() {
    gated("claude-code");
    box.write(CLAUDE, box.read(CLAUDE).replace("UserPromptSubmit", "Notification"));

    assertThat(row("claude-code"))
        .startsWith("warn")
        .contains(
            "refused a planted violation",
            "no UserPromptSubmit entry",
            "ironlint init --hook-only");
  }

  @Test
  void managedSettingsOverrideTheProjects() {
    box.write(".gemini/settings.json", "{\"hooksConfig\": {\"enabled\": true}}");
    Path managed = box.write("../managed.json", "{\"hooksConfig\": {\"enabled\": false}}");
    box.env.put("GEMINI_CLI_SYSTEM_SETTINGS_PATH", managed.toString());
    gated("gemini");

    assertThat(row("gemini")).startsWith("fail").contains("managed.json", "administrator");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CLAUDE_CODE | m.json | {"allowManagedHooksOnly": true} | {} | allowManagedHooksOnly
          CLAUDE_CODE | m.json | {} | {"allowManagedHooksOnly": true} | ''
          CLAUDE_CODE | m.json | {"disableAllHooks": false} | {"disableAllHooks": true} | ''
          CLAUDE_CODE | m.json | {"allowManagedHooksOnly": true, "hooks": ["ironlint"]} | {"disableAllHooks": true} | ''
          CLAUDE_CODE | m.json | {"disableAllHooks": true, "hooks": ["ironlint"]} | {} | disableAllHooks
          CODEX | m.toml | allow_managed_hooks_only = true | {} | allow_managed_hooks_only
          """)
  void anAdministratorCanKeepAnAgentToManagedHooks(
      Agent agent, String name, String managed, String project, String cause) {
    box.write(agent.projectHookFile(box.project).toString(), project);
    var settings =
        new LoadedSettings(
            agent,
            box.project,
            box.invocation().environment(),
            List.of(box.write("../" + name, managed)));

    assertThat(settings.bySetting().map(LoadedSettings.Cause::setting).orElse("")).isEqualTo(cause);
  }
}
