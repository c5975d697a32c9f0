package dev.ironlint.report.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Rows in aligned columns, the first of which gives way when there is too little room. */
public final class Table {
  private static final String GAP = "  ";
  private static final int NARROWEST_FIRST = 8;

  private record Column(boolean alignRight, List<Line> cells) {
    int width() {
      return cells.stream().mapToInt(Line::width).max().orElse(0);
    }
  }

  private final List<Column> columns = new ArrayList<>();

  public Table left(String heading, Stream<Line> cells) {
    return add(false, heading, cells);
  }

  public Table right(String heading, Stream<Line> cells) {
    return add(true, heading, cells);
  }

  /** The room that one more column would have. */
  public int spare(int width) {
    return width - columns.stream().mapToInt(column -> column.width() + GAP.length()).sum();
  }

  /** The headings, and then each row. */
  public List<Line> lines(int width) {
    Column first = columns.getFirst();
    int lacking = Math.max(0, -spare(width) - GAP.length());
    int firstWidth = Math.min(first.width(), Math.max(NARROWEST_FIRST, first.width() - lacking));
    List<Line> lines = new ArrayList<>();
    first.cells().forEach(cell -> lines.add(cell.left(firstWidth)));
    for (Column column : columns.subList(1, columns.size())) {
      int cells = column.width();
      for (int row = 0; row < lines.size(); row++) {
        Line cell = column.cells().get(row);
        Line aligned = column.alignRight() ? cell.right(cells) : cell.left(cells);
        lines.set(row, lines.get(row).then(GAP).then(aligned));
      }
    }
    return lines.stream().map(line -> line.cut(width)).toList();
  }

  private Table add(boolean alignRight, String heading, Stream<Line> cells) {
    Stream<Line> all = Stream.concat(Stream.of(Line.of(Tone.FAINT, heading)), cells);
    columns.add(new Column(alignRight, all.toList()));
    return this;
  }
}
