package dev.ironlint.report.watch;

import static dev.ironlint.log.Entries.block;
import static dev.ironlint.log.Entries.run;
import static dev.ironlint.log.Entries.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.log.Log;
import dev.ironlint.log.LogEntry;
import dev.ironlint.testing.Eventually;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Installed;
import dev.ironlint.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the installed program in a pseudo-terminal, of a tmux server that is the test's own. */
@Tag("real")
class WatchIT extends InSandbox {
  private static final String TMUX = "tmux -u -f /dev/null -S ../tmux ";

  @Override
  protected Sandbox newSandbox(Path scratch) {
    return Installed.withoutServer(scratch);
  }

  @BeforeEach
  void startWatching() {
    box.policy("checks: {no-console: {files: '*.ts', run: 'true'}}");
    box.script(
        "../session",
        """
        #!/bin/bash
        set -m
        stty -g > ../before
        sh -c 'echo $$ > ../pid; exec ironlint watch'
        status=$?
        stty -g > ../after
        echo "ended with $status"
        exec cat
        """);
    box.sh(TMUX + "new-session -d -x 80 -y 24 ../session");
    awaitScreen("Nothing yet");
  }

  @AfterEach
  void stopTmux() {
    box.sh(TMUX + "kill-server");
  }

  @Test
  void followsTheLogThroughKeysRotationResizingAndABrokenPolicy() {
    Log.append(box.project, List.of(block("注文.ts", "no-console", "1:log\nUse the logger.")));
    assertThat(awaitScreen("Use the logger.")).containsPattern("✗ 注文.ts +claude-code +3.0 ms");

    box.sh("mv .ironlint/log.jsonl .ironlint/log.jsonl.1");
    Log.append(box.project, List.of(write("rotated.ts", run("other", LogEntry.PASS))));
    assertThat(awaitScreen("✓ rotated.ts")).contains("注文.ts");

    box.sh(TMUX + "send-keys Right");
    awaitScreen("block rate");
    box.sh(TMUX + "send-keys Down Enter");
    assertThat(awaitScreen("Verdicts of other")).doesNotContain("注文.ts");

    box.sh(TMUX + "resize-window -x 160 -y 40");
    assertThat(awaitScreen("Owed before").lines().toList().getLast()).contains("q quit");

    box.write(".ironlint.yml", "checks: [");
    awaitScreen("⚠ .ironlint.yml:");
    Log.append(box.project, List.of(write("still.ts", run("other", LogEntry.PASS))));
    awaitScreen("still.ts");
  }

  @ParameterizedTest
  @CsvSource({"q,0", "Escape,0", "C-c,0", "-TERM,143", "-INT,130", "-HUP,129"})
  void restoresTheTerminalHoweverItEnds(String keyOrSignal, int status) {
    assertThat(modes()).isEqualTo("1 0 0");

    box.sh(
        keyOrSignal.startsWith("-")
            ? "kill " + keyOrSignal + " $(cat ../pid)"
            : TMUX + "send-keys " + keyOrSignal);

    assertThat(awaitScreen("ended with").strip()).isEqualTo("ended with " + status);
    assertThat(modes()).isEqualTo("0 1 1");
    assertThat(box.read("../after")).isEqualTo(box.read("../before"));
  }

  @Test
  void isNotStoppedWithTheTerminalRaw() {
    box.sh(TMUX + "send-keys C-z; kill -TSTP $(cat ../pid)");
    box.sh(TMUX + "send-keys q");

    assertThat(awaitScreen("ended with")).contains("ended with 0");
  }

  private String modes() {
    return box.sh(TMUX + "display -p '#{alternate_on} #{cursor_flag} #{wrap_flag}'").strip();
  }

  /** Returns the next capture, since the one that has the text may have caught half a frame. */
  private String awaitScreen(String text) {
    Eventually.holds("the screen shows " + text, () -> screen().contains(text));
    return screen();
  }

  private String screen() {
    return box.sh(TMUX + "capture-pane -p");
  }
}
