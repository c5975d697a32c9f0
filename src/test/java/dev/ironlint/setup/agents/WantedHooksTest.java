package dev.ironlint.setup.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.json.Json;
import dev.ironlint.os.Platform;
import dev.ironlint.setup.InSetup;
import dev.ironlint.testing.Result;
import dev.ironlint.testing.Sandbox;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WantedHooksTest extends InSetup {
  @Override
  protected Sandbox newSandbox(Path scratch) {
    return new Sandbox(scratch) {
      @Override
      public Path program() {
        return top.resolve("Zoë's $tools/bin/ironlint");
      }
    };
  }

  /** The handlers that an agent would run before a tool. */
  private List<Json> before(String id, String tool) {
    wire(id);
    Agent agent = Agent.withId(id).orElseThrow();
    Json hooks = settings(agent.projectHookFile(box.project).toString()).get("hooks");
    return hooks.members().values().iterator().next().items().stream()
        .filter(entry -> tool.matches(entry.string("matcher")))
        .flatMap(entry -> Handlers.of(entry).stream())
        .toList();
  }

  private Result call(String agent, String tool) {
    return box.exec(
        Bytes.of("payload"),
        Handlers.commandLine(
            before(agent, tool).getFirst(), Agent.withId(agent).orElseThrow(), Platform.LINUX));
  }

  @ParameterizedTest
  @CsvSource({
    "claude-code, Write Edit NotebookEdit Bash Monitor mcp__a__Edit Reader Writer, Read Grep Agent",
    "codex, apply_patch Bash mcp__a__edit apply apply_patches E view_images, view_image",
    "gemini, write_file replace run_shell_command mcp_a_replace read_file2, read_file glob",
    "copilot, create edit apply_patch bash powershell a-edit viewer, view grep"
  })
  void eachToolThatMayWriteHasOneEntryAndReadersHaveNone(
      String agent, String writers, String readers) {
    assertThat(writers.split(" ")).allSatisfy(tool -> assertThat(before(agent, tool)).hasSize(1));
    assertThat(readers.split(" ")).allSatisfy(tool -> assertThat(before(agent, tool)).isEmpty());
  }

  @ParameterizedTest
  @CsvSource({
    "claude-code, Write", "claude-code, Bash", "codex, apply_patch", "codex, Bash",
    "gemini, replace", "gemini, run_shell_command", "copilot, edit", "copilot, bash"
  })
  void theCommandFindsAProgramThatIsNotOnPathAndPassesItsRefusalOn(String agent, String tool) {
    launcher("echo \"$* $(cat)\"; exit 2");

    assertThat(call(agent, tool)).isEqualTo(new Result(2, "hook " + agent + " payload\n", ""));
  }

  @ParameterizedTest
  @CsvSource({
    "claude-code, Write, Bash, 0",
    "codex, apply_patch, Bash, 127",
    "gemini, replace, run_shell_command, 1",
    "copilot, edit, bash, 0"
  })
  void aMissingProgramStopsEditsButNotTheShell(String agent, String edit, String shell, int warns) {
    Result shellCall = call(agent, shell);

    assertThat(call(agent, edit).status()).isEqualTo(127);
    assertThat(shellCall.status()).isEqualTo(warns);
    assertThat(shellCall.all()).containsIgnoringCase("ironlint");
    assertThat(before(agent, shell).getFirst().has("onFailure")).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"claude-code, Write", "codex, apply_patch"})
  void agentsThatFailOpenAreToldNotToForEdits(String agent, String edit) {
    assertThat(before(agent, edit).getFirst().string("onFailure")).isEqualTo("block");
  }

  @ParameterizedTest
  @CsvSource({"gemini, run_shell_command, 1", "copilot, bash, 0"})
  void aCrashLeavesTheShellUsableWhereAnOddStatusWouldBlock(String agent, String shell, int warns) {
    launcher("exit 134");
    Result result = call(agent, shell);

    assertThat(result.status()).isEqualTo(warns);
    assertThat(result.all()).contains("IronLint could not run");
  }
}
