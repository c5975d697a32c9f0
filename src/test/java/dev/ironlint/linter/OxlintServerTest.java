package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Eventually;
import dev.ironlint.testing.RealTools;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real language server, shared and disturbed. */
@Tag("real")
class OxlintServerTest extends LinterCase {
  @BeforeEach
  void startServer() {
    box.env.put("PATH", RealTools.bin() + ":" + box.env.get("PATH"));
    box.script(
        "node_modules/.bin/oxlint",
        """
        #!/bin/sh
        echo $1 $$ >>"$HOME/runs"
        exec %s/.bin/oxlint "$@"
        """
            .formatted(RealTools.nodeModules()));
    box.write(".oxlintrc.json", "{\"rules\":{\"no-debugger\":2}}");
    linters = new Linters(true);
    findsTheDebuggerOn(1);
    findsTheDebuggerOn(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"KILL", "STOP"})
  void aServerThatDiesOrHangsCostsNoVerdictAndIsReplaced(String signal) {
    long first = servers().getFirst();

    box.sh("kill -" + signal + " " + first);

    IntStream.rangeClosed(3, 5).forEach(this::findsTheDebuggerOn);
    assertThat(servers()).hasSize(2);
    Eventually.holds("the first server has ended", () -> !Eventually.isRunning(first));
  }

  @Test
  void callersSideBySideGetTheirOwnAnswersFromOneServer() throws Exception {
    try (ExecutorService callers = Executors.newFixedThreadPool(8)) {
      List<Callable<Object>> calls =
          IntStream.rangeClosed(3, 100)
              .mapToObj(line -> Executors.callable(() -> findsTheDebuggerOn(line)))
              .toList();
      for (Future<Object> call : callers.invokeAll(calls)) {
        call.get();
      }
    }

    assertThat(box.read("../runs").lines()).as("one command line and one server").hasSize(2);
  }

  private void findsTheDebuggerOn(int line) {
    assertThat(found("oxlint", proposed("a.ts", "\n".repeat(line - 1) + "debugger;\n")))
        .containsExactly("a.ts:" + line + " eslint/no-debugger");
  }

  private List<Long> servers() {
    return box.read("../runs")
        .lines()
        .filter(run -> run.startsWith("--lsp "))
        .map(run -> Long.valueOf(run.substring("--lsp ".length())))
        .toList();
  }
}
