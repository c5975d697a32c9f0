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
    List<String> old = window(before, first);
    List<String> formatted = window(after, first);
    List<AbstractDelta<String>> deltas = DiffUtils.diff(old, formatted).getDeltas();
    for (int from = 0, to = 0; from < deltas.size(); from = ++to) {
      while (to + 1 < deltas.size() && areOneChange(deltas.get(to), deltas.get(to + 1), old)) {
        to++;
      }
      int start = deltas.get(from).getSource().getPosition();
      // Near the end of a window, the two differ only because they were cut.
      if (whole || start < WINDOW / 2) {
        lines.add("@@ line " + (first + start + 1));
        lines.addAll(marked("-", old.subList(start, deltas.get(to).getSource().last() + 1)));
        lines.addAll(
            marked(
                "+",
                formatted.subList(
                    deltas.get(from).getTarget().getPosition(),
                    deltas.get(to).getTarget().last() + 1)));
      }
    }
    return new ShortDiff(first + 1, String.join("\n", head(lines, MAX_LINES)));
  }

  /** A bracket or a blank line that both sides share by chance would part new lines from old. */
  private static boolean areOneChange(
      AbstractDelta<String> one, AbstractDelta<String> next, List<String> old) {
    return old.subList(one.getSource().last() + 1, next.getSource().getPosition()).stream()
        .allMatch(line -> line.chars().noneMatch(Character::isLetterOrDigit));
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
