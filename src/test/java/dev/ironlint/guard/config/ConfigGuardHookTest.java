package dev.ironlint.guard.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.testing.InSandbox;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The guard as an agent meets it, in a real repository. */
class ConfigGuardHookTest extends InSandbox {
  private static final String CONFIG = ".oxlintrc.json";

  @BeforeEach
  void commitAProject() {
    box.write(CONFIG, "{\"rules\": {\"eqeqeq\": \"error\"}}");
    box.write("src/cart.js", "export {};\n");
    box.policy("checks:\n  no-todo:\n    files: '*.md'\n    forbid: TODO\n");
    box.commit();
  }

  /** I11 */
  @Test
  void emptyingTheConfigIsRefusedWithAWayOutForAPerson() {
    assertThat(write(CONFIG, "{}")).contains("eqeqeq: error -> off", "ironlint allow ");
  }

  @Test
  void anIgnoreLineIsRefusedOnlyIfItHidesATrackedFile() {
    box.write("coverage/report.js", "");

    assertThat(write(".eslintignore", "src/cart.js\n")).contains("src/cart.js: checked -> hidden");
    assertThat(write(".eslintignore", "coverage/\n")).isEmpty();
  }

  /** G4 */
  @Test
  void aRepairIsComparedWithTheLastCommit() {
    box.write(CONFIG, "{\"rules\": ");

    assertThat(write(CONFIG, "{\"rules\": {}}")).contains("eqeqeq: error -> off");
    assertThat(write(CONFIG, "{\"rules\": {\"eqeqeq\": 2}}")).isEmpty();
  }

  private String write(String name, String content) {
    Json call =
        Json.object(
            "hook_event_name",
            "PreToolUse",
            "session_id",
            "one",
            "cwd",
            box.project,
            "tool_name",
            "Write",
            "tool_input",
            Json.object("file_path", box.project.resolve(name), "content", content));
    return box.feed(JsonWriter.compact(call), "hook", "claude-code").all();
  }
}
