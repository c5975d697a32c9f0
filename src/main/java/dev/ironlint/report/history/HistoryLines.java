package dev.ironlint.report.history;

import dev.ironlint.report.layout.Charts;
import dev.ironlint.report.layout.Figures;
import dev.ironlint.report.layout.Line;
import dev.ironlint.report.layout.Table;
import dev.ironlint.report.layout.Tone;
import dev.ironlint.text.Printable;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The pieces of a history that `review` and `watch` both show. */
public final class HistoryLines {
  private static final DateTimeFormatter DAY_AND_TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);
  private static final int BAR = 6;
  public static final int NARROWEST_CHART = 8;
  private static final int WIDEST_CHART = 48;

  private HistoryLines() {}

  public static String when(Instant time, ZoneId zone) {
    return DAY_AND_TIME.format(time.atZone(zone));
  }

  /** Reads "120 verdicts · 91% passed · 9 blocked · 2 could not run". */
  public static Line totals(LogSummary history) {
    Tally totals = history.totals();
    Line line = Line.of(Tone.STRONG, Figures.count(totals.runs(), "verdict"));
    if (totals.runs() > 0) {
      line = also(line, Tone.GOOD, Figures.percent(totals.passes(), totals.runs()) + " passed");
    }
    line = also(line, Tone.BAD, totals.blocks(), "blocked");
    line = also(line, Tone.WARN, totals.errors(), "could not run");
    return also(line, Tone.NOTE, totals.deferred(), "deferred");
  }

  /** Adds the columns from "runs" to "median". */
  public static Table withCounts(Table table, List<CheckHistory> checks) {
    List<Tally> tallies = checks.stream().map(CheckHistory::tally).toList();
    return table
        .right("runs", tallies.stream().map(tally -> number(Tone.PLAIN, tally.runs())))
        .right("blocks", tallies.stream().map(tally -> number(Tone.BAD, tally.blocks())))
        .left("block rate", tallies.stream().map(HistoryLines::rate))
        .right("errors", tallies.stream().map(tally -> number(Tone.WARN, tally.errors())))
        .right("median", checks.stream().map(check -> time(check, 50)));
  }

  /** Adds a sparkline of each check's runs, if there is room and time enough to show. */
  public static Table withActivity(
      Table table, LogSummary history, List<CheckHistory> checks, int width) {
    int room = history.slicesFor(Math.min(table.spare(width), WIDEST_CHART));
    if (room < NARROWEST_CHART) {
      return table;
    }
    return table.left(
        "activity",
        checks.stream()
            .map(check -> history.slices(check.tally().runTimeline(), room))
            .map(counts -> Charts.sparkline(Tone.NOTE, counts)));
  }

  public static Line time(CheckHistory check, int percentile) {
    return check
        .times()
        .percentile(percentile)
        .map(time -> Line.of(Figures.time(time)))
        .orElse(Line.of(Tone.FAINT, "-"));
  }

  /** The first line of a message, as much as a row has room for. */
  public static String gist(@Nullable String message) {
    String text = Printable.block(Objects.requireNonNullElse(message, "")).strip();
    return text.lines().findFirst().orElse("").replace('\t', ' ');
  }

  private static Line rate(Tally tally) {
    Line share = Line.of(Figures.percent(tally.blocks(), tally.runs())).right(4);
    return (tally.blocks() == 0 ? share.in(Tone.FAINT) : share)
        .then(" ")
        .then(Charts.bar(Tone.BAD, tally.blocks(), tally.runs(), BAR));
  }

  private static Line number(Tone tone, long number) {
    return Line.of(number == 0 ? Tone.FAINT : tone, Figures.number(number));
  }

  private static Line also(Line line, Tone tone, long count, String what) {
    return count == 0 ? line : also(line, tone, Figures.number(count) + " " + what);
  }

  private static Line also(Line line, Tone tone, String text) {
    return line.then(Tone.FAINT, " · ").then(tone, text);
  }

  /** A file, with the line if that is known. */
  public static String place(String file, int line) {
    return line > 0 ? file + ":" + line : file;
  }
}
