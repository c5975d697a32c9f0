package dev.ironlint.log;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of the log. Files are relative to the root; the actor is null for a person's run. */
public sealed interface LogEntry {
  String PASS = "pass";
  String BLOCK = "block";
  String ERROR = "internal_error";
  String DEFERRED = "deferred";
  String SKIPPED = "skipped";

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
      implements LogEntry {
    private static final List<String> WORST_FIRST = List.of(BLOCK, ERROR, DEFERRED, PASS, SKIPPED);

    /** The worst status of its runs; a pass if there are none. */
    public String status() {
      for (String status : WORST_FIRST) {
        for (Run run : runs) {
          if (run.status().equals(status)) {
            return status;
          }
        }
      }
      return PASS;
    }
  }

  /**
   * One check's part in that.
   *
   * @param status pass, block, internal_error, deferred or skipped
   * @param elapsed the sum over all the runs that it stands for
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

  /** A guard or a check let a change through for a person to judge. The line may be 0. */
  record ChangeListed(
      Instant time, @Nullable Actor actor, String source, String file, int line, String excerpt)
      implements LogEntry {}

  /** An agent was let go while a guard or a check still objected. The file is empty for a set. */
  record GaveUp(Instant time, @Nullable Actor actor, String source, String file, String excerpt)
      implements LogEntry {}

  /** An agent added a suppression comment that passed as explained. */
  record SuppressionAccepted(
      Instant time, @Nullable Actor actor, String file, int line, String excerpt)
      implements LogEntry {}
}
