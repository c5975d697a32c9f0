package dev.ironlint.log;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Reads the lines that this version, or ironlint 0.12, wrote. It goes from tokens straight to
 * entries, because a JSON tree for each line would double the memory that a full log goes through.
 */
final class LogParser {
  /** 0.12 did not say who a run was for; nearly all were an agent's. */
  private static final LogEntry.Actor UNKNOWN = new LogEntry.Actor("", "");

  private final JsonFactory factory = new JsonFactory();

  /** The members of a line or of an object in it. No name means two things. */
  private static final class Members {
    int version;
    String type = "";
    String ts = "";
    String event = "";
    String check = "";
    String status = "";
    String guard = "";
    String source = "";
    String id = "";
    String agent = "";
    String session = "";
    @Nullable String file;
    @Nullable String step;
    @Nullable String reason;
    @Nullable String excerpt;
    int setSize;
    int line;
    int count;
    int millis;
    long micros = -1;
    LogEntry.@Nullable Actor actor;
    List<LogEntry.Run> runs = List.of();

    Duration elapsed() {
      long longest = Integer.MAX_VALUE * 1000L;
      return Duration.ofNanos(Math.clamp(micros < 0 ? millis * 1000L : micros, 0, longest) * 1000);
    }
  }

  /** A line's entry, or empty if the line is torn or of a later format. */
  Optional<LogEntry> parse(byte[] text) {
    try (JsonParser json = factory.createParser(ObjectReadContext.empty(), text)) {
      json.nextToken();
      Members line = members(json);
      boolean readable = line.version <= LogLines.VERSION && json.nextToken() == null;
      return readable ? Optional.ofNullable(entry(line)) : Optional.empty();
    } catch (JacksonException | DateTimeException torn) {
      return Optional.empty();
    }
  }

  private static @Nullable LogEntry entry(Members line) {
    Instant time = time(line.ts);
    LogEntry.Actor actor = line.version == 0 ? UNKNOWN : line.actor;
    String file = Objects.requireNonNullElse(line.file, "");
    String excerpt = Objects.requireNonNullElse(line.excerpt, "");
    return switch (line.type) {
      case "check" ->
          new LogEntry.Checked(
              time, actor, line.event, line.file, line.setSize, line.elapsed(), line.runs);
      case "guard_refusal" ->
          new LogEntry.GuardRefusal(time, actor, line.guard, line.file, excerpt);
      case "exception_granted" -> new LogEntry.ExceptionGranted(time, line.id, file);
      case "suppression_accepted" ->
          new LogEntry.SuppressionAccepted(time, actor, file, line.line, excerpt);
      case "listed" ->
          new LogEntry.ChangeListed(time, actor, line.source, file, line.line, excerpt);
      case "gave_up" -> new LogEntry.GaveUp(time, actor, line.source, file, excerpt);
      default -> null;
    };
  }

  /** Reads the value that the parser is at. Anything but an object has no members. */
  private static Members members(JsonParser json) {
    Members read = new Members();
    if (json.currentToken() != JsonToken.START_OBJECT) {
      json.skipChildren();
      return read;
    }
    for (String name = json.nextName(); name != null; name = json.nextName()) {
      json.nextToken();
      switch (name) {
        case "v" -> read.version = json.getValueAsInt();
        case "type" -> read.type = json.getValueAsString("");
        case "ts" -> read.ts = json.getValueAsString("");
        case "event" -> read.event = json.getValueAsString("");
        case "check" -> read.check = json.getValueAsString("");
        case "status" -> read.status = json.getValueAsString("");
        case "guard" -> read.guard = json.getValueAsString("");
        case "source" -> read.source = json.getValueAsString("");
        case "id" -> read.id = json.getValueAsString("");
        case "agent" -> read.agent = json.getValueAsString("");
        case "session" -> read.session = json.getValueAsString("");
        case "file" -> read.file = json.getValueAsString();
        case "step" -> read.step = json.getValueAsString();
        case "reason" -> read.reason = json.getValueAsString();
        case "excerpt" -> read.excerpt = json.getValueAsString();
        case "set_size" -> read.setSize = json.getValueAsInt();
        case "line" -> read.line = json.getValueAsInt();
        case "count" -> read.count = json.getValueAsInt();
        case "elapsed_ms" -> read.millis = json.getValueAsInt();
        case "elapsed_us" -> read.micros = json.getValueAsLong();
        case "checks" -> read.runs = runs(json);
        case "actor" -> {
          Members actor = members(json);
          read.actor = new LogEntry.Actor(actor.agent, actor.session);
        }
        default -> {}
      }
      json.skipChildren();
    }
    return read;
  }

  private static List<LogEntry.Run> runs(JsonParser json) {
    List<LogEntry.Run> runs = new ArrayList<>();
    if (json.currentToken() == JsonToken.START_ARRAY) {
      while (json.nextToken() != JsonToken.END_ARRAY) {
        Members run = members(json);
        int count = Math.max(1, run.count);
        runs.add(
            new LogEntry.Run(
                run.check, run.step, run.status, run.elapsed(), run.reason, run.excerpt, count));
      }
    }
    return runs;
  }

  private static Instant time(String text) {
    Instant time = Instant.parse(text);
    // Reports show it as a local date, and those have a smaller range than instants.
    if (!Character.isDigit(text.charAt(0))) {
      throw new DateTimeException("not a year of four digits");
    }
    return time;
  }
}
