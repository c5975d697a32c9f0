package dev.ironlint.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Eventually;
import dev.ironlint.testing.InSandbox;
import org.junit.jupiter.api.Test;

class ProgressBarTest extends InSandbox {
  @Test
  void appearsOnATerminalOnlyAndLeavesTheLineEmpty() {
    Captured pipe = Captured.in(box, "01");
    Captured terminal = Captured.in(box, "2");
    try (var unseen = new ProgressBar(pipe.invocation());
        var bar = new ProgressBar(terminal.invocation())) {
      unseen.show(5, 10);
      bar.show(5, 10);
      bar.show(4, 10);
      Eventually.holds("the bar shows", () -> terminal.result().err().contains(" 5/10"));
    }

    assertThat(terminal.result().err()).endsWith("\r\u001b[K");
    assertThat(terminal.result().out() + pipe.result().all()).isEmpty();
  }

  @Test
  void aShortRunShowsNothing() {
    Captured terminal = Captured.in(box, "2");
    try (var bar = new ProgressBar(terminal.invocation())) {
      bar.show(1, 2);
    }

    assertThat(terminal.result().all()).isEmpty();
  }
}
