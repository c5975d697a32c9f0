package dev.ironlint.edit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Copilot CLI's edit of whole lines that differ from the file's in indentation, trailing space or
 * typographic punctuation. Its looser matches, of a part of a line for one, are left unknown.
 */
final class CopilotNearLines {
  private CopilotNearLines() {}

  /** All texts have line feeds alone. */
  static String replace(String text, String old, String fresh) throws NoResult {
    List<String> lines = Texts.lines(text);
    List<String> asked = Texts.lines(old);
    List<String> wanted = Texts.withoutEmptyLast(asked);
    int start = placeOf(wanted, lines);
    if (start + asked.size() > lines.size() || isAmbiguous(text, old)) {
      throw CopilotEdits.inexact();
    }
    List<String> found = lines.subList(start, start + wanted.size());
    Map<String, String> shifts = shifts(wanted, found);
    List<String> given = Texts.lines(fresh);
    List<String> written = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      // A line is left as the file has it only if it keeps its position, and the text is no
      // shorter.
      boolean kept =
          given.size() >= wanted.size() && i < wanted.size() && given.get(i).equals(wanted.get(i));
      written.add(kept ? found.get(i) : shifted(given.get(i), shifts));
    }
    int from = lines.subList(0, start).stream().mapToInt(line -> line.length() + 1).sum();
    int to = from + String.join("\n", found).length() + asked.size() - wanted.size();
    return CopilotEdits.spliced(text, from, to, String.join("\n", written));
  }

  /** What is left of a text under the loosest comparison that Copilot was seen to make. */
  static String essence(String text) {
    return Texts.withoutSpace(Punctuation.plain(text)).toLowerCase(Locale.ROOT);
  }

  private static int placeOf(List<String> wanted, List<String> lines) throws NoResult {
    var index = new LineIndex(lines, line -> Texts.trim(Punctuation.plain(line)), new Effort());
    int start = index.find(wanted, 0);
    if (start < 0 || index.get(start).isEmpty() || index.get(start + wanted.size() - 1).isEmpty()) {
      throw CopilotEdits.inexact();
    }
    return start;
  }

  private static boolean isAmbiguous(String text, String old) {
    String all = essence(text);
    String part = essence(old);
    return Search.indexOf(all, part, Search.indexOf(all, part, 0) + 1) >= 0;
  }

  /** The file's indentation for each of the old text's that differs from it. */
  private static Map<String, String> shifts(List<String> wanted, List<String> found)
      throws NoResult {
    Map<String, String> shifts = new HashMap<>();
    for (int i = 0; i < wanted.size(); i++) {
      String from = Texts.indentation(wanted.get(i));
      String to = Texts.indentation(found.get(i));
      if (!from.equals(to)
          && (Texts.trim(wanted.get(i)).isEmpty()
              || !to.equals(shifts.computeIfAbsent(from, _ -> to)))) {
        throw NoResult.unknown("the text to replace is indented in another shape than the file");
      }
    }
    return shifts;
  }

  private static String shifted(String line, Map<String, String> shifts) {
    return shifts.entrySet().stream()
        .filter(shift -> !Texts.trim(line).isEmpty() && line.startsWith(shift.getKey()))
        .max(Comparator.comparingInt(shift -> shift.getKey().length()))
        .map(shift -> shift.getValue() + line.substring(shift.getKey().length()))
        .orElse(line);
  }
}
