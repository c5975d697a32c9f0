package dev.ironlint.edit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A file as Codex updates it: every line keeps its own end, be that CRLF, LF or a lone CR. */
final class CodexLines {
  /** A line to add before the one at an index, or null to remove the one there. */
  private record Change(int at, @Nullable String added) {}

  private final String text;

  /** Where each line starts, and then the text's length. */
  private final int[] starts;

  private final String lineEnd;

  private CodexLines(String content) {
    IntStream.Builder found = IntStream.builder().add(0);
    int lf = content.indexOf('\n');
    int cr = content.indexOf('\r');
    boolean crFirst = cr >= 0 && (lf < 0 || cr < lf);
    lineEnd = !crFirst ? "\n" : lf == cr + 1 ? "\r\n" : "\r";
    boolean ended = content.isEmpty() || content.endsWith("\n") || content.endsWith("\r");
    text = ended ? content : content + lineEnd;
    while (lf >= 0 || cr >= 0) {
      int start = 1 + (cr >= 0 && (lf < 0 || cr < lf - 1) ? cr : lf);
      found.add(start);
      lf = lf >= 0 && lf < start ? content.indexOf('\n', start) : lf;
      cr = cr >= 0 && cr < start ? content.indexOf('\r', start) : cr;
    }
    starts = (ended ? found : found.add(text.length())).build().toArray();
  }

  static String update(String content, List<Hunk> hunks, Effort effort) throws NoResult {
    return new CodexLines(content).update(hunks, effort);
  }

  private String update(List<Hunk> hunks, Effort effort) throws NoResult {
    List<String> lines = IntStream.range(0, starts.length - 1).mapToObj(this::line).toList();
    List<LineIndex> passes =
        List.of(
            new LineIndex(lines, line -> line, effort),
            new LineIndex(lines, CodexLines::trimEnd, effort),
            new LineIndex(lines, CodexLines::trim, effort),
            new LineIndex(lines, line -> Punctuation.plain(trim(line)), effort));
    List<Change> changes = new ArrayList<>();
    Hunk.place(hunks, passes).forEach(placed -> addChanges(placed, changes));
    // Of two additions at one place, the patch's first comes first, wherever their hunks start.
    changes.sort(Comparator.comparingInt(Change::at));
    StringBuilder result = new StringBuilder(text.length() + 1024);
    int kept = 0;
    for (Change change : changes) {
      result.append(text, starts[kept], starts[Math.max(kept, change.at())]);
      kept = Math.max(kept, change.at() + (change.added() == null ? 1 : 0));
      if (change.added() != null) {
        result.append(change.added()).append(lineEnd);
      }
    }
    return result.append(text, starts[kept], text.length()).toString();
  }

  /** Context lines keep the file's bytes, however loosely they matched. */
  private static void addChanges(Hunk.Placed placed, List<Change> changes) {
    int old = 0;
    int fresh = 0;
    int runStart = placed.start();
    for (String line : placed.hunk().lines()) {
      char marker = line.charAt(0);
      boolean inFile = marker != '+' && old < placed.covered();
      boolean inResult = marker != '-' && fresh < placed.replacement().size();
      if (inFile && inResult) {
        runStart = placed.start() + old + 1;
      } else if (inFile) {
        changes.add(new Change(placed.start() + old, null));
      } else if (inResult) {
        changes.add(new Change(runStart, placed.replacement().get(fresh)));
      }
      old += inFile ? 1 : 0;
      fresh += inResult ? 1 : 0;
    }
  }

  private String line(int index) {
    int end = starts[index + 1];
    return text.substring(starts[index], end - (text.startsWith("\r\n", end - 2) ? 2 : 1));
  }

  static String trim(String text) {
    int start = 0;
    while (start < text.length() && isSpace(text.charAt(start))) {
      start++;
    }
    return trimEnd(text.substring(start));
  }

  static String trimEnd(String text) {
    return Texts.trimEnd(text, CodexLines::isSpace);
  }

  /** Rust's white space, which differs from JavaScript's in two characters. */
  private static boolean isSpace(int c) {
    return c == 0x85 || (c != 0xFEFF && Texts.isSpace(c));
  }
}
