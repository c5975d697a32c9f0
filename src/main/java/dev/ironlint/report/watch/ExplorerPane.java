package dev.ironlint.report.watch;

import dev.ironlint.policy.Event;
import dev.ironlint.report.history.CheckHistory;
import dev.ironlint.report.history.HistoryLines;
import dev.ironlint.report.layout.Line;
import dev.ironlint.report.layout.Table;
import dev.ironlint.report.layout.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each check's figures, the most blocking first. */
record ExplorerPane(WatchData snapshot, List<CheckHistory> checks, int selected) implements Pane {
  @Override
  public List<Line> rows(int width, int height) {
    if (checks.isEmpty()) {
      return List.of(Line.of(Tone.FAINT, "No checks yet."));
    }
    Table table =
        new Table()
            .left("check", checks.stream().map(check -> Line.of(check.id())))
            .left("events", checks.stream().map(check -> Line.of(Tone.FAINT, events(check))));
    HistoryLines.withCounts(table, checks);
    List<Line> all =
        HistoryLines.withActivity(table, snapshot.history(), checks, width).lines(width);
    List<Line> rows = new ArrayList<>(List.of(all.getFirst()));
    for (int row = Math.max(0, selected + 2 - height); row < checks.size(); row++) {
      Line line = all.get(row + 1);
      rows.add(row == selected ? line.left(width).in(Tone.SELECTED) : line);
    }
    return rows;
  }

  @Override
  public Line detailTitle() {
    return Line.of(Tone.STRONG, selected < checks.size() ? checks.get(selected).id() : "Selected");
  }

  @Override
  public List<Line> detail(int width) {
    if (selected >= checks.size()) {
      return List.of();
    }
    CheckHistory check = checks.get(selected);
    if (check.tally().runs() == 0) {
      return List.of(Line.of(Tone.FAINT, "It has not run yet."));
    }
    Line figures = Line.of(Tone.FAINT, "p95 ").then(HistoryLines.time(check, 95));
    if (check.retries() > 0) {
      figures =
          figures
              .then(Tone.FAINT, " · next try passed ")
              .then(check.retriesPassed() + " of " + check.retries());
    }
    List<Line> lines = new ArrayList<>(List.of(figures));
    Stream.concat(check.lastBlock().stream(), check.lastError().stream())
        .forEach(run -> lines.addAll(Pane.inFull(Story.remark(run), width)));
    return lines;
  }

  /** As the policy has them, or else as the log does. */
  private String events(CheckHistory check) {
    List<String> events =
        snapshot
            .policy()
            .flatMap(check::declaredIn)
            .map(declared -> declared.events().stream().sorted().map(Event::id).toList())
            .orElse(check.events());
    return events.stream().map(Story::moment).collect(Collectors.joining(","));
  }
}
