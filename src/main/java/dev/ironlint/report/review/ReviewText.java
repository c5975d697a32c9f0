package dev.ironlint.report.review;

import dev.ironlint.log.LogEntry;
import dev.ironlint.os.RealPaths;
import dev.ironlint.report.history.CheckHistory;
import dev.ironlint.report.history.HistoryLines;
import dev.ironlint.report.history.LogSummary;
import dev.ironlint.report.history.Newest;
import dev.ironlint.report.layout.Charts;
import dev.ironlint.report.layout.Figures;
import dev.ironlint.report.layout.Line;
import dev.ironlint.report.layout.Table;
import dev.ironlint.report.layout.Tone;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A review for a person. */
record ReviewText(Review review, ZoneId zone, int width) {
  private static final int LISTED = 10;
  private static final String UNDER_KIND = " ".repeat(8);

  List<Line> lines() {
    LogSummary history = review.history;
    List<Line> lines = new ArrayList<>();
    if (history.isEmpty()) {
      String since = review.since == null ? "yet" : "since " + when(review.since);
      lines.add(Line.of("Nothing is logged for " + review.root + " " + since + "."));
    } else {
      lines.addAll(summary());
      section(lines, "Checks", checks());
      section(lines, "Needs a look", concerns());
      list(lines, "Given up", history.givenUp(), ReviewText::givenUp);
      list(lines, "Guard refusals", history.refusals(), ReviewText::refusal);
      list(lines, "Exceptions granted", history.exceptions(), ReviewText::exception);
      list(lines, "Suppressions accepted", history.suppressions(), ReviewText::suppression);
      list(lines, "Listed for you", history.listed(), ReviewText::listed);
    }
    for (String caveat : review.caveats) {
      lines.add(Line.EMPTY);
      lines.addAll(Line.wrap(Tone.WARN, caveat, width));
    }
    return lines;
  }

  private List<Line> summary() {
    LogSummary history = review.history;
    Line period = Line.of(Tone.FAINT, when(history.first()) + " to " + when(history.last()));
    Line project = Line.of(Tone.STRONG, RealPaths.name(review.root));
    List<Line> lines = new ArrayList<>();
    lines.add(project.left(width - period.width() - 1).then(" ").then(period));
    lines.add(HistoryLines.totals(history));
    int slices = history.slicesFor(width - "verdicts  ".length());
    if (slices >= HistoryLines.NARROWEST_CHART) {
      long[] runs = history.slices(history.totals().runTimeline(), slices);
      long[] blocks = history.slices(history.totals().blockTimeline(), slices);
      lines.add(Line.EMPTY);
      lines.add(Line.of(Tone.FAINT, "verdicts  ").then(Charts.sparkline(Tone.NOTE, runs)));
      lines.add(Line.of(Tone.FAINT, "blocked   ").then(Charts.sparkline(Tone.BAD, blocks)));
    }
    return lines;
  }

  private List<Line> checks() {
    List<CheckHistory> checks = review.checks;
    if (checks.isEmpty()) {
      return List.of(Line.of("No check ran."));
    }
    Table table = new Table().left("check", checks.stream().map(this::name));
    HistoryLines.withCounts(table, checks)
        .right("p95", checks.stream().map(check -> HistoryLines.time(check, 95)))
        .right("next try", checks.stream().map(ReviewText::nextTry));
    return HistoryLines.withActivity(table, review.history, checks, width).lines(width);
  }

  private Line name(CheckHistory check) {
    return review.wasRemoved(check)
        ? Line.of(Tone.FAINT, check.id() + " (removed)")
        : Line.of(check.id());
  }

  private static Line nextTry(CheckHistory check) {
    return check.retries() == 0
        ? Line.of(Tone.FAINT, "-")
        : Line.of(Figures.percent(check.retriesPassed(), check.retries()) + " ok");
  }

  private List<Line> concerns() {
    if (review.concerns.isEmpty()) {
      return List.of(Line.of(Tone.GOOD, "No check is broken, noisy, slow or dead."));
    }
    List<Line> lines = new ArrayList<>();
    int room = width - UNDER_KIND.length();
    for (Concern concern : review.concerns) {
      Tone tone = concern.kind() == Concern.Kind.BROKEN ? Tone.BAD : Tone.WARN;
      Line kind = Line.of(tone, concern.kind().id()).left(UNDER_KIND.length());
      Line heading = kind.then(Tone.STRONG, concern.check());
      Line withEvidence = heading.then("  " + concern.evidence());
      List<Line> below = new ArrayList<>();
      if (withEvidence.width() <= width) {
        lines.add(withEvidence);
      } else {
        lines.add(heading);
        below.addAll(Line.wrap(Tone.PLAIN, concern.evidence(), room));
      }
      below.addAll(Line.wrap(Tone.FAINT, concern.remedy(), room));
      below.forEach(line -> lines.add(Line.of(UNDER_KIND).then(line)));
    }
    return lines;
  }

  private <T extends LogEntry> void list(
      List<Line> lines, String title, Newest<T> entries, Function<T, Row> toRow) {
    if (entries.total() == 0) {
      return;
    }
    List<Line> body = new ArrayList<>();
    for (T entry : entries.items().stream().limit(LISTED).toList()) {
      Row row = toRow.apply(entry);
      Line time = Line.of(Tone.FAINT, when(entry.time()) + "  ");
      Line head = time.then(row.subject());
      Line gist = Line.of(Tone.FAINT, HistoryLines.gist(row.excerpt()));
      if (head.width() + 2 + gist.width() <= width) {
        body.add(head.then("  ").then(gist));
      } else {
        body.add(head.cut(width));
        body.add(Line.EMPTY.left(time.width()).then(gist).cut(width));
      }
    }
    if (entries.total() > LISTED) {
      String more = Figures.number(entries.total() - LISTED);
      body.add(Line.of(Tone.FAINT, "and " + more + " earlier; --format json lists more"));
    }
    section(lines, title + " (" + Figures.number(entries.total()) + ")", body);
  }

  private record Row(Line subject, String excerpt) {}

  private static Row refusal(LogEntry.GuardRefusal refusal) {
    String file = refusal.file() == null ? "" : "  " + refusal.file();
    return new Row(Line.of(Tone.BAD, refusal.guard()).then(file), refusal.excerpt());
  }

  private static Row givenUp(LogEntry.GaveUp failure) {
    return new Row(
        Line.of(Tone.BAD, failure.source()).then("  " + failure.file()), failure.excerpt());
  }

  private static Row listed(LogEntry.ChangeListed change) {
    return new Row(
        Line.of(change.source() + "  " + HistoryLines.place(change.file(), change.line())),
        change.excerpt());
  }

  private static Row exception(LogEntry.ExceptionGranted exception) {
    return new Row(Line.of(exception.file()), "ironlint allow " + exception.id());
  }

  private static Row suppression(LogEntry.SuppressionAccepted suppression) {
    return new Row(Line.of(suppression.file() + ":" + suppression.line()), suppression.excerpt());
  }

  private void section(List<Line> lines, String title, List<Line> body) {
    lines.add(Line.EMPTY);
    lines.add(Charts.rule(Line.of(Tone.STRONG, title), width));
    lines.addAll(body);
  }

  private String when(Instant time) {
    return HistoryLines.when(time, zone);
  }
}
