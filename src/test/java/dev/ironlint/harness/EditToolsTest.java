package dev.ironlint.harness;

import static dev.ironlint.json.Json.object;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.Edit;
import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.change.Rebuilt;
import dev.ironlint.edit.CodexPatch;
import dev.ironlint.json.Json;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The edit tools beyond what the recordings cover. */
class EditToolsTest extends InSandbox {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Create                    | "file_path":"f","content":"new"                                      | new
          Create                    | "file_path":"f","content":1                                          | unknown
          Write                     | "file_path":"f"                                                      | nothing
          Edit                      | "file_path":"f"                                                      | nothing
          Edit                      | "file_path":"f","old_string":"a"                                     | unknown
          Edit                      | "file_path":"f","old_string":"z","new_string":"y"                    | unknown
          Edit                      | "file_path":"f","old_string":"","new_string":"y"                     | unknown
          Update                    | "file_path":"f","old_string":"a","new_string":"c"                    | c b a
          Update                    | "file_path":"f","edits":{}                                           | unknown
          MultiEdit                 | "file_path":"f","edits":[{}]                                         | nothing
          MultiEdit                 | "file_path":"f","edits":["a"]                                        | unknown
          MultiEdit                 | "file_path":"f","edits":[{"old_string":"b","new_string":"a"},\
                                      {"old_string":"a","new_string":"c","replace_all":true}]              | c c c
          morph_edit                | "file_path":"f","file_edits":[{"find":"b","replace":"c"}]            | a c a
          morph_mcp_edit-file       | "target_file":"f","edits":[{"old_string":"b","new_string":"c"}]      | a c a
          morph_mcp_edit-file       | "target_file":"f","code_edit":"// ... existing code ..."             | unknown
          mcp__morph-mcp__edit_file | "path":"f","code_edit":"x","instruction":"y"                         | unknown
          mcp__morph_mcp__edit_file | "target_filepath":"f","code_edit":"x"                                | unknown
          NotebookEdit              | "notebook_path":"f","new_source":"x"                                 | unknown
          """)
  void toolsInClaudeCodesStyle(String tool, String members, String expected) {
    Path file = box.write("f", "a b a");
    Json payload = object("tool_name", tool, "tool_input", Hooks.json("{" + members + "}"));

    Edit edit = Hooks.edit(box, Agent.CLAUDE_CODE, payload);

    assertThat(edit.targets()).containsExactly(file);
    assertThat(outcome(edit)).isEqualTo(expected);
  }

  @ParameterizedTest
  @EnumSource
  void fiveMegabytesArriveWhole(Agent agent) {
    String line = "x".repeat(5 << 20);

    assertThat(outcome(Hooks.edit(box, agent, Hooks.write(agent, "big", line))).equals(line + "\n"))
        .isTrue();
  }

  @Test
  void anAnchorPicksTheFunctionAndEveryFileIsRebuilt() {
    box.write("f.py", "def a(x):\n  return 1\ndef b(y):  \n  return 1\n");
    box.write("g.py", "g\n");
    String patch =
        """
        *** Begin Patch
        *** Update File: f.py
        @@ def b(y):
        -  return 1
        +  return 2
        *** Update File: g.py
        *** Move to: h.py
        @@
        +h
        *** End Patch
        """;

    var changes =
        ((Rebuilt.Exact) CodexPatch.parse(patch, box.project).applyTo(FileView.disk())).changes();

    assertThat(changes.getFirst().after())
        .hasToString("def a(x):\n  return 1\ndef b(y):  \n  return 2\n");
    assertThat(changes.subList(1, 3))
        .containsExactly(
            new FileChange(
                box.project.resolve("h.py"), null, Bytes.of("g\nh\n"), box.project.resolve("g.py")),
            new FileChange(box.project.resolve("g.py"), Bytes.of("g\n"), null));
  }

  @ParameterizedTest
  @ValueSource(strings = {"one\ntwo", "one\r\ntwo"})
  void latin1BytesAndCrlfSurviveAnEdit(String old) {
    box.write("f", Bytes.wrap("caf\u00e9\r\none\r\ntwo\r\n".getBytes(ISO_8859_1)));

    assertThat(outcome(claudeEdit("f", old, "1\n2"))).isEqualTo("caf\u00e9\r\n1\r\n2\r\n");
  }

  @Test
  void anEmptyOldTextMakesAFile() {
    assertThat(outcome(claudeEdit("new/f", "", "debugger;"))).isEqualTo("debugger;");
  }

  @Test
  void aMalformedPatchIsRejectedAndStillNamesItsFiles() {
    Edit edit =
        CodexPatch.parse("*** Begin Patch\n*** Update File: f\nstray\n*** End Patch", box.project);

    assertThat(edit.targets()).containsExactly(box.project.resolve("f"));
    assertThat(outcome(edit)).isEqualTo("rejected");
  }

  @Test
  void aMisfitIsUnknownWhereGeminiLetsAModelCorrectIt() {
    box.write("f", "one\n");
    Edit edit = geminiReplace("f", "zebra");
    assertThat(outcome(edit)).isEqualTo("rejected");

    box.write(".gemini/settings.json", "{\"tools\": {\"disableLLMCorrection\": false}} // on");

    assertThat(outcome(edit)).isEqualTo("unknown");
  }

  @Test
  void geminisSearchForAFilePassesOverIgnoredOnes() {
    Path meant = box.write("src/deep/a.txt", "one\n");
    box.write("build/a.txt", "one\n");
    box.write(".gitignore", "build/\n");
    box.sh("git init -q");

    assertThat(geminiReplace("a.txt", "one").targets()).containsExactly(meant);
  }

  private Edit geminiReplace(String file, String old) {
    Json input = object("file_path", file, "old_string", old, "new_string", "1");
    return Hooks.edit(
        box,
        Agent.GEMINI,
        object("hook_event_name", "BeforeTool", "tool_name", "replace", "tool_input", input));
  }

  private Edit claudeEdit(String file, String old, String text) {
    Json input = object("file_path", file, "old_string", old, "new_string", text);
    return Hooks.edit(box, Agent.CLAUDE_CODE, object("tool_name", "Edit", "tool_input", input));
  }

  private static String outcome(Edit edit) {
    return switch (edit.applyTo(FileView.disk())) {
      case Rebuilt.Exact(List<FileChange> changes) ->
          changes.isEmpty() ? "nothing" : changes.getFirst().afterOrEmpty().latin1();
      case Rebuilt.Rejected _ -> "rejected";
      case Rebuilt.Unknown _ -> "unknown";
    };
  }
}
