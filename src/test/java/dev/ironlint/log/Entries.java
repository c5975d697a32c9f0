package dev.ironlint.log;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Log entries for tests. */
public final class Entries {
  public static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");
  public static final LogEntry.Actor AGENT = new LogEntry.Actor("claude-code", "s1");

  private Entries() {}

  public static LogEntry.Run run(String check, String status) {
    return run(check, status, 2, null);
  }

  public static LogEntry.Run run(String check, String status, long millis, String excerpt) {
    String reason = status.equals(LogEntry.ERROR) ? "timeout" : null;
    return new LogEntry.Run(check, null, status, Duration.ofMillis(millis), reason, excerpt, 1);
  }

  public static LogEntry.Checked write(String file, LogEntry.Run... runs) {
    return new LogEntry.Checked(NOON, AGENT, "write", file, 0, Duration.ofMillis(3), List.of(runs));
  }

  public static LogEntry.Checked block(String file, String check, String excerpt) {
    return write(file, run(check, LogEntry.BLOCK, 2, excerpt));
  }
}
