package dev.ironlint.report.history;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** How often something happened, by the minute. */
public final class Timeline {
  private final Map<Long, long[]> countByMinute = new HashMap<>();

  void add(Instant time, int count) {
    countByMinute.computeIfAbsent(minute(time), _ -> new long[1])[0] += count;
  }

  /** The counts in equal slices of a period that holds them all; none under a minute. */
  long[] slices(Instant first, Instant last, int most) {
    long minutes = minute(last) - minute(first) + 1;
    int slices = Math.clamp(minutes, 0, most);
    long[] counts = new long[slices];
    countByMinute.forEach(
        (minute, count) -> counts[(int) ((minute - minute(first)) * slices / minutes)] += count[0]);
    return counts;
  }

  private static long minute(Instant time) {
    return Math.floorDiv(time.getEpochSecond(), 60);
  }
}
