package dev.ironlint.report.history;

import dev.ironlint.log.LogEntry;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Policy;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The sums over a log, built up one entry at a time. */
public final class LogSummary {
  private static final int LISTED = 1000;

  private final Map<String, CheckHistory> checks = new HashMap<>();
  private final Tally totals = new Tally();
  private final Newest<LogEntry.GuardRefusal> refusals = new Newest<>(LISTED);
  private final Newest<LogEntry.ExceptionGranted> exceptions = new Newest<>(LISTED);
  private final Newest<LogEntry.SuppressionAccepted> suppressions = new Newest<>(LISTED);
  private final Newest<LogEntry.ChangeListed> listed = new Newest<>(LISTED);
  private final Newest<LogEntry.GaveUp> givenUp = new Newest<>(LISTED);
  private Instant first = Instant.MAX;
  private Instant last = Instant.MIN;

  public void add(LogEntry entry) {
    first = entry.time().isBefore(first) ? entry.time() : first;
    last = entry.time().isAfter(last) ? entry.time() : last;
    switch (entry) {
      case LogEntry.Checked line -> {
        totals.add(line.time(), line.status(), 1);
        for (LogEntry.Run run : line.runs()) {
          checks.computeIfAbsent(run.check(), CheckHistory::new).add(line, run);
        }
      }
      case LogEntry.GuardRefusal refusal -> refusals.add(refusal);
      case LogEntry.ExceptionGranted exception -> exceptions.add(exception);
      case LogEntry.SuppressionAccepted suppression -> suppressions.add(suppression);
      case LogEntry.ChangeListed change -> listed.add(change);
      case LogEntry.GaveUp failure -> givenUp.add(failure);
    }
  }

  /** The checks that the log or the policy knows: by blocks, then block rate, then id. */
  public List<CheckHistory> checks(Optional<Policy> policy) {
    Map<String, CheckHistory> all = new HashMap<>(checks);
    for (Check check : policy.map(Policy::checks).orElse(List.of())) {
      all.computeIfAbsent(check.id(), CheckHistory::new);
    }
    return all.values().stream()
        .sorted(
            Comparator.comparingLong((CheckHistory check) -> -check.tally().blocks())
                .thenComparingDouble(check -> -check.tally().blockRate())
                .thenComparing(CheckHistory::id))
        .toList();
  }

  public boolean isEmpty() {
    return first.isAfter(last);
  }

  public Instant first() {
    return first;
  }

  public Instant last() {
    return last;
  }

  /** How many slices to make for so many cells: none is shorter than a minute. */
  public int slicesFor(int cells) {
    return Math.clamp(Timeline.minutes(first, last), 0, Math.max(0, cells));
  }

  /** One of this history's timelines, in equal slices from the first entry to the last. */
  public long[] slices(Timeline timeline, int slices) {
    return timeline.slices(first, last, slices);
  }

  /** Counts verdicts, each of which covers all the checks on one file or set. */
  public Tally totals() {
    return totals;
  }

  public Newest<LogEntry.GuardRefusal> refusals() {
    return refusals;
  }

  public Newest<LogEntry.ExceptionGranted> exceptions() {
    return exceptions;
  }

  public Newest<LogEntry.SuppressionAccepted> suppressions() {
    return suppressions;
  }

  public Newest<LogEntry.ChangeListed> listed() {
    return listed;
  }

  public Newest<LogEntry.GaveUp> givenUp() {
    return givenUp;
  }
}
