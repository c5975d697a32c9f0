package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.warm.WorkerPool;
import dev.ironlint.testing.Eventually;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The life of a language server, with one that never answers in oxlint's place. */
class WarmOxlintTest extends LinterCase {
  private static final String SPAWNS = "sleep 400 & echo $! >>\"$HOME/children\"; ";
  private static final String HANGS = SPAWNS + "wait";

  private void serverThat(String behaviour) {
    linters = new Linters(true);
    box.write("../servers", "");
    box.write("../children", "");
    box.script(
        "node_modules/.bin/oxlint",
        """
        #!/bin/sh
        if [ "$1" = --lsp ]; then env >"$HOME/seen"; echo $$ >>"$HOME/servers"; %s; fi
        echo '{"diagnostics":[{"message":"m","code":"a(b)","severity":"error","filename":"a.ts","labels":[]}]}'
        exit 1
        """
            .formatted(behaviour));
  }

  private void lintAndAwaitServer(int number) {
    assertThat(found("oxlint", proposed(root + (root.isEmpty() ? "" : "/") + "a.ts", "a")))
        .hasSize(1);
    Eventually.holds("server " + number + " has started", () -> pids("servers").size() == number);
  }

  private List<Long> pids(String file) {
    return box.read("../" + file).lines().map(Long::valueOf).toList();
  }

  private void awaitRunning(int count) {
    for (String kind : List.of("servers", "children")) {
      Eventually.holds(
          count + " " + kind + " run",
          () -> pids(kind).stream().filter(Eventually::isRunning).count() == count);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"exit 1", "echo nonsense; exit 0", HANGS, SPAWNS + "exit 1"})
  void theCommandLineAnswersForAServerThatFailsWhichIsThenGivenUp(String behaviour) {
    serverThat(behaviour);
    timeout = Duration.ofSeconds(3);
    // More than a pipe holds, so that the write itself gets stuck.
    ChangedFile subject = proposed("a.ts", "a();\n".repeat(100_000));

    for (int call = 0; call < 7; call++) {
      assertThat(found("oxlint", subject)).containsExactly("a.ts:1 a/b");
    }

    assertThat(pids("servers")).hasSize(2);
    awaitRunning(0);
  }

  @Test
  void aServerSeesNoSecretAndEndsOnClosing() {
    box.env.put("MY_CANARY", "visible");
    serverThat(HANGS);
    lintAndAwaitServer(1);
    awaitRunning(1);

    linters.close();

    awaitRunning(0);
    assertThat(box.read("../seen")).contains("PATH=").doesNotContain("MY_CANARY");
  }

  @Test
  void anIdleServerEnds() {
    serverThat(HANGS);
    linters = new Linters(new WorkerPool.Bounds(10, Long.MAX_VALUE, Duration.ofSeconds(2)));

    lintAndAwaitServer(1);

    awaitRunning(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".oxlintrc.json",
        "lint/base.json",
        ".eslintignore",
        "oxlint-suppressions.json",
        "node_modules/.bin/oxlint"
      })
  void aServerIsReplacedWhenAnInputChanges(String file) {
    serverThat(HANGS);
    box.write(".oxlintrc.json", "{\"extends\":[\"./lint/base.json\"]}");
    box.write("lint/base.json", "{}");
    lintAndAwaitServer(1);
    awaitRunning(1);

    box.sh("echo >>" + file);

    lintAndAwaitServer(2);
    awaitRunning(1);
  }

  @Test
  void onlySoManyServersRun() {
    serverThat(HANGS);
    box.commit();

    for (int number = 1; number <= WorkerPool.Bounds.DEFAULT.members() + 2; number++) {
      root = "package" + number;
      box.write(root + "/package.json", "{}");
      lintAndAwaitServer(number);
    }

    awaitRunning(WorkerPool.Bounds.DEFAULT.members());
  }
}
