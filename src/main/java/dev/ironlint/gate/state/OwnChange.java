package dev.ironlint.gate.state;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.ironlint.text.Bytes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lines that one author added to a file and took from it. Others go on changing the file, so
 * the change can be found, and taken back, in any later version. Null stands for an absent file.
 */
public final class OwnChange {
  /**
   * The library's diff is quadratic at worst. Past this, a stretch is compared as a bag of lines.
   */
  private static final int MAX_DIFFED_LINES = 6000;

  /**
   * One stretch of the change.
   *
   * @param removed indexes into the earlier version
   */
  private record Hunk(List<Integer> removed, List<String> added) {}

  /** Lines that differ between two versions: each side's from one index up to another. */
  private record Stretch(int oldFrom, int oldTo, int newFrom, int newTo) {}

  /** One version's lines, with their ends and without. */
  private record Text(List<String> lines, List<String> keys) {
    static Text of(@Nullable Bytes content) {
      String text = content == null ? "" : content.latin1();
      List<String> lines = new ArrayList<>();
      List<String> keys = new ArrayList<>();
      for (int start = 0, end; start < text.length(); start = end + 1) {
        end = text.indexOf('\n', start);
        end = end < 0 ? text.length() : end;
        lines.add(text.substring(start, end) + "\n");
        keys.add(
            text.substring(start, end > start && text.charAt(end - 1) == '\r' ? end - 1 : end));
      }
      return new Text(lines, keys);
    }
  }

  private final @Nullable Bytes before;
  private final @Nullable Bytes after;
  private final Text old;
  private final List<Hunk> hunks;

  /** False once other people's lines have been left out. */
  private final boolean whole;

  private OwnChange(
      @Nullable Bytes before, @Nullable Bytes after, Text old, List<Hunk> hunks, boolean whole) {
    this.before = before;
    this.after = after;
    this.old = old;
    this.hunks = hunks;
    this.whole = whole;
  }

  public static OwnChange between(@Nullable Bytes before, @Nullable Bytes after) {
    Text old = Text.of(before);
    Text now = Text.of(after);
    List<Hunk> hunks = new ArrayList<>();
    for (Stretch stretch : stretches(old, now)) {
      hunks.add(
          new Hunk(
              surplus(
                  old,
                  stretch.oldFrom,
                  stretch.oldTo,
                  now.keys.subList(stretch.newFrom, stretch.newTo)),
              surplus(
                      now,
                      stretch.newFrom,
                      stretch.newTo,
                      old.keys.subList(stretch.oldFrom, stretch.oldTo))
                  .stream()
                  .map(now.keys::get)
                  .toList()));
    }
    return new OwnChange(before, after, old, hunks, true);
  }

  /** How many more of each line the second version has than the first; fewer count below zero. */
  public static Map<String, Integer> growth(@Nullable Bytes from, @Nullable Bytes to) {
    Map<String, Integer> growth = count(Text.of(to).keys);
    Text.of(from).keys.forEach(line -> growth.merge(line, -1, Integer::sum));
    growth.values().removeIf(count -> count == 0);
    return growth;
  }

  public List<String> added() {
    return hunks.stream().flatMap(hunk -> hunk.added.stream()).toList();
  }

  /** This change less what others did meanwhile, which is given as {@link #growth} gives it. */
  public OwnChange without(Map<String, Integer> others) {
    Map<String, Integer> left = new HashMap<>(others);
    List<Hunk> own = new ArrayList<>();
    for (Hunk hunk : hunks) {
      // Anyone may write a bracket, so it stays with the lines beside it.
      boolean bare = hunk.added.stream().noneMatch(OwnChange::isTelling);
      List<String> added =
          hunk.added.stream()
              .filter(line -> !((bare || isTelling(line)) && take(left, line, 1)))
              .toList();
      List<Integer> removed =
          hunk.removed.stream().filter(index -> !take(left, old.keys.get(index), -1)).toList();
      own.add(
          new Hunk(
              removed, bare || added.stream().anyMatch(OwnChange::isTelling) ? added : List.of()));
    }
    return own.equals(hunks) ? this : new OwnChange(before, after, old, own, false);
  }

  public boolean isEmpty() {
    return hunks.stream().allMatch(hunk -> hunk.added.isEmpty() && hunk.removed.isEmpty());
  }

  /** Whether a version still has every line that the change added, and none that it removed. */
  public boolean isIn(@Nullable Bytes content) {
    if (content == null || after == null) {
      return content == null && after == null;
    }
    Map<String, Integer> gained = growth(before, content);
    Map<String, Integer> own = count(added());
    hunks.forEach(
        hunk -> hunk.removed.forEach(index -> own.merge(old.keys.get(index), -1, Integer::sum)));
    return own.entrySet().stream()
        .filter(line -> isTelling(line.getKey()))
        .allMatch(
            line ->
                gained.getOrDefault(line.getKey(), 0) * Integer.signum(line.getValue())
                    >= Math.abs(line.getValue()));
  }

