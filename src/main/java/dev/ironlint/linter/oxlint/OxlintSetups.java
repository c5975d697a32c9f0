package dev.ironlint.linter.oxlint;

import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.os.Scratch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps the setups that were used last, each with its server, until they are idle. Thread-safe. */
public final class OxlintSetups implements AutoCloseable {
  public static final int MAX_KEPT = 6;

  private record Key(Path binary, Path configOrDirectory, Map<String, String> environment) {}

  private record Kept(OxlintSetup setup, long lastUse) {}

  private final LinkedHashMap<Key, Kept> kept = new LinkedHashMap<>();
  private final Duration idleTime;
  private boolean open;
  private @Nullable ScheduledExecutorService reaper;

  public OxlintSetups(boolean keepWarm, Duration idleTime) {
    this.open = keepWarm;
    this.idleTime = idleTime;
  }

  public synchronized OxlintSetup of(LinterRun run) {
    // A copy of the index is gone after the commit.
    if (!open || Scratch.isScratch(run.top().toString())) {
      return new OxlintSetup(run, false);
    }
    Key key = new Key(run.binary(), run.config().orElse(run.directory()), run.environment());
    Kept earlier = kept.get(key);
    OxlintSetup setup =
        earlier != null && earlier.setup().isCurrent()
            ? earlier.setup()
            : new OxlintSetup(run, true);
    if (earlier != null && !setup.equals(earlier.setup())) {
      earlier.setup().close();
    }
    kept.putLast(key, new Kept(setup, System.nanoTime()));
    if (kept.size() > MAX_KEPT) {
      kept.pollFirstEntry().getValue().setup().close();
    }
    if (reaper == null) {
      reaper = startReaper();
    }
    return setup;
  }

  @Override
  public synchronized void close() {
    open = false;
    endIdle(Duration.ZERO);
    if (reaper != null) {
      reaper.shutdownNow();
    }
  }

  private ScheduledExecutorService startReaper() {
    ScheduledExecutorService timer =
        Executors.newSingleThreadScheduledExecutor(Thread.ofPlatform().daemon().factory());
    long period = idleTime.toNanos() / 4;
    var _ =
        timer.scheduleWithFixedDelay(() -> endIdle(idleTime), period, period, TimeUnit.NANOSECONDS);
    return timer;
  }

  private synchronized void endIdle(Duration unusedFor) {
    while (!kept.isEmpty()
        && System.nanoTime() - kept.firstEntry().getValue().lastUse() >= unusedFor.toNanos()) {
      kept.pollFirstEntry().getValue().setup().close();
    }
  }
}
