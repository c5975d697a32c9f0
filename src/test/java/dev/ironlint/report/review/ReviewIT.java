package dev.ironlint.report.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.log.Entries;
import dev.ironlint.log.Log;
import dev.ironlint.testing.Eventually;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Installed;
import dev.ironlint.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("real")
class ReviewIT extends InSandbox {
  private static final String TMUX = "tmux -u -f /dev/null -S ../tmux ";

  @Override
  protected Sandbox newSandbox(Path scratch) {
    return Installed.withoutServer(scratch);
  }

  @AfterEach
  void stopTmux() {
    box.sh(TMUX + "kill-server");
  }

  @ParameterizedTest
  @CsvSource({
    "ironlint review </dev/null,133",
    "COLUMNS=100 ironlint review,100",
    "ironlint review | cat,80"
  })
  void isAsWideAsTheTerminal(String command, int width) {
    Log.append(box.project, List.of(Entries.block("a.ts", "no-console", "1:log")));
    box.script("../session", "#!/bin/sh\n" + command + "\necho ended\nexec cat\n");

    box.sh(TMUX + "new-session -d -x 133 -y 40 ../session");

    Eventually.holds("the review ends", () -> screen().contains("ended"));
    assertThat(screen().lines().filter(line -> line.startsWith("── Checks")).map(String::length))
        .containsExactly(width);
  }

  private String screen() {
    return box.sh(TMUX + "capture-pane -p");
  }
}
