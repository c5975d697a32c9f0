package dev.ironlint.report.watch;

import dev.ironlint.log.LogEntry;
import dev.ironlint.report.history.HistoryLines;
import dev.ironlint.report.layout.Line;
import dev.ironlint.report.layout.Tone;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The entries, newest first, each with a sub-line for every check that did not pass. */
record StreamPane(List<LogEntry> entries, int selected, ZoneId zone) implements Pane {
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);
  private static final int WIDTH_FOR_AGENT = 76;

  @Override
  public List<Line> rows(int width, int height) {
    if (entries.isEmpty()) {
      return List.of(Line.of(Tone.FAINT, "Nothing yet. Verdicts appear here as an agent works."));
    }
    Deque<Line> rows = new ArrayDeque<>();
    int next = Math.max(0, selected);
    rows.addAll(rowsOf(next++, width));
    // The selection moves down the screen until only a little of what follows is left in sight.
    for (int before = selected - 1; before >= 0; before--) {
      List<Line> more = rowsOf(before, width);
      if (rows.size() + more.size() > height - 2) {
        break;
      }
      more.reversed().forEach(rows::addFirst);
    }
    while (rows.size() < height && next < entries.size()) {
      rows.addAll(rowsOf(next++, width));
    }
    return List.copyOf(rows);
  }

  @Override
  public Line detailTitle() {
    return Line.of(Tone.STRONG, selected < 0 ? "Latest refusal" : "Selected");
  }

  @Override
  public List<Line> detail(int width) {
    Optional<Story> shown =
        selected >= 0
            ? Optional.of(Story.of(entries.get(selected)))
            : entries.stream().filter(StreamPane::isRefusal).findFirst().map(Story::of);
    return shown
        .map(story -> detail(story, width))
        .orElse(List.of(Line.of(Tone.FAINT, "Nothing was refused.")));
  }

  private List<Line> detail(Story story, int width) {
    List<Line> lines = new ArrayList<>();
    String facts =
        Stream.of(HistoryLines.when(story.time(), zone), story.agent(), story.moment())
            .filter(fact -> !fact.isEmpty())
            .collect(Collectors.joining(" · "));
    Line subject = Line.path(Tone.STRONG, story.subject(), width);
    Line both = subject.then(Tone.FAINT, "  " + facts);
    lines.addAll(
        both.width() <= width ? List.of(both) : List.of(subject, Line.of(Tone.FAINT, facts)));
    story.notable().forEach(remark -> lines.addAll(Pane.inFull(remark, width)));
    List<String> passed =
        story.remarks().stream()
            .filter(remark -> remark.status().equals(LogEntry.PASS))
            .map(Story.Remark::source)
            .toList();
    if (!passed.isEmpty()) {
      lines.add(Story.mark(LogEntry.PASS).then(Tone.FAINT, " " + String.join(", ", passed)));
    }
    return lines;
  }

  private static boolean isRefusal(LogEntry entry) {
    return entry instanceof LogEntry.GuardRefusal
        || (entry instanceof LogEntry.Checked line && line.status().equals(LogEntry.BLOCK));
  }

  private LocalDate day(int index) {
    return LocalDate.ofInstant(entries.get(index).time(), zone);
  }

  private List<Line> rowsOf(int index, int width) {
    Story story = Story.of(entries.get(index));
    Line clock = Line.of(Tone.FAINT, CLOCK.format(story.time().atZone(zone)) + " ");
    Line start = clock.then(Story.mark(story.status())).then(" ");
    Line end =
        (width < WIDTH_FOR_AGENT ? Line.EMPTY : Line.of(Tone.FAINT, story.agent()).right(12))
            .then(Line.of(story.elapsed()).right(9))
            .then("  ")
            .then(Line.of(Tone.FAINT, story.moment()).left(11));
    int room = width - start.width() - end.width();
    Line row = start.then(Line.path(Tone.PLAIN, story.subject(), room).left(room)).then(end);
    List<Line> rows = new ArrayList<>();
    if (index > 0 && !day(index).equals(day(index - 1))) {
      rows.add(Line.of(Tone.STRONG, day(index).toString()));
    }
    rows.add(index == selected ? row.in(Tone.SELECTED) : row);
    for (Story.Remark remark : story.notable()) {
      rows.add(
          Line.EMPTY
              .left(start.width())
              .then(Tone.FAINT, "└ ")
              .then(Tone.of(remark.status()), remark.source())
              .then(Tone.FAINT, "  " + HistoryLines.gist(remark.text())));
    }
    return rows;
  }
}