  /** A version as it would be without this change. */
  public @Nullable Bytes removeFrom(@Nullable Bytes content) {
    if (whole && Objects.equals(content, after)) {
      return before;
    }
    if (content == null || after == null || isEmpty()) {
      return content;
    }
    Text now = Text.of(content);
    List<Stretch> stretches = stretches(old, now);
    BitSet own = ownLinesIn(now, stretches);
    Set<String> surviving =
        own.stream()
            .mapToObj(now.keys::get)
            .filter(OwnChange::isTelling)
            .collect(Collectors.toSet());
    BitSet restored = new BitSet();
    for (Hunk hunk : hunks) {
      // Where someone has rewritten all of a replacement, their lines stand in for what it
      // replaced.
      if (hunk.added.stream().noneMatch(OwnChange::isTelling)
          || hunk.added.stream().anyMatch(surviving::contains)) {
        hunk.removed.forEach(restored::set);
      }
    }
    StringBuilder text = new StringBuilder();
    boolean changed = !own.isEmpty();
    int next = 0;
    for (Stretch stretch : stretches) {
      int firstOwn = own.nextSetBit(stretch.newFrom);
      int place = firstOwn >= 0 && firstOwn < stretch.newTo ? firstOwn : stretch.newFrom;
      append(now, next, place, own, text);
      next = place;
      for (int index :
          surplus(
              old,
              stretch.oldFrom,
              stretch.oldTo,
              now.keys.subList(stretch.newFrom, stretch.newTo))) {
        if (restored.get(index)) {
          text.append(old.lines.get(index));
          changed = true;
        }
      }
    }
    append(now, next, now.lines.size(), own, text);
    if (!changed) {
      return content;
    }
    return before == null && text.isEmpty() ? null : Bytes.ofLatin1(text.toString());
  }

  /** The added lines are sought among those that the earlier version lacks. */
  private BitSet ownLinesIn(Text now, List<Stretch> stretches) {
    Map<String, Integer> left = count(added());
    BitSet own = new BitSet();
    for (Stretch stretch : stretches) {
      List<Integer> fresh =
          surplus(
              now,
              stretch.newFrom,
              stretch.newTo,
              old.keys.subList(stretch.oldFrom, stretch.oldTo));
      boolean bare = fresh.stream().map(now.keys::get).noneMatch(OwnChange::isTelling);
      for (int index : fresh) {
        own.set(
            index, (bare || isTelling(now.keys.get(index))) && take(left, now.keys.get(index), 1));
      }
      // Brackets and blank lines go with the lines above them, or else with those below.
      for (int index : Stream.concat(fresh.stream(), fresh.reversed().stream()).toList()) {
        if (!own.get(index)
            && ((index > 0 && own.get(index - 1)) || own.get(index + 1))
            && take(left, now.keys.get(index), 1)) {
          own.set(index);
        }
      }
    }
    return own;
  }

  private static void append(Text from, int start, int end, BitSet leftOut, StringBuilder text) {
    for (int index = start; index < end; index++) {
      if (!leftOut.get(index)) {
        text.append(from.lines.get(index));
      }
    }
  }

  private static List<Stretch> stretches(Text old, Text now) {
    int start = 0;
    int oldEnd = old.keys.size();
    int newEnd = now.keys.size();
    while (start < Math.min(oldEnd, newEnd) && old.keys.get(start).equals(now.keys.get(start))) {
      start++;
    }
    while (start < Math.min(oldEnd, newEnd)
        && old.keys.get(oldEnd - 1).equals(now.keys.get(newEnd - 1))) {
      oldEnd--;
      newEnd--;
    }
    if (start == oldEnd || start == newEnd || oldEnd + newEnd - 2 * start > MAX_DIFFED_LINES) {
      return start == oldEnd && start == newEnd
          ? List.of()
          : List.of(new Stretch(start, oldEnd, start, newEnd));
    }
    List<Stretch> stretches = new ArrayList<>();
    for (AbstractDelta<String> delta :
        DiffUtils.diff(old.keys.subList(start, oldEnd), now.keys.subList(start, newEnd))
            .getDeltas()) {
      int oldFrom = start + delta.getSource().getPosition();
      int newFrom = start + delta.getTarget().getPosition();
      stretches.add(
          new Stretch(
              oldFrom,
              oldFrom + delta.getSource().size(),
              newFrom,
              newFrom + delta.getTarget().size()));
    }
    return stretches;
  }

  /** The indexes of the lines in a range that the other side's lines do not account for. */
  private static List<Integer> surplus(Text text, int from, int to, List<String> other) {
    Map<String, Integer> left = count(other);
    return IntStream.range(from, to)
        .filter(index -> !take(left, text.keys.get(index), 1))
        .boxed()
        .toList();
  }

  private static Map<String, Integer> count(List<String> lines) {
    Map<String, Integer> counts = new HashMap<>();
    lines.forEach(line -> counts.merge(line, 1, Integer::sum));
    return counts;
  }

  /** Uses up one of a line's counts, if it has one of this sign. */
  private static boolean take(Map<String, Integer> counts, String line, int sign) {
    boolean has = counts.getOrDefault(line, 0) * sign > 0;
    if (has) {
      counts.merge(line, -sign, Integer::sum);
    }
    return has;
  }

  /** Blank lines and bare brackets do not say who wrote them. */
  private static boolean isTelling(String line) {
    return line.chars().anyMatch(c -> c > ' ' && "()[]{},;".indexOf(c) < 0);
  }
}
