package dev.ironlint.check;

import dev.ironlint.text.Problem;
import dev.ironlint.verdict.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Does pieces of work on up to so many threads. One piece alone costs no thread. */
final class WorkQueue {
  private final int jobs;
  private final CheckRunner.Progress progress;
  private final List<Supplier<List<Result>>> work = new ArrayList<>();
  private final List<List<Result>> results = new ArrayList<>();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private int started;
  private int done;

  WorkQueue(int jobs, CheckRunner.Progress progress) {
    this.jobs = jobs;
    this.progress = progress;
  }

  /** A piece of work may add more. */
  synchronized void add(Supplier<List<Result>> piece) {
    work.add(piece);
    results.add(List.of());
  }

  /** The results in the order in which the work was added. */
  List<Result> finish() {
    while (waiting() > 0) {
      List<Thread> helpers = new ArrayList<>();
      for (int more = Math.min(jobs, waiting()) - 1; more > 0; more--) {
        helpers.add(Thread.ofPlatform().daemon().start(this::takeWork));
      }
      takeWork();
      helpers.forEach(WorkQueue::join);
      Throwable failed = failure.get();
      if (failed != null) {
        throw new Problem(Problem.describe(failed), failed);
      }
    }
    List<Result> all = new ArrayList<>();
    results.forEach(all::addAll);
    return all;
  }

  private synchronized int waiting() {
    return work.size() - started;
  }

  /** Work added meanwhile waits for the next round, which may need more threads. */
  private void takeWork() {
    int known;
    synchronized (this) {
      known = work.size();
    }
    try {
      while (failure.get() == null) {
        int index;
        Supplier<List<Result>> piece;
        synchronized (this) {
          if (started >= known) {
            return;
          }
          index = started++;
          piece = work.get(index);
        }
        List<Result> result = piece.get();
        synchronized (this) {
          results.set(index, result);
          progress.advanced(++done, work.size());
        }
      }
    } catch (RuntimeException | Error e) {
      // Lost on a helper's thread, it would look like a pass.
      failure.compareAndSet(null, e);
    }
  }

  private static void join(Thread helper) {
    try {
      helper.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Problem("interrupted while the checks ran", e);
    }
  }
}
