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

  /** The counts in equal slices of a period that holds them all. */
  long[] slices(Instant first, Instant last, int slices) {
    long minutes = minutes(first, last);
    long[] counts = new long[slices];
    countByMinute.forEach(
        (minute, count) -> counts[(int) ((minute - minute(first)) * slices / minutes)] += count[0]);
    return counts;
  }

  /** How many minutes of the clock a period touches. */
  static long minutes(Instant first, Instant last) {
    return minute(last) - minute(first) + 1;
  }

  private static long minute(Instant time) {
    return Math.floorDiv(time.getEpochSecond(), 60);
  }
}
