package dev.ironlint.edit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * One change within a patch's update of a file.
 *
 * @param anchor a line to find first, or ""
 * @param lines each begins with a space, a minus or a plus
 * @param atEnd whether it fits only the file's last lines
 */
record Hunk(String anchor, List<String> lines, boolean atEnd) {
  /**
   * A hunk in its place.
   *
   * @param start the index of the first line that it covers
   * @param covered how many lines of the file
   * @param replacement the lines that take their place, as the patch spells them
   */
  record Placed(Hunk hunk, int start, int covered, List<String> replacement) {}

  /**
   * Finds each hunk after the one before, and returns them in the patch's order.
   *
   * @param passes the file's lines in each way of comparing them, strictest first
   */
  static List<Placed> place(List<Hunk> hunks, List<LineIndex> passes) throws NoResult {
    List<Placed> placed = new ArrayList<>();
    int cursor = 0;
    for (Hunk hunk : hunks) {
      if (!hunk.anchor.isEmpty()) {
        cursor = found(find(passes, List.of(hunk.anchor), cursor, false)) + 1;
      }
      List<String> old = hunk.without('+');
      List<String> fresh = hunk.without('-');
      if (old.isEmpty()) {
        placed.add(new Placed(hunk, passes.getFirst().size(), 0, fresh));
        continue;
      }
      int start = find(passes, old, cursor, hunk.atEnd);
      if (start < 0 && old.getLast().isEmpty()) {
        old = Texts.withoutEmptyLast(old);
        fresh = Texts.withoutEmptyLast(fresh);
        start = old.isEmpty() ? cursor : find(passes, old, cursor, hunk.atEnd);
      }
      placed.add(new Placed(hunk, found(start), old.size(), fresh));
      cursor = start + old.size();
    }

    return placed;
  }

  /** The lines once every hunk's lines, context included, stand in their place. */
  static List<String> applied(List<Placed> places, List<String> lines) {
    List<String> result = new ArrayList<>();
    int kept = 0;
    for (Placed placed : places.stream().sorted(Comparator.comparingInt(Placed::start)).toList()) {
      result.addAll(lines.subList(kept, placed.start()));
      result.addAll(placed.replacement());
      kept = placed.start() + placed.covered();
    }
    result.addAll(lines.subList(kept, lines.size()));
    return result;
  }

  private static int find(List<LineIndex> passes, List<String> wanted, int cursor, boolean atEnd)
      throws NoResult {
    for (LineIndex pass : passes) {
      int start = pass.find(wanted, atEnd ? Math.max(cursor, pass.size() - wanted.size()) : cursor);
      if (start >= 0) {
        return start;
      }
    }
    return -1;
  }

  private static int found(int index) throws NoResult {
    if (index < 0) {
      throw NoResult.rejected("the patch expects lines that are not in the file");
    }
    return index;
  }

  /** The old lines without "+", and the new ones without "-". */
  List<String> without(char marker) {
    return lines.stream()
        .filter(line -> line.charAt(0) != marker)
        .map(line -> line.substring(1))
        .toList();
  }
}
