package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Eventually;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Installed;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real language server, as a child of the installed resident server. */
@Tag("real")
class OxlintServerIT extends InSandbox {
  private long languageServer;

  @Override
  protected Sandbox newSandbox(Path scratch) {
    return new Installed(scratch);
  }

  @BeforeEach
  void startBothServers() {
    box.env.put("PATH", RealTools.bin() + ":" + box.env.get("PATH"));
    box.env.put("MY_CANARY", "secret");
    box.env.put("NODE_OPTIONS", "--no-warnings");
    box.env.put("MY_PASSED", "meant");
    box.script(
        "node_modules/.bin/oxlint",
        """
        #!/bin/sh
        [ "$1" != --lsp ] || echo $$ >"$HOME/pid"
        exec %s/.bin/oxlint "$@"
        """
            .formatted(RealTools.nodeModules()));
    box.write(".oxlintrc.json", "{\"rules\":{\"no-debugger\":2}}");
    box.policy("checks: {js: {uses: oxlint, env: [MY_PASSED]}}");
    box.run("server", "start");
    Claude claude = new Claude(box, "s");
    assertThat(claude.propose("a.ts", "debugger;\n").err()).contains("no-debugger");
    assertThat(claude.propose("b.ts", "debugger;\n").err()).contains("no-debugger");
    languageServer = Long.parseLong(box.read("../pid").strip());
  }

  @AfterEach
  void endWhatAFailureLeft() {
    ProcessHandle.of(languageServer).ifPresent(ProcessHandle::destroyForcibly);
  }

  @Test
  void itSeesOnlyTheAllowedVariables() {
    List<String> variables =
        box.sh("tr '\\0' '\\n' </proc/" + languageServer + "/environ").lines().toList();
    assertThat(variables)
        .contains("MY_PASSED=meant")
        .allMatch(
            variable ->
                variable.matches(
                    "(MY_PASSED|PATH|HOME|TMPDIR|LANG|LC_\\w+|TZ|PWD|SHLVL|_"
                        + "|NO_COLOR|PYTHONDONTWRITEBYTECODE|TSESTREE_SINGLE_RUN)=.*"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"CONT", "STOP"})
  void runningOrStuckItEndsWhenTheResidentServerIsKilled(String signal) {
    ProcessHandle resident =
        ProcessHandle.of(languageServer).flatMap(ProcessHandle::parent).orElseThrow();
    box.sh("kill -" + signal + " " + languageServer);
    resident.destroyForcibly();
    Eventually.holds("the language server has ended", () -> !Eventually.isRunning(languageServer));
  }
}
