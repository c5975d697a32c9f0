package dev.ironlint.guard.suppression;

import dev.ironlint.guard.suppression.Suppression.Reach;
import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the ranges that have come to cover old code, as when an `enable` moves down. */
final class Stretching {
  /** Shorter lines, such as a closing brace, are too common to follow. */
  private static final int SHORTEST_LINE = 6;

  private Stretching() {}

  static List<Suppression> find(Bytes old, Inventory was, Bytes content, Inventory now) {
    var stretched = new ArrayList<Suppression>();
    for (SuppressedTool tool :
        now.suppressions().stream().map(Suppression::tool).distinct().toList()) {
      List<Suppression> earlier = ranges(was, tool);
      List<Suppression> ranges = ranges(now, tool);
      boolean narrowed = fileWide(was, tool) > fileWide(now, tool);
      if (!earlier.isEmpty() && !ranges.isEmpty() && !narrowed) {
        int[] taken = takenIn(lines(old), earlier, lines(content), ranges);
        ranges.stream()
            .filter(range -> taken[range.lastLine() - 1] > taken[range.line()])
            .forEach(stretched::add);
      }
    }
    return stretched;
  }

  /** For each line number: how many lines up to it went from outside the ranges to inside. */
  private static int[] takenIn(
      List<String> old, List<Suppression> earlier, List<String> lines, List<Suppression> ranges) {
    var inside = new HashMap<String, Integer>();
    var outside = new HashMap<String, Integer>();
    count(old, earlier, -1, inside, outside);
    count(lines, ranges, 1, inside, outside);
    int[] taken = new int[lines.size() + 1];
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      boolean moved = inside.getOrDefault(line, 0) > 0 && outside.getOrDefault(line, 0) < 0;
      taken[i + 1] = taken[i] + (moved && line.length() >= SHORTEST_LINE ? 1 : 0);
    }
    return taken;
  }

  private static void count(
      List<String> lines,
      List<Suppression> ranges,
      int sign,
      Map<String, Integer> inside,
      Map<String, Integer> outside) {
    int next = 0;
    int coveredTo = 0;
    for (int number = 1; number <= lines.size(); number++) {
      while (next < ranges.size() && ranges.get(next).line() <= number) {
        coveredTo = Math.max(coveredTo, ranges.get(next++).lastLine());
      }
      (number <= coveredTo ? inside : outside).merge(lines.get(number - 1), sign, Integer::sum);
    }
  }

  private static List<String> lines(Bytes content) {
    return Stream.of(content.sourceText().split("\n", -1)).map(String::strip).toList();
  }

  private static List<Suppression> ranges(Inventory inventory, SuppressedTool tool) {
    return inventory.suppressions().stream()
        .filter(each -> each.tool() == tool && each.lastLine() > each.line())
        .toList();
  }

  private static long fileWide(Inventory inventory, SuppressedTool tool) {
    return inventory.suppressions().stream()
        .filter(each -> each.tool() == tool && each.reach() == Reach.FILE)
        .count();
  }
}
