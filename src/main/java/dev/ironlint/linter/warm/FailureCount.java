package dev.ironlint.linter.warm;

import java.time.Duration;

/** Leaves the command line to answer alone for a while, once a worker has failed too often. */
final class FailureCount {
  private static final int MAX_IN_A_ROW = 2;
  private static final Duration PAUSE = Duration.ofMinutes(1);

  private int inARow;
  private long last;

  void add() {
    inARow++;
    last = System.nanoTime();
  }

  void reset() {
    inARow = 0;
  }

  boolean callForAPause() {
    return inARow >= MAX_IN_A_ROW && System.nanoTime() - last < PAUSE.toNanos();
  }
}
