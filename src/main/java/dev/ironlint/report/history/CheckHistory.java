package dev.ironlint.report.history;

import dev.ironlint.log.LogEntry;
import dev.ironlint.policy.Check;
import dev.ironlint.policy.Event;
import dev.ironlint.policy.Policy;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the log says of one check. */
public final class CheckHistory {
  /** Runs that are tries at the same thing: one session's, at one event, on one file or the set. */
  private record Attempt(LogEntry.Actor actor, String event, @Nullable String file) {}

  private final String id;
  private final Tally tally = new Tally();
  private final Times times = new Times();
  private final Times editTimes = new Times();
  private final Set<String> events = new HashSet<>();
  private final Set<Attempt> blocked = new HashSet<>();
  private long retries;
  private long retriesPassed;
  private boolean lastRunErred;
  private LogEntry.@Nullable Run lastError;
  private LogEntry.@Nullable Run lastBlock;

  CheckHistory(String id) {
    this.id = id;
  }

  void add(LogEntry.Checked line, LogEntry.Run run) {
    tally.add(line.time(), run.status(), run.count());
    if (run.status().equals(LogEntry.SKIPPED)) {
      return;
    }
    events.add(line.event());
    times.add(run.elapsed(), run.count());
    if (line.actor() != null && line.file() != null && line.event().endsWith(Event.WRITE.id())) {
      editTimes.add(run.elapsed(), run.count());
    }
    lastRunErred = run.status().equals(LogEntry.ERROR);
    boolean blocks = run.status().equals(LogEntry.BLOCK);
    if (blocks) {
      lastBlock = run;
    }
    if (lastRunErred) {
      lastError = run;
    } else if (line.actor() != null && (blocks || !blocked.isEmpty())) {
      noteTry(new Attempt(line.actor(), line.event(), line.file()), blocks);
    }
  }

  private void noteTry(Attempt attempt, boolean blocks) {
    if (blocked.remove(attempt)) {
      retries++;
      retriesPassed += blocks ? 0 : 1;
    }
    if (blocks) {
      blocked.add(attempt);
    }
  }

  public String id() {
    return id;
  }

  public Optional<Check> declaredIn(Policy policy) {
    return policy.checks().stream().filter(check -> check.id().equals(id)).findFirst();
  }

  public Tally tally() {
    return tally;
  }

  public Times times() {
    return times;
  }

  /** The times of the runs on one file that an agent waited for. */
  public Times editTimes() {
    return editTimes;
  }

  /** The events at which it ran. */
  public List<String> events() {
    return events.stream().sorted().toList();
  }

  /** How many of its blocks the agent answered with another try. */
  public long retries() {
    return retries;
  }

  public long retriesPassed() {
    return retriesPassed;
  }

  public boolean lastRunErred() {
    return lastRunErred;
  }

  public Optional<LogEntry.Run> lastError() {
    return Optional.ofNullable(lastError);
  }

  public Optional<LogEntry.Run> lastBlock() {
    return Optional.ofNullable(lastBlock);
  }
}
