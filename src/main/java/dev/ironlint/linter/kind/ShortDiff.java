package dev.ironlint.linter.kind;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The start of what a formatter would change.
 *
 * @param line the first line that differs, from 1
 */
record ShortDiff(int line, String text) {
  private static final int MAX_LINES = 24;
  private static final int MAX_LINE_CHARS = 200;

  /** The lines compared, since a diff's cost grows with their square. */
  private static final int WINDOW = 1000;

  static ShortDiff between(String actual, String wanted) {
    if (actual.replace("\r\n", "\n").equals(wanted.replace("\r\n", "\n"))) {
      return new ShortDiff(1, "lines must end in " + (wanted.contains("\r\n") ? "CRLF" : "LF"));
    }
    String[] before = actual.split("\r?\n", -1);
    String[] after = wanted.split("\r?\n", -1);
    int first = Arrays.mismatch(before, after);
    if (wanted.equals(actual + "\n")) {
      return new ShortDiff(first, "the file must end in a line break");
    }
    boolean whole = Math.max(before.length, after.length) <= first + WINDOW;
    List<String> lines = new ArrayList<>();
    for (AbstractDelta<String> delta :
        DiffUtils.diff(window(before, first), window(after, first)).getDeltas()) {
      // Near the end of a window, the two differ only because they were cut.
      if (whole || delta.getSource().getPosition() < WINDOW / 2) {
        lines.add("@@ line " + (first + delta.getSource().getPosition() + 1));
        lines.addAll(marked("-", delta.getSource().getLines()));
        lines.addAll(marked("+", delta.getTarget().getLines()));
      }
    }
    return new ShortDiff(first + 1, String.join("\n", head(lines, MAX_LINES)));
  }

  private static List<String> window(String[] lines, int from) {
    return Arrays.asList(lines).subList(from, Math.min(lines.length, from + WINDOW));
  }

  private static List<String> marked(String sign, List<String> lines) {
    return head(
        lines.stream()
            .map(it -> it.length() > MAX_LINE_CHARS ? it.substring(0, MAX_LINE_CHARS) + "..." : it)
            .map(it -> sign + it)
            .toList(),
        MAX_LINES / 2 - 2);
  }

  private static List<String> head(List<String> lines, int most) {
    return lines.size() <= most
        ? lines
        : Stream.concat(lines.stream().limit(most), Stream.of("...")).toList();
  }
}
