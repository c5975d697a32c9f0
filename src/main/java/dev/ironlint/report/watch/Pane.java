package dev.ironlint.report.watch;

import dev.ironlint.report.layout.Line;
import dev.ironlint.report.layout.Tone;
import java.util.ArrayList;
import java.util.List;

/** One of the two views: a list, and the detail of what is selected in it. */
sealed interface Pane permits StreamPane, ExplorerPane {
  /** From the top of the space, with the selection in sight. What does not fit is cut off later. */
  List<Line> rows(int width, int height);

  Line detailTitle();

  List<Line> detail(int width);

  static List<Line> inFull(Story.Remark remark, int width) {
    List<Line> lines = new ArrayList<>();
    Line source = Line.of(Tone.of(remark.status()), " " + remark.source());
    lines.add(Story.mark(remark.status()).then(source));
    if (!remark.text().isBlank()) {
      for (Line line : Line.wrap(Tone.PLAIN, remark.text(), width - 2)) {
        lines.add(Line.of("  ").then(line));
      }
    }
    return lines;
  }
}
