package dev.ironlint.report.layout;

import dev.ironlint.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jline.utils.WCWidth;

/** One line for a terminal, measured in cells. No text that goes in can drive the terminal. */
public final class Line {
  public static final Line EMPTY = new Line(List.of());

  private record Span(Tone tone, String text) {}

  private final List<Span> spans;

  private Line(List<Span> spans) {
    this.spans = spans;
  }

  public static Line of(String text) {
    return of(Tone.PLAIN, text);
  }

  public static Line of(Tone tone, String text) {
    return text.isEmpty() ? EMPTY : new Line(List.of(new Span(tone, Printable.line(text))));
  }

  /** A program's output or a sentence, broken at spaces where it can be. */
  public static List<Line> wrap(Tone tone, String text, int width) {
    List<Line> lines = new ArrayList<>();
    for (String rest : Printable.block(text).replace("\t", "  ").split("\n")) {
      for (int end = fitting(rest, width); end < rest.length(); end = fitting(rest, width)) {
        int space = rest.lastIndexOf(' ', end);
        int cut = space > 0 ? space : Math.max(end, rest.offsetByCodePoints(0, 1));
        lines.add(of(tone, rest.substring(0, cut)));
        rest = rest.substring(cut).stripLeading();
      }
      lines.add(of(tone, rest));
    }
    return lines;
  }

  /** A path that loses its start if it is too long, since its end says more. */
  public static Line path(Tone tone, String path, int width) {
    String name = Printable.line(path);
    if (cells(name) <= width) {
      return of(tone, name);
    }
    int kept = fitting(new StringBuilder(name).reverse().toString(), width - 1);
    return of(tone, "…" + name.substring(name.length() - kept));
  }

  public Line then(Line more) {
    return new Line(Stream.concat(spans.stream(), more.spans.stream()).toList());
  }

  public Line then(Tone tone, String text) {
    return then(of(tone, text));
  }

  public Line then(String text) {
    return then(of(text));
  }

  public int width() {
    int width = 0;
    for (Span span : spans) {
      width += cells(span.text());
    }
    return width;
  }

  /** At most so wide, with an ellipsis where text was lost. */
  public Line cut(int width) {
    if (width() <= width) {
      return this;
    }
    Line kept = EMPTY;
    for (Span span : spans) {
      int end = fitting(span.text(), width - 1 - kept.width());
      kept = kept.then(span.tone(), span.text().substring(0, end));
      if (end < span.text().length()) {
        return width > 0 ? kept.then(span.tone(), "…") : EMPTY;
      }
    }
    return kept;
  }

  /** Exactly so wide, with the text at the left. */
  public Line left(int width) {
    Line cut = cut(width);
    return cut.then(" ".repeat(Math.max(0, width - cut.width())));
  }

  /** Exactly so wide, with the text at the right. */
  public Line right(int width) {
    Line cut = cut(width);
    return of(" ".repeat(Math.max(0, width - cut.width()))).then(cut);
  }

  public Line in(Tone tone) {
    return of(tone, paint(Palette.NONE));
  }

  public String paint(Palette palette) {
    StringBuilder text = new StringBuilder();
    spans.forEach(span -> text.append(palette.paint(span.tone(), span.text())));
    return text.toString();
  }

  private static int cells(String text) {
    return text.codePoints().map(Line::cells).sum();
  }

  private static int cells(int codePoint) {
    return Math.max(0, WCWidth.wcwidth(codePoint));
  }

  /** The length of the longest start of a text that fits in so many cells. */
  private static int fitting(String text, int width) {
    int end = 0;
    for (int used = 0; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
      used += cells(text.codePointAt(end));
      if (used > width) {
        break;
      }
    }
    return end;
  }
}
