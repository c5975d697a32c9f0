package dev.ironlint.log;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.text.Bytes;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one line that this version, or ironlint 0.12, wrote. */
final class LogParser {
  /** 0.12 did not say who a run was for; nearly all were an agent's. */
  private static final LogEntry.Actor UNKNOWN = new LogEntry.Actor("", "");

  private static final Duration LONGEST = Duration.ofDays(365);

  private LogParser() {}

  /** Empty for a line that is torn, or of a later format. */
  static Optional<LogEntry> parse(Bytes text) {
    try {
      Json line = JsonReader.parse(text);
      return line.get("v").whole(0) > LogLines.VERSION ? Optional.empty() : entry(line);
    } catch (JsonSyntaxException | DateTimeException | NumberFormatException torn) {
      return Optional.empty();
    }
  }

  private static Optional<LogEntry> entry(Json line) {
    Instant time = time(line.string("ts"));
    String file = line.string("file");
    String excerpt = line.string("excerpt");
    return Optional.ofNullable(
        switch (line.string("type")) {
          case "check" -> checked(time, line);
          case "guard_refusal" ->
              new LogEntry.GuardRefusal(
                  time, actor(line), line.string("guard"), optional(line, "file"), excerpt);
          case "exception_granted" -> new LogEntry.ExceptionGranted(time, line.string("id"), file);
          case "suppression_accepted" ->
              new LogEntry.SuppressionAccepted(
                  time, actor(line), file, count(line, "line", 0), excerpt);
          default -> null;
        });
  }

  private static LogEntry checked(Instant time, Json line) {
    List<LogEntry.Run> runs = new ArrayList<>();
    for (Json run : line.get("checks").items()) {
      runs.add(
          new LogEntry.Run(
              run.string("check"),
              optional(run, "step"),
              run.string("status"),
              elapsed(run),
              optional(run, "reason"),
              optional(run, "excerpt"),
              count(run, "count", 1)));
    }
    return new LogEntry.Checked(
        time,
        actor(line),
        line.string("event"),
        optional(line, "file"),
        count(line, "set_size", 0),
        elapsed(line),
        runs);
  }

  private static LogEntry.@Nullable Actor actor(Json line) {
    if (line.get("actor") instanceof Json.Obj actor) {
      return new LogEntry.Actor(actor.string("agent"), actor.string("session"));
    }
    return line.has("v") ? null : UNKNOWN;
  }

  private static @Nullable String optional(Json owner, String name) {
    return owner.get(name) instanceof Json.Str(String text) ? text : null;
  }

  private static int count(Json owner, String name, int least) {
    return Math.clamp(owner.get(name).whole(least), least, Integer.MAX_VALUE);
  }

  private static Duration elapsed(Json owner) {
    long millis = Math.clamp(owner.get("elapsed_ms").whole(0), 0, LONGEST.toMillis());
    long micros = owner.get("elapsed_us").whole(millis * 1000);
    return Duration.ofNanos(Math.clamp(micros, 0, LONGEST.toMillis() * 1000) * 1000);
  }

  /** The spellings of UTC that the log holds are read by position, several times as fast. */
  private static Instant time(String text) {
    int end = text.length() - (text.endsWith("Z") ? 1 : text.endsWith("+00:00") ? 6 : 0);
    if (end == text.length() || end < 21 || end > 29 || text.charAt(19) != '.') {
      return Instant.parse(text);
    }
    int nanos = digits(text, 20, end);
    for (int i = end; i < 29; i++) {
      nanos *= 10;
    }
    return LocalDateTime.of(
            digits(text, 0, 4),
            digits(text, 5, 7),
            digits(text, 8, 10),
            digits(text, 11, 13),
            digits(text, 14, 16),
            digits(text, 17, 19),
            nanos)
        .toInstant(ZoneOffset.UTC);
  }

  private static int digits(String text, int from, int to) {
    return Integer.parseInt(text, from, to, 10);
  }
}
