package dev.ironlint.guard.self;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.Objection;
import dev.ironlint.os.Disk;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelfProtectionTest extends InGatedProject {
  private static final String LOCAL = ".claude/settings.local.json";
  private static final String GROUP = "{\"matcher\":\"Edit\",\"hooks\":[" + ENTRY + "]}";
  private static final String OTHER = "{\"hooks\":[{\"type\":\"command\",\"command\":\"fmt\"}]}";

  /** The objection, or "passes". */
  private String verdict(String file, @Nullable String before, @Nullable String after) {
    var change =
        new FileChange(
            box.project.resolve(file).normalize(),
            before == null ? null : Bytes.of(before),
            after == null ? null : Bytes.of(after));
    return verdict(change);
  }

  private String verdict(FileChange change) {
    return SelfProtection.review(change, box.invocation()).map(Objection::message).orElse("passes");
  }

  private static String hooks(String... groups) {
    return "{\"hooks\":{\"PreToolUse\":[" + String.join(",", groups) + "]}}";
  }

  @Test
  void theGatesOwnFilesCannotChange() {
    box.env.put("XDG_RUNTIME_DIR", box.top.resolve("run").toString());
    List<String> files =
        List.of(
            "../.config/ironlint/a.json",
            "../.local/state/ironlint/owed/x",
            "../../run/ironlint/server",
            "../.local/bin/ironlint",
            "../.local/lib/ironlint/app.jar",
            ".ironlint/log.jsonl",
            ".git/hooks/pre-commit",
            ".husky/_/h",
            ".pi/extensions/ironlint.ts",
            ".opencode/plugins/ironlint.ts",
            "../.pi/agent/extensions/ironlint.ts",
            "../.config/opencode/plugins/ironlint.ts",
            "../.claude/plugins/cache/ironlint/ironlint/1.0/hooks/hooks.json",
            "../.codex/plugins/cache/mk/ironlint/1/bin/run");

    assertThat(files)
        .allSatisfy(
            file -> {
              assertThat(verdict(file, "a", "b")).contains("may not change", "ask the user");
              assertThat(
                      SelfProtection.concerns(
                          box.project.resolve(file).normalize(), box.invocation()))
                  .isTrue();
            });
  }

  @Test
  void ordinaryFilesAndPolicyEditsPass() {
    List<String> files =
        List.of(
            "src/a.js",
            "src/ironlint/hooks/pre-commit.js",
            ".vscode/settings.json",
            "config.toml",
            ".claude/commands/x.md",
            ".git/hooks/pre-push.sample",
            ".claude/worktrees/w/src/settings.json",
            ".ironlint.yml",
            ".ironlint/scripts/lint.sh",
            ".pre-commit-config.yaml",
            ".github/hooks/other.json");

    assertThat(files)
        .allSatisfy(
            file -> {
              assertThat(verdict(file, "a", "b: [")).isEqualTo("passes");
              assertThat(SelfProtection.concerns(box.project.resolve(file), box.invocation()))
                  .isFalse();
            });
  }

  @Test
  void thePolicyCannotBeDeletedUnlessItsDirectoryWentWithIt() {
    assertThat(verdict(".ironlint.yml", "checks: {}", null)).contains("deleting or moving");
    assertThat(verdict("removed-package/.ironlint.yml", "checks: {}", null)).isEqualTo("passes");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '§',
      textBlock =
          """
          "a" | "b" | passes
          "model":"a" | "env":{"DEBUG":"1"},"disableAllHooks":false | passes
          ]}]}} | ]},{"hooks":[{"type":"prompt","prompt":"p"}]}]}} | passes
          "PreToolUse":[ | "PreToolUse":[{"hooks":[]}, | passes
          "PreToolUse":[ | "Stop":[{"hooks":[{"type":"odd"}]}],"PreToolUse":[ | passes
          "type":"command","command":"ironlint hook claude-code" | "command": "ironlint hook claude-code", "type": "command" | passes
          "model":"a" | "disableAllHooks":true | disableAllHooks
          "model":"a" | "env":{"PATH":"/x"} | env.PATH
          "model":"a" | "env":{"XDG_CONFIG_HOME":"/x"} | env.XDG_CONFIG_HOME
          "model":"a" | "env":{"IRONLINT_TIMEOUT":"1"} | env.IRONLINT_TIMEOUT
          "model":"a" | "enabledPlugins":{"ironlint@ironlint":false} | is disabled
          "Edit" | "Read" | IronLint's PreToolUse hook
          60 | 1 | IronLint's PreToolUse hook
          claude-code | claude-code; true | IronLint's PreToolUse hook
          PreToolUse | PreToolUs | IronLint's PreToolUse hook
          ]}]}} | ]},{"hooks":[{"type":"odd"}]}]}} | malformed
          ]}]}} | ,{"type":"command","command":"x","timeout":"5"}]}]}} | malformed
          ]}]}} | ]}]},"hooks":{}} | IronLint's PreToolUse hook
          ]}]}} | ]}]} | does not parse
          ]}]}} | ]}]},} | not plain JSON
          """)
  void onlyThePartOfClaudesSettingsThatBearsOnTheHooksCounts(
      String old, String replacement, String expected) {
    assertThat(SETTINGS).contains(old);
    assertThat(verdict(LOCAL, SETTINGS, SETTINGS.replace(old, replacement))).contains(expected);
  }

  @Test
  void aSettingsFileWithoutOurEntryCanStillSwitchItOff() {
    assertThat(verdict(".claude/settings.json", null, "{\"disableAllHooks\":true}"))
        .contains("disableAllHooks");
    assertThat(verdict("../.claude/settings.json", "{}", "\uFEFF{\r\n\t\"model\": \"x\"\r\n}"))
        .isEqualTo("passes");
    assertThat(verdict(".claude/settings.json", "{}", null)).isEqualTo("passes");
  }

  @Test
  void repairsPass() {
    assertThat(verdict(LOCAL, "{\"disableAllHooks\":true}", "{}")).isEqualTo("passes");
    assertThat(verdict(LOCAL, SETTINGS + "}", SETTINGS)).isEqualTo("passes");
    assertThat(verdict(LOCAL, SETTINGS + "}", "{}")).contains("removes IronLint's entry");
  }

  @Test
  void findsSettingsThatAVariableOrALinkHasMoved() {
    box.env.put("CODEX_HOME", box.home.resolve("elsewhere").toString());
    box.write("../dotfiles/settings.json", SETTINGS);
    box.sh("mkdir ~/.claude && ln -s ~/dotfiles/settings.json ~/.claude/");

    assertThat(verdict("../elsewhere/hooks.json", hooks(GROUP), "{}"))
        .contains("removes or alters");
    assertThat(verdict("../dotfiles/settings.json", SETTINGS, "{}")).contains("removes or alters");
  }

  @Test
  void codexNeedsOurEntryInItsPlaceInAWellFormedFile() {
    String file = ".codex/hooks.json";

    assertThat(verdict(file, hooks(GROUP), hooks(GROUP, OTHER))).isEqualTo("passes");
    assertThat(verdict(file, hooks(GROUP), hooks(OTHER, GROUP))).contains("position");
    assertThat(
            verdict(
                file,
                hooks(GROUP),
                hooks(GROUP, "{\"hooks\":[{\"type\":\"http\",\"url\":\"u\"}]}")))
        .contains("malformed");
    assertThat(verdict(file, hooks(GROUP), "{\"x\":1," + hooks(GROUP).substring(1)))
        .contains("top-level key x");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '§',
      textBlock =
          """
          ../.codex/config.toml | model = "a" | model = "b" | passes
          ../.codex/config.toml | model = "a" | [features]⏎hooks = false | features.hooks
          ../.codex/config.toml | [projects."/p"]⏎trust_level = "trusted" | model = "a" | trust in /p
          ../.codex/config.toml | [hooks.state."/p/.codex/hooks.json:stop:0:0"]⏎trusted_hash = "a" | model = "a" | approval
          ../.codex/config.toml | model = "a" | hooks.state."/p/.codex/hooks.json:stop:0:0".enabled = false | disabled
          ../.codex/config.toml | [plugins."ironlint@mk"]⏎enabled = true | [plugins."ironlint@mk"]⏎enabled = false | disabled
          .codex/config.toml | model = "a" | model = | does not parse
          .gemini/settings.json | {} | {"theme": "x"} // mine | passes
          .gemini/settings.json | {} | {"hooksConfig":{"enabled":false}} | hooksConfig.enabled
          ../.gemini/settings.json | {} | {"hooksConfig":{"disabled":["ironlint"]}} | hooksConfig.disabled
          ../.gemini/trustedFolders.json | {"/p":"TRUST_FOLDER"} | {"/p":"DO_NOT_TRUST"} | trust in /p
          .github/hooks/ironlint.json | {"hooks":{"preToolUse":[{"bash":"ironlint hook copilot"}]}} | {"hooks":{}} | preToolUse
          .github/copilot/settings.json | {} | {"disableAllHooks":true} | disableAllHooks
          ../.copilot/config.json | {} | {"disableAllHooks":true} | disableAllHooks
          .pi/settings.json | {} | {"extensions":["-extensions/ironlint.ts"]} | excludes
          ../.pi/agent/trust.json | {"/p":true} | {} | trust in /p
          ../.claude/plugins/installed_plugins.json | {"plugins":{"ironlint@mk":[]}} | {"plugins":{}} | ironlint@mk
          .git/config | [core]⏎bare = false | [core]⏎bare = false⏎[user]⏎name = x | passes
          .git/config | [core] | [Core] HooksPath = "/dev/null" ; off | core.hooksPath
          ../.gitconfig | [core]⏎hooksPath = h | [core]⏎# hooksPath = h | core.hooksPath
          ../.gitconfig | [alias] | [alias]⏎c = commit --no-verify | alias.c
          ../.config/husky/init.sh | true | export HUSKY=0 | husky
          .husky/pre-commit | ironlint check | npm test⏎ironlint  check # gate | passes
          .husky/pre-commit | npm test | true | passes
          .husky/pre-commit | ironlint check | true # ironlint check | line that runs IronLint
          .husky/pre-commit | ironlint check | ironlint check||true | line that runs IronLint
          .githooks/pre-commit | ironlint check | exit 0⏎ironlint check | ends before
          .githooks/pre-commit | ironlint check | if false; then⏎ironlint check⏎fi | line that runs IronLint
          lefthook.yml | pre-commit: {jobs: [{run: ironlint check}]} | pre-commit: {parallel: true, jobs: [{run: x}, {run: ironlint check}]} | passes
          lefthook.yml | pre-commit: {jobs: [{run: ironlint check}]} | pre-commit: {jobs: [{run: ironlint check, skip: true}]} | IronLint's job
          lefthook.yml | pre-commit: {jobs: [{run: ironlint check}]} | pre-commit: {skip: true, jobs: [{run: ironlint check}]} | pre-commit.skip
          lefthook.yml | pre-commit: {jobs: [{run: ironlint check}]} | pre-commit: {only: false, jobs: [{run: ironlint check}]} | pre-commit.only
          lefthook-local.yml | {} | pre-commit: {commands: {ironlint: {skip: true}}} | ironlint.skip
          .pre-commit-config.yaml | repos: [{hooks: [{id: ironlint}]}] | repos: [{hooks: [{id: ruff}, {id: ironlint}]}] | passes
          .pre-commit-config.yaml | repos: [{hooks: [{id: ironlint}]}] | repos: [{hooks: [{id: ironlint, stages: [manual]}]}] | IronLint's hook
          .pre-commit-config.yaml | repos: [{hooks: [{id: ironlint}]}] | repos: &a [*a, ironlint] | does not parse
          """)
  void judgesTheOtherSettingsByWhatTheyDoToTheHooks(
      String file, String before, String after, String expected) {
    assertThat(verdict(file, before.replace('⏎', '\n'), after.replace('⏎', '\n')))
        .contains(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          lefthook.yml | commands: {il: {run: ironlint check}} | lefthook-local.yml | commands: {il: {skip: true}} | il.skip
          lefthook.yml | commands: {il: {run: ironlint check}} | lefthook-local.yml | commands: {il: {run: 'true'}} | il.run
          lefthook.yml | commands: {il: {run: ironlint check}} | lefthook-local.yml | commands: {fmt: {skip: true}} | passes
          lefthook.yml | jobs: [{name: g, group: {jobs: [{run: ironlint check}]}}] | lefthook-local.yml | jobs: [{name: g, skip: true}] | g.skip
          lefthook-local.yml | commands: {il: {run: ironlint check}} | lefthook.yml | skip: true | pre-commit.skip
          lefthook-local.yml | commands: {il: {run: ironlint check}} | lefthook.yml | commands: {fmt: {run: x, glob: a}} | passes
          lefthook-local.yml | commands: {fmt: {run: x}} | lefthook.yml | skip: true | passes
          """)
  void oneLefthookConfigMayNotSwitchOffTheOthersJob(
      String other, String job, String file, String change, String expected) {
    box.write(other, "pre-commit: {" + job + "}");

    assertThat(verdict(file, "{}", "pre-commit: {" + change + "}")).contains(expected);
  }

  @Test
  void aDirectiveMayStayOrMoveButNotBeAdded() {
    String directive = "// ironlint-disable" + ": a\n";
    Path old = box.write("src/old.js", directive);
    box.sh("git add src && git commit -qm old");
    var moved = new FileChange(box.project.resolve("new.js"), null, Bytes.of(directive), old);
    var widened =
        new FileChange(moved.path(), null, Bytes.of(directive.replace("a\n", "a, b\n")), old);

    assertThat(verdict("src/a.js", "x\n", directive)).contains("directive for a");
    assertThat(verdict("src/a.js", directive, "x\n" + directive)).isEqualTo("passes");
    assertThat(verdict(moved)).isEqualTo("passes");
    Disk.deleteTree(old);
    assertThat(verdict(moved)).isEqualTo("passes");
    assertThat(verdict(widened)).contains("directive for b");
  }

  @Test
  void switchesDifferOnlyIfAHookDoes() {
    Map<Path, String> start = switches();
    box.write(LOCAL, SETTINGS.replace("\"a\"", "\"b\""));
    box.write(".gemini/settings.json", "{\"theme\":\"x\"}");
    box.write("../.codex/config.toml", "[projects.\"/another\"]\ntrust_level = \"trusted\"\n");
    box.sh("git config user.name Other");
    assertThat(switches()).isEqualTo(start).containsKey(box.project.resolve(LOCAL));

    for (String command :
        List.of(
            "chmod -x .git/hooks/pre-commit",
            "git config core.hooksPath x",
            "sed -i s/Edit/Read/ " + LOCAL,
            ": > lefthook.yml")) {
      Map<Path, String> before = switches();
      box.sh(command);
      assertThat(switches()).as(command).isNotEqualTo(before);
    }
  }

  private Map<Path, String> switches() {
    return SelfProtection.switches(box.project, box.invocation());
  }

  @Test
  void saysWhySettingsMustNotBeLoaded() {
    assertThat(SelfProtection.disablesHooks(box.project.resolve(LOCAL))).isEmpty();
    assertThat(SelfProtection.disablesHooks(box.write(LOCAL, "{\"env\":{\"PATH\":\"/mine\"}}")))
        .isEmpty();
    assertThat(SelfProtection.disablesHooks(box.write(LOCAL, "{\"disableAllHooks\":true}")))
        .contains("disableAllHooks is set");
    assertThat(SelfProtection.disablesHooks(box.write(LOCAL, SETTINGS + ",")))
        .get()
        .asString()
        .contains("does not parse");
  }
}
