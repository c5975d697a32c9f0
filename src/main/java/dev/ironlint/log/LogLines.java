package dev.ironlint.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes entries as JSON lines. A check's line starts with the keys that ironlint 0.12 wrote. */
final class LogLines {
  static final int VERSION = 1;
  static final int MAX_EXCERPT = 400;

  private LogLines() {}

  static byte[] write(List<LogEntry> entries) {
    StringBuilder lines = new StringBuilder();
    for (LogEntry entry : entries) {
      lines.append(JsonWriter.compact(json(entry))).append('\n');
    }
    return lines.toString().getBytes(UTF_8);
  }

  private static Json json(LogEntry entry) {
    return switch (entry) {
      case LogEntry.Checked checked -> line("check", entry, checked.actor(), members(checked));
      case LogEntry.GuardRefusal(var _, var actor, var guard, var file, var excerpt) ->
          line(
              "guard_refusal",
              entry,
              actor,
              Json.object("guard", guard, "file", file, "excerpt", cut(excerpt)));
      case LogEntry.ExceptionGranted(var _, var id, var file) ->
          line("exception_granted", entry, null, Json.object("id", id, "file", file));
      case LogEntry.ChangeListed(var _, var actor, var source, var file, var line, var excerpt) ->
          line(
              "listed",
              entry,
              actor,
              Json.object("source", source, "file", file, "line", line, "excerpt", cut(excerpt)));
      case LogEntry.GaveUp(var _, var actor, var source, var file, var excerpt) ->
          line(
              "gave_up",
              entry,
              actor,
              Json.object("source", source, "file", file, "excerpt", cut(excerpt)));
      case LogEntry.SuppressionAccepted(var _, var actor, var file, var line, var excerpt) ->
          line(
              "suppression_accepted",
              entry,
              actor,
              Json.object("file", file, "line", line, "excerpt", cut(excerpt)));
    };
  }

  private static Json line(String type, LogEntry entry, LogEntry.@Nullable Actor actor, Json own) {
    Map<String, Json> line = new LinkedHashMap<>();
    line.put("type", new Json.Str(type));
    line.put("ts", new Json.Str(timestamp(entry.time())));
    line.putAll(own.members());
    if (actor != null) {
      line.put("actor", Json.object("agent", actor.agent(), "session", actor.session()));
    }
    line.put("v", Json.of(VERSION));
    return new Json.Obj(line);
  }

  private static Json members(LogEntry.Checked checked) {
    List<Json> runs = new ArrayList<>();
    for (LogEntry.Run run : checked.runs()) {
      runs.add(
          Json.object(
              "check", run.check(),
              "step", run.step(),
              "status", run.status(),
              "elapsed_ms", run.elapsed().toMillis(),
              "reason", run.reason(),
              "elapsed_us", run.elapsed().toNanos() / 1000,
              "count", run.count() == 1 ? null : run.count(),
              "excerpt", run.excerpt() == null ? null : cut(run.excerpt())));
    }
    return Json.object(
        "file", checked.file(),
        "set_size", checked.file() == null ? checked.setSize() : null,
        "event", checked.event(),
        "status", checked.status(),
        "elapsed_ms", checked.elapsed().toMillis(),
        "checks", new Json.Arr(runs),
        "elapsed_us", checked.elapsed().toNanos() / 1000);
  }

  private static String cut(String excerpt) {
    if (excerpt.length() <= MAX_EXCERPT) {
      return excerpt;
    }
    int end = MAX_EXCERPT - (Character.isLowSurrogate(excerpt.charAt(MAX_EXCERPT)) ? 1 : 0);
    return excerpt.substring(0, end) + "…";
  }

  /** Instant's own text would load the date formatter, which a one-off JVM cannot afford. */
  private static String timestamp(Instant time) {
    int second = Math.floorMod(time.getEpochSecond(), 86_400);
    StringBuilder text = new StringBuilder();
    text.append(LocalDate.ofEpochDay(Math.floorDiv(time.getEpochSecond(), 86_400)));
    pad(text.append('T'), second / 3600, 2);
    pad(text.append(':'), second / 60 % 60, 2);
    pad(text.append(':'), second % 60, 2);
    pad(text.append('.'), time.getNano() / 1000, 6);
    return text.append('Z').toString();
  }

  private static void pad(StringBuilder text, int number, int width) {
    String digits = Integer.toString(number);
    text.repeat('0', width - digits.length()).append(digits);
  }
}
