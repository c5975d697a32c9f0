package dev.ironlint.log;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of the log. Files are relative to the root; the actor is null for a person's run. */
public sealed interface LogEntry {
  Instant time();

  /** The agent and the session that a hook ran for. */
  record Actor(String agent, String session) {}

  /** The checks of one event, on one file or, if that is null, on a set. */
  record Checked(
      Instant time,
      @Nullable Actor actor,
      String event,
      @Nullable String file,
      int setSize,
      Duration elapsed,
      List<Run> runs)
      implements LogEntry {}

  /**
   * One check's part in that.
   *
   * @param status pass, block, internal_error, deferred or skipped
   * @param reason why it erred or was skipped
   * @param excerpt the start of its message, with secrets already masked
   * @param count how many runs with this status the record stands for: a sweep sums its passes
   */
  record Run(
      String check,
      @Nullable String step,
      String status,
      Duration elapsed,
      @Nullable String reason,
      @Nullable String excerpt,
      int count) {}

  /** A guard (self-protection, lint-config, suppressions or trust) objected. */
  record GuardRefusal(
      Instant time, @Nullable Actor actor, String guard, @Nullable String file, String excerpt)
      implements LogEntry {}

  /** A person ran `ironlint allow`. */
  record ExceptionGranted(Instant time, String id, String file) implements LogEntry {}

  /** An agent added a suppression comment that passed as explained. */
  record SuppressionAccepted(
      Instant time, @Nullable Actor actor, String file, int line, String excerpt)
      implements LogEntry {}
}
