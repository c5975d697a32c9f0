package dev.ironlint.report.history;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The last so many of a stream of things, and how many there were in all. */
public final class Newest<T> {
  private final Deque<T> kept = new ArrayDeque<>();
  private final int limit;
  private long total;

  public Newest(int limit) {
    this.limit = limit;
  }

  public void add(T item) {
    total++;
    kept.addFirst(item);
    if (kept.size() > limit) {
      kept.removeLast();
    }
  }

  public long total() {
    return total;
  }

  /** Newest first. */
  public List<T> items() {
    return List.copyOf(kept);
  }
}
