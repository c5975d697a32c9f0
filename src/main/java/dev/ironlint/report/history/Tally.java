package dev.ironlint.report.history;

import dev.ironlint.log.LogEntry;
import java.time.Instant;

/** Counts by status. */
public final class Tally {
  private long passes;
  private long blocks;
  private long errors;
  private long deferred;
  private long skipped;
  private final Timeline runTimeline = new Timeline();
  private final Timeline blockTimeline = new Timeline();

  void add(Instant time, String status, int count) {
    switch (status) {
      case LogEntry.PASS -> passes += count;
      case LogEntry.BLOCK -> {
        blocks += count;
        blockTimeline.add(time, count);
      }
      case LogEntry.DEFERRED -> deferred += count;
      case LogEntry.SKIPPED -> {
        skipped += count;
        return;
      }
      default -> errors += count;
    }
    runTimeline.add(time, count);
  }

  /** All but the skipped. */
  public long runs() {
    return passes + blocks + errors + deferred;
  }

  public long passes() {
    return passes;
  }

  public long blocks() {
    return blocks;
  }

  public long errors() {
    return errors;
  }

  public long deferred() {
    return deferred;
  }

  public long skipped() {
    return skipped;
  }

  public double blockRate() {
    return blocks == 0 ? 0 : (double) blocks / runs();
  }

  public Timeline runTimeline() {
    return runTimeline;
  }

  public Timeline blockTimeline() {
    return blockTimeline;
  }
}
