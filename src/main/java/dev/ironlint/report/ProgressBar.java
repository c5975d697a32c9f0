package dev.ironlint.report;

import dev.ironlint.os.Invocation;

/** Shows how far a long run is, on a terminal only. Thread-safe. */
public final class ProgressBar implements AutoCloseable {
  public ProgressBar(Invocation invocation) {}

  public void show(int done, int total) {}

  @Override
  public void close() {}
}
