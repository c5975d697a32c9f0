package dev.ironlint.setup.agents;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.os.Disk;
import dev.ironlint.setup.InSetup;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class HookSettingsTest extends InSetup {
  private static final String THEIRS =
      "{\"hooks\": [{\"type\": \"command\", \"command\": \"./mine\"}]}";
  private static final String LEGACY =
      "{\"type\": \"command\", \"command\": \"\\\"/home/u/.config/ironlint/adapters/codex/hook.sh\\\" pre-tool-use\"}";

  static Stream<String> asPeopleSaveThem() {
    return Stream.of(
        "",
        "\n",
        "{}",
        "{ }\n",
        "\uFEFF{\r\n\t\"z\": 1,\r\n\t\"a\": \"é\"\r\n}\r\n",
        "// mine\n{\n    \"z\": 1.0, // why\n    /* \"hooks\": {} */\n}\n",
        "// only a remark\n{}\n",
        "{\"env\":{\"URL\":\"http://x\"},\"hooks\":{}}",
        "{\n  \"hooks\": {\n    \"PreToolUse\": [],\n    \"Stop\": [ ]\n  }\n}",
        "{\n  \"hooks\": {\n    \"PreToolUse\": [\n      // none yet\n    ]\n  }\n}",
        "{\n  \"hooks\": {\"Stop\": [" + THEIRS + "], \"Setup\": []},\n  \"model\": \"x\"\n}\n");
  }

  @ParameterizedTest
  @MethodSource("asPeopleSaveThem")
  void installingOnlyAddsAndUninstallingRestoresEachByte(String original) {
    box.write(CLAUDE, original);
    wire("claude-code");

    assertThat(settings(CLAUDE).get("hooks").get("PreToolUse").items()).hasSize(2);
    if (!original.isBlank()) {
      assertThat(box.read(CLAUDE)).containsSubsequence(original.split(""));
    }
    assertThat(box.read(CLAUDE).contains("\r\n")).isEqualTo(original.contains("\r\n"));
    assertThat(wire("claude-code")).contains("claude-code already present");

    init("--uninstall", "--harness", "claude-code");
    assertThat(box.read(CLAUDE)).isEqualTo(original);
  }

  @Test
  void bytesThatAreNotUtf8AreNeverRewritten() {
    Bytes latin1 = Bytes.wrap("{\"name\": \"Zoë\"}".getBytes(ISO_8859_1));
    Path file = box.write(CLAUDE, latin1);

    assertThat(box.run("init", "--hook-only", "--harness", "claude-code").out())
        .contains("failed", "UTF-8");
    assertThat(Disk.read(file)).contains(latin1);
  }

  @Test
  void uninstallingKeepsWhatWasAddedSince() {
    wire("claude-code");
    box.write(CLAUDE, box.read(CLAUDE).replaceFirst("\\{", "{\n  \"model\": \"x\","));
    init("--uninstall", "--harness", "claude-code");

    assertThat(box.read(CLAUDE)).isEqualTo("{\n  \"model\": \"x\"\n}\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"a\": 1 \"b\": 2}|line 1, column",
        "[]|must hold an object",
        "{\"hooks\": []}|`hooks` must be an object",
        "{\"hooks\": null}|`hooks` must be an object",
        "{\"hooks\": {\"Stop\": {}}}|`hooks.Stop` must be a list"
      })
  void aFileThatCannotBeReadFailsTheRunAndStaysUntouched(String content, String why) {
    box.write(CLAUDE, content);
    Result result =
        box.run("init", "--hook-only", "--harness", "claude-code", "--harness", "codex");

    assertThat(result.status()).isEqualTo(3);
    assertThat(result.out()).contains("claude-code failed: ", CLAUDE, why, "codex installed");
    assertThat(box.read(CLAUDE)).isEqualTo(content);
  }

  @Test
  void itSaysWhenTheAgentWillIgnoreTheFile() {
    box.write(CLAUDE, "// a remark\n{}");
    box.write(".codex/hooks.json", "\uFEFF{}");
    box.write(".gemini/settings.json", "// a remark\n{}");

    assertThat(wire("all"))
        .containsPattern("Claude Code ignores .* comments")
        .containsPattern("Codex ignores .* byte-order mark")
        .doesNotContain("Gemini CLI ignores");
  }

  @Test
  void theOldEntryIsReplacedAndOtherGroupsKeepTheirPosition() {
    box.write(
        ".codex/hooks.json",
        "{\"hooks\": {\"PreToolUse\": [{\"hooks\": [" + LEGACY + "]}, " + THEIRS + "]}}");

    assertThat(wire("codex")).contains("codex updated");
    assertThat(settings(".codex/hooks.json").get("hooks").get("PreToolUse").items())
        .extracting(
            group -> Handlers.of(group).getFirst().string("command").replaceAll(".*exec ", ""))
        .containsExactly("ironlint hook codex", "./mine", "ironlint hook codex");
  }

  @Test
  void aHandlerThatSharesItsGroupLeavesAlone() {
    String guard = "{\"command\": \"ironlint hook claude-code --policy oxlint-guard\"}";
    box.write(
        CLAUDE, "{\"hooks\": {\"PreToolUse\": [{\"hooks\": [" + guard + ", " + LEGACY + "]}]}}");
    init("--uninstall", "--harness", "claude-code");

    assertThat(box.read(CLAUDE))
        .isEqualTo("{\"hooks\": {\"PreToolUse\": [{\"hooks\": [" + guard + "]}]}}");
  }

  @Test
  void linkedSettingsStayLinkedAndPrivate() {
    box.write("../dotfiles/claude.json", "{}");
    box.sh(
        "chmod 600 ../dotfiles/claude.json; mkdir ~/.claude; ln -s ../dotfiles/claude.json ~/.claude/settings.json");
    init("--hook-only", "--global", "--harness", "claude-code");

    assertThat(box.home.resolve(".claude/settings.json")).isSymbolicLink();
    assertThat(box.sh("ls -l ../dotfiles/claude.json")).startsWith("-rw-------");
    assertThat(box.read("../dotfiles/claude.json")).contains("hook claude-code");
  }
}
