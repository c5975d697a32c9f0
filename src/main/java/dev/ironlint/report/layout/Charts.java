package dev.ironlint.report.layout;

import java.util.Arrays;

/** Pictures of numbers that fit within a line. */
public final class Charts {
  private static final String HEIGHTS = "▁▂▃▄▅▆▇█";

  private Charts() {}

  /** A share, of which any at all shows. */
  public static Line bar(Tone tone, long part, long whole, int width) {
    int filled = part <= 0 || whole <= 0 ? 0 : Math.clamp(part * width / whole, 1, width);
    return Line.of(tone, "━".repeat(filled)).then(Tone.FAINT, "─".repeat(width - filled));
  }

  /** One cell for each count, scaled to the largest. */
  public static Line sparkline(Tone tone, long[] counts) {
    long most = Arrays.stream(counts).max().orElse(0);
    Line line = Line.EMPTY;
    for (long count : counts) {
      if (count == 0) {
        line = line.then(Tone.FAINT, "·");
      } else {
        int height = (int) Math.ceilDiv(count * HEIGHTS.length(), most);
        line = line.then(tone, HEIGHTS.substring(height - 1, height));
      }
    }
    return line;
  }

  /** A title in a horizontal rule. */
  public static Line rule(Line title, int width) {
    Line start = Line.of(Tone.FAINT, "── ").then(title).then(" ").cut(width);
    return start.then(Tone.FAINT, "─".repeat(Math.max(0, width - start.width())));
  }
}
