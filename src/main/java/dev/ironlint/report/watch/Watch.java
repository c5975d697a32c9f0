package dev.ironlint.report.watch;

import dev.ironlint.os.Invocation;
import dev.ironlint.report.layout.Line;
import dev.ironlint.report.layout.Palette;
import dev.ironlint.text.Problem;
import dev.ironlint.trust.Policies;
import java.io.IOError;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** The live view of a project's log. */
public final class Watch {
  private static final Duration TICK = Duration.ofMillis(100);
  private static final Duration BETWEEN_POLICY_READS = Duration.ofSeconds(1);

  private Watch() {}

  /** Takes over the process's terminal until the person quits, and returns the exit status. */
  public static int run(Path root, Policies policies, Invocation invocation, ZoneId zone) {
    if (!invocation.streams().inIsTerminal()
        || !invocation.streams().outIsTerminal()
        || Palette.isDumb(invocation.environment())) {
      throw new Problem("watch needs a terminal. For a report without one, run `ironlint review`.");
    }
    Palette palette =
        Palette.forOut(invocation) == Palette.COLOUR ? Palette.COLOUR : Palette.MONOCHROME;
    try (Feed feed = new Feed(root, policies, invocation);
        FullScreen terminal = new FullScreen()) {
      follow(feed, terminal, palette, zone);
      return terminal.exitStatus();
    } catch (IOException | IOError e) {
      throw new Problem("cannot use the terminal: " + e.getMessage(), e);
    }
  }

  private static void follow(Feed feed, FullScreen terminal, Palette palette, ZoneId zone)
      throws IOException {
    View view = View.START;
    WatchData snapshot = feed.snapshot();
    FullScreen.Area drawn = null;
    long nextPolicyRead = System.nanoTime();
    for (Optional<Key> key = Optional.empty();
        !key.equals(Optional.of(Key.QUIT));
        key = terminal.key(TICK)) {
      if (key.isPresent()) {
        view = view.after(key.get(), snapshot);
      }
      boolean fresh = feed.readLog();
      if (System.nanoTime() - nextPolicyRead >= 0) {
        feed.readPolicyAndDebts();
        nextPolicyRead = System.nanoTime() + BETWEEN_POLICY_READS.toNanos();
        fresh = true;
      }
      FullScreen.Area area = terminal.area();
      if (fresh || key.isPresent() || !area.equals(drawn)) {
        snapshot = feed.snapshot();
        List<Line> lines = new Screen(snapshot, view, zone).lines(area.width(), area.height());
        terminal.draw(lines.stream().map(line -> line.paint(palette)).toList(), area);
        drawn = area;
      }
    }
  }
}
