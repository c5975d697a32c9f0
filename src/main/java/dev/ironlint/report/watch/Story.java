package dev.ironlint.report.watch;

import dev.ironlint.log.LogEntry;
import dev.ironlint.policy.Event;
import dev.ironlint.report.history.HistoryLines;
import dev.ironlint.report.layout.Figures;
import dev.ironlint.report.layout.Line;
import dev.ironlint.report.layout.Tone;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A log entry in words, whatever its kind.
 *
 * @param status as the log spells it
 * @param subject a file, or the size of a set
 * @param moment when in the work it happened: write, commit, guard and so on
 * @param remarks what each check or guard had to say
 */
record Story(
    Instant time,
    String status,
    String subject,
    String moment,
    String agent,
    String elapsed,
    List<Remark> remarks) {

  /** The status of what a person or a guard let through. */
  private static final String LET_THROUGH = "let through";

  record Remark(String status, String source, String text) {}

  static Story of(LogEntry entry) {
    return switch (entry) {
      case LogEntry.Checked line ->
          new Story(
              line.time(),
              line.status(),
              line.file() == null ? Figures.count(line.setSize(), "file") : line.file(),
              moment(line.event()),
              agent(line.actor()),
              Figures.time(line.elapsed()),
              line.runs().stream().map(Story::remark).toList());
      case LogEntry.GuardRefusal(var time, var actor, var guard, var file, var excerpt) ->
          single(
              time,
              actor,
              Objects.requireNonNullElse(file, "a tool call"),
              new Remark(LogEntry.BLOCK, guard, excerpt));
      case LogEntry.ExceptionGranted(var time, var id, var file) ->
          single(time, null, file, new Remark(LET_THROUGH, "exception", "ironlint allow " + id));
      case LogEntry.ChangeListed(
              var time,
              var actor,
              var source,
              var file,
              var line,
              var excerpt) ->
          single(
              time,
              actor,
              HistoryLines.place(file, line),
              new Remark(LET_THROUGH, source, excerpt));
      case LogEntry.GaveUp(var time, var actor, var source, var file, var excerpt) ->
          new Story(
              time,
              LogEntry.BLOCK,
              file.isEmpty() ? "the changed files" : file,
              "gave up",
              agent(actor),
              "",
              List.of(new Remark(LogEntry.BLOCK, source, excerpt)));
      case LogEntry.SuppressionAccepted(var time, var actor, var file, var line, var excerpt) ->
          single(time, actor, file + ":" + line, new Remark(LET_THROUGH, "suppression", excerpt));
    };
  }

  static String moment(String event) {
    return event.equals(Event.PRE_COMMIT.id()) ? "commit" : event;
  }

  static Remark remark(LogEntry.Run run) {
    String source =
        run.check()
            + (run.step() == null ? "" : " › " + run.step())
            + (run.reason() == null ? "" : " (" + run.reason() + ")");
    return new Remark(run.status(), source, Objects.requireNonNullElse(run.excerpt(), ""));
  }

  static Line mark(String status) {
    String mark =
        switch (status) {
          case LogEntry.PASS -> "✓";
          case LogEntry.BLOCK -> "✗";
          case LogEntry.ERROR -> "⚠";
          case LogEntry.DEFERRED -> "…";
          default -> "○";
        };
    return Line.of(Tone.of(status), mark);
  }

  /** All but the passes. */
  List<Remark> notable() {
    return remarks.stream().filter(remark -> !remark.status().equals(LogEntry.PASS)).toList();
  }

  private static Story single(
      Instant time, LogEntry.@Nullable Actor actor, String subject, Remark remark) {
    return new Story(time, remark.status(), subject, "guard", agent(actor), "", List.of(remark));
  }

  private static String agent(LogEntry.@Nullable Actor actor) {
    return actor == null ? "" : actor.agent();
  }
}
