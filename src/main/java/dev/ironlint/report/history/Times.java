package dev.ironlint.report.history;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The times that runs took, in memory that hardly grows with their number. */
public final class Times {
  private final Map<Long, long[]> runsByMicros = new HashMap<>();
  private long runs;

  /** Adds several runs at their mean. */
  void add(Duration total, int count) {
    long micros = total.toNanos() / 1000 / count;
    long step = micros < 1_000 ? 1 : micros < 100_000 ? 10 : 1_000;
    runsByMicros.computeIfAbsent(micros / step * step, _ -> new long[1])[0] += count;
    runs += count;
  }

  public long runs() {
    return runs;
  }

  /** The time that so many percent of the runs stayed within; empty if there were none. */
  public Optional<Duration> percentile(int percent) {
    long wanted = Math.ceilDiv(runs * percent, 100);
    long seen = 0;
    for (var bucket : new TreeMap<>(runsByMicros).entrySet()) {
      seen += bucket.getValue()[0];
      if (seen >= wanted) {
        return Optional.of(Duration.ofNanos(bucket.getKey() * 1000));
      }
    }
    return Optional.empty();
  }
}
