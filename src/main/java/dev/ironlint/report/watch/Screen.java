package dev.ironlint.report.watch;

import dev.ironlint.gate.Activity;
import dev.ironlint.gate.state.Debt;
import dev.ironlint.log.LogEntry;
import dev.ironlint.os.RealPaths;
import dev.ironlint.report.history.CheckHistory;
import dev.ironlint.report.history.HistoryLines;
import dev.ironlint.report.layout.Charts;
import dev.ironlint.report.layout.Line;
import dev.ironlint.report.layout.Tone;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out the whole screen. A pure function of what it is given. */
record Screen(WatchData snapshot, View view, ZoneId zone) {
  private static final int WIDTH_FOR_TWO_COLUMNS = 120;
  private static final int HEIGHT_FOR_DETAIL = 12;
  private static final int BANNER_LINES = 3;

  /** Exactly so many lines, each of exactly that width. */
  List<Line> lines(int width, int height) {
    int inner = Math.max(1, width - 2);
    List<Line> lines = new ArrayList<>();
    lines.add(heading(inner));
    lines.add(totals(inner));
    for (String trouble : snapshot.trouble()) {
      lines.addAll(
          Line.wrap(Tone.WARN, "⚠ " + trouble, inner).stream().limit(BANNER_LINES).toList());
    }
    int body = Math.max(0, height - lines.size() - 1);
    lines.addAll(width >= WIDTH_FOR_TWO_COLUMNS ? sideBySide(inner, body) : stacked(inner, body));
    lines.add(keys());
    return fit(lines, height).stream().map(line -> Line.of(" ").then(line).left(width)).toList();
  }

  private Line heading(int width) {
    Line tabs = tab(View.Tab.STREAM, "Stream").then(" ").then(tab(View.Tab.EXPLORER, "Explorer"));
    Line title = Line.of(Tone.STRONG, "ironlint").then(" " + RealPaths.name(snapshot.root()));
    return title.left(width - tabs.width()).then(tabs);
  }

  private Line tab(View.Tab tab, String title) {
    return Line.of(view.tab() == tab ? Tone.SELECTED : Tone.FAINT, " " + title + " ");
  }

  private Line totals(int width) {
    Line totals = HistoryLines.totals(snapshot.history());
    return (snapshot.owed().isEmpty()
            ? totals
            : totals.then(Tone.FAINT, " · ").then(Tone.NOTE, snapshot.owed().size() + " owed"))
        .cut(width);
  }

  private Line keys() {
    boolean stream = view.tab() == View.Tab.STREAM;
    Line keys = key("tab", stream ? "explorer" : "stream").then(key("↑↓", "select"));
    if (!stream) {
      keys = keys.then(key("enter", "show its runs"));
    } else if (view.filter() != null || view.entry() != null) {
      keys = keys.then(key("enter", view.filter() != null ? "show all" : "follow"));
    }
    return keys.then(key("q", "quit"));
  }

  private static Line key(String key, String meaning) {
    return Line.of(Tone.STRONG, key).then(Tone.FAINT, " " + meaning + "   ");
  }

  private Pane pane() {
    if (view.tab() == View.Tab.STREAM) {
      List<LogEntry> entries = snapshot.entriesOf(view.filter());
      return new StreamPane(entries, view.entryRow(entries), zone);
    }
    List<CheckHistory> checks = snapshot.checks();
    return new ExplorerPane(snapshot, checks, view.checkRow(checks));
  }

  private List<Line> stacked(int width, int height) {
    Pane pane = pane();
    if (height < HEIGHT_FOR_DETAIL) {
      return list(pane, width, height);
    }
    int owedHeight =
        snapshot.owed().isEmpty() ? 0 : 1 + Math.min(snapshot.owed().size(), height / 8);
    int detailHeight = height / 3;
    List<Line> lines = new ArrayList<>(list(pane, width, height - detailHeight - owedHeight));
    lines.addAll(detail(pane, width, detailHeight));
    lines.addAll(owed(width, owedHeight));
    return lines;
  }

  private List<Line> sideBySide(int width, int height) {
    Pane pane = pane();
    int sideWidth = width * 3 / 8;
    int listWidth = width - sideWidth - 3;
    int owedHeight = Math.min(height / 2, Math.max(height / 3, 1 + snapshot.owed().size()));
    List<Line> side = new ArrayList<>(detail(pane, sideWidth, height - owedHeight));
    side.addAll(owed(sideWidth, owedHeight));
    List<Line> list = list(pane, listWidth, height);
    return IntStream.range(0, height)
        .mapToObj(row -> list.get(row).left(listWidth).then("   ").then(side.get(row)))
        .toList();
  }

  private List<Line> list(Pane pane, int width, int height) {
    Line title = Line.of(Tone.STRONG, pane instanceof StreamPane ? "Verdicts" : "Checks");
    if (pane instanceof StreamPane && view.filter() != null) {
      title = title.then(" of ").then(Tone.NOTE, view.filter());
    }
    return box(title, pane.rows(width, height - 1), width, height);
  }

  private static List<Line> detail(Pane pane, int width, int height) {
    return box(pane.detailTitle(), shortened(pane.detail(width), height - 1), width, height);
  }

  private List<Line> owed(int width, int height) {
    List<Line> rows = snapshot.owed().stream().limit(height).map(Screen::debt).toList();
    Line title = Line.of(Tone.STRONG, "Owed before the agent may stop");
    return rows.isEmpty()
        ? box(title, List.of(Line.of(Tone.FAINT, "Nothing.")), width, height)
        : box(title.then(" (" + snapshot.owed().size() + ")"), rows, width, height);
  }

  private static Line debt(Activity.Owed owed) {
    Debt debt = owed.debt();
    String status =
        switch (debt.kind()) {
          case DEFERRED -> LogEntry.DEFERRED;
          case LANDED -> LogEntry.BLOCK;
          case UNCHECKED -> LogEntry.ERROR;
        };
    String gist = HistoryLines.gist(debt.excerpt());
    Line place =
        gist.startsWith(debt.file() + ":")
            ? Line.of(gist)
            : Line.of(debt.file()).then(Tone.FAINT, "  " + gist);
    return Story.mark(status).then(Tone.of(status), " " + debt.check() + "  ").then(place);
  }

  private static List<Line> shortened(List<Line> lines, int height) {
    if (lines.size() <= height || height < 1) {
      return lines;
    }
    List<Line> kept = new ArrayList<>(lines.subList(0, height - 1));
    kept.add(lines.get(height - 1).then(Tone.FAINT, " …"));
    return kept;
  }

  private static List<Line> box(Line title, List<Line> body, int width, int height) {
    List<Line> lines = new ArrayList<>(List.of(Charts.rule(title, width)));
    body.stream().limit(height).forEach(line -> lines.add(line.cut(width)));
    return fit(lines, height);
  }

  private static List<Line> fit(List<Line> lines, int height) {
    return Stream.concat(lines.stream(), Stream.generate(() -> Line.EMPTY)).limit(height).toList();
  }
}
