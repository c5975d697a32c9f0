package dev.ironlint.linter.warm;

import dev.ironlint.linter.run.LinterRun;
import dev.ironlint.os.Scratch;
import dev.ironlint.text.Printable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds the tools that stay warm, and ends those used least lately at a bound. Thread-safe. */
public final class WorkerPool implements AutoCloseable {
  /** A pool of no members starts nothing. */
  public record Bounds(int members, long bytes, Duration idleTime) {
    public static final Bounds DEFAULT = new Bounds(10, 4_000_000_000L, Duration.ofMinutes(20));
    public static final Bounds NONE = new Bounds(0, 0, Duration.ZERO);
  }

  /** A running worker and its memory, which is 0 if it is not known. */
  public record Status(String tool, Path directory, long pid, long bytes) {
    public String describe() {
      String memory = bytes == 0 ? "" : ", " + bytes / 1_000_000 + " MB";
      return tool + ": pid " + pid + memory + ", in " + Printable.line(directory.toString());
    }
  }

  /** What is kept for one tool in one place. */
  public interface Member extends AutoCloseable {
    /** Empty while no process runs. */
    Optional<Status> status();

    default boolean isBusy() {
      return false;
    }

    @Override
    void close();
  }

  private record Key(Class<?> type, Path binary, Object place, Map<String, String> environment) {}

  private record Kept(Member member, long lastUse) {}

  private final Bounds bounds;
  private final LinkedHashMap<Key, Kept> kept = new LinkedHashMap<>();
  private boolean open;
  private @Nullable ScheduledExecutorService reaper;

  public WorkerPool(Bounds bounds) {
    this.bounds = bounds;
    open = bounds.members() > 0;
  }

  public synchronized boolean isOpen() {
    return open;
  }

  /** A copy of the project, such as that of the index, is gone before a worker could pay off. */
  public synchronized boolean takes(LinterRun run) {
    return open && !Scratch.isScratch(run.shownTop().toString());
  }

  /**
   * The member for a run's binary and environment, which is replaced if it is no longer current.
   *
   * @param place whatever else tells members apart
   */
  public synchronized <T extends Member> Optional<T> member(
      Class<T> type, LinterRun run, Object place, Predicate<T> isCurrent, Supplier<T> create) {
    if (!takes(run)) {
      return Optional.empty();
    }
    Map<String, String> environment = new HashMap<>(run.environment());
    // Git lengthens the search path for its hooks, and a commit must meet the stop's worker.
    environment.remove("PATH");
    Key key = new Key(type, run.binary(), place, environment);
    Optional<T> earlier = Optional.ofNullable(kept.get(key)).map(it -> type.cast(it.member()));
    T member = earlier.filter(isCurrent).orElseGet(create);
    earlier.filter(it -> !it.equals(member)).ifPresent(Member::close);
    kept.putLast(key, new Kept(member, System.nanoTime()));
    trim();
    if (reaper == null) {
      reaper = Executors.newSingleThreadScheduledExecutor(Thread.ofPlatform().daemon().factory());
      long period = bounds.idleTime().toNanos() / 4;
      var _ = reaper.scheduleWithFixedDelay(this::trim, period, period, TimeUnit.NANOSECONDS);
    }
    return Optional.of(member);
  }

  public synchronized List<Status> workers() {
    return kept.values().stream().flatMap(it -> it.member().status().stream()).toList();
  }

  /** Ends members until the pool is within its bounds. One that is answering may finish. */
  synchronized void trim() {
    for (Iterator<Kept> oldestFirst = kept.values().iterator(); oldestFirst.hasNext(); ) {
      Kept next = oldestFirst.next();
      boolean over =
          kept.size() > bounds.members()
              || workers().stream().mapToLong(Status::bytes).sum() > bounds.bytes()
              || System.nanoTime() - next.lastUse() >= bounds.idleTime().toNanos();
      if (over && !next.member().isBusy()) {
        oldestFirst.remove();
        next.member().close();
      }
    }
  }

  @Override
  public synchronized void close() {
    open = false;
    kept.values().forEach(it -> it.member().close());
    kept.clear();
    if (reaper != null) {
      reaper.shutdownNow();
    }
  }
}
