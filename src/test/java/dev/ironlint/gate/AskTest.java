package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Result;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The agent sends a change again that a guard has refused. */
class AskTest extends InProject {
  private static final String LAX = "{\"rules\": {\"eqeqeq\": \"off\"}}\n";

  @BeforeEach
  void addConfig() {
    box.write(".oxlintrc.json", "{\"rules\": {\"eqeqeq\": \"error\"}}\n");
    box.commit();
  }

  private Result event(String name, String call, String mode, String file, String content) {
    return claude.event(
        name,
        "Write",
        Json.object("file_path", box.project.resolve(file), "content", content),
        "tool_use_id",
        call,
        "permission_mode",
        mode);
  }

  private String decision(String call, String mode, String file, String content) {
    return event("PreToolUse", call, mode, file, content)
        .json()
        .get("hookSpecificOutput")
        .string("permissionDecision");
  }

  @Test
  void theCallsOwnEndIsAYesThatHoldsAtTheStopAndTheCommit() {
    assertThat(decision("one", "default", ".oxlintrc.json", LAX)).isEqualTo("deny");
    Result asked = event("PreToolUse", "two", "default", ".oxlintrc.json", LAX);
    assertThat(asked.out()).contains("\"ask\"", "eqeqeq");

    box.write(".oxlintrc.json", LAX);
    assertSilent(event("PostToolUse", "two", "default", ".oxlintrc.json", LAX));

    assertSilent(claude.stop());
    box.sh("git add -A");
    assertThat(box.run("check", "--staged").status()).isZero();
    assertThat(log()).contains("exception_granted");
  }

  @Test
  void aDenialGrantsNothingAndIsNotAskedAboutAgain() {
    assertThat(
            Stream.of("one", "two", "three")
                .map(call -> decision(call, "default", ".oxlintrc.json", LAX)))
        .containsExactly("deny", "ask", "deny");

    assertObjects(claude.bash("sed -i s/error/off/ .oxlintrc.json").after(), "eqeqeq");
  }

  @Test
  void aSecondHookOnOneCallIsNoRepeat() {
    assertThat(
            Stream.of("one", "one", "two", "two")
                .map(call -> decision(call, "default", ".oxlintrc.json", LAX)))
        .containsExactly("deny", "deny", "ask", "ask");
  }

  @ParameterizedTest
  @CsvSource({
    "unknownMode, src/a.js, // @ts-ignore",
    "default, src/a.js, debugger",
    "default, src/a.js, // ironlint-disable: no-debugger"
  })
  void nobodyIsAskedInAnUnknownModeOrAboutACheckOrSelfProtection(
      String mode, String file, String content) {
    assertThat(Stream.of("one", "two").map(call -> decision(call, mode, file, content)))
        .containsExactly("deny", "deny");
  }
}
