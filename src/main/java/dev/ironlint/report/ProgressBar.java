package dev.ironlint.report;

import dev.ironlint.os.Invocation;
import dev.ironlint.report.layout.Charts;
import dev.ironlint.report.layout.Line;
import dev.ironlint.report.layout.Palette;
import dev.ironlint.report.layout.Tone;
import java.io.PrintStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Shows how far a long run is, on a terminal only. Thread-safe. */
public final class ProgressBar implements AutoCloseable {
  private static final Duration DELAY = Duration.ofMillis(500);
  private static final Duration FRAME = Duration.ofMillis(100);
  private static final String ERASE_LINE = "\r\u001b[K";
  private static final int WIDTH = 20;

  private final PrintStream err;
  private final Palette palette;
  private final boolean wanted;
  private @Nullable Thread painter;
  private int done;
  private int total;
  private String shown = "";
  private boolean closed;

  public ProgressBar(Invocation invocation) {
    err = invocation.err();
    palette = Palette.forErr(invocation);
    wanted = invocation.streams().errIsTerminal() && !Palette.isDumb(invocation.environment());
  }

  public void show(int done, int total) {
    if (wanted) {
      advance(done, total);
    }
  }

  /** Leaves the line empty, for the verdict. */
  @Override
  public synchronized void close() {
    closed = true;
    if (!shown.isEmpty()) {
      shown = "";
      err.print(ERASE_LINE);
      err.flush();
    }
  }

  private synchronized void advance(int done, int total) {
    // Workers report out of order; another total starts another stage.
    this.done = total == this.total ? Math.max(done, this.done) : done;
    this.total = total;
    if (painter == null) {
      // A thread of its own, so that the bar also appears while one slow check holds things up.
      painter = Thread.ofPlatform().daemon().name("progress").start(this::paintUntilClosed);
    }
  }

  private void paintUntilClosed() {
    try {
      Thread.sleep(DELAY);
      while (paint()) {
        Thread.sleep(FRAME);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized boolean paint() {
    String bar =
        Line.of("checking ")
            .then(Charts.bar(Tone.NOTE, done, total, WIDTH))
            .then(" " + done + "/" + total)
            .paint(palette);
    if (!closed && !bar.equals(shown)) {
      shown = bar;
      err.print(ERASE_LINE + bar);
      err.flush();
    }
    return !closed;
  }
}
