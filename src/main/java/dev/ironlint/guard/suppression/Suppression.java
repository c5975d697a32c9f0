package dev.ironlint.guard.suppression;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * A directive that hides findings, as it stands in one version of a file.
 *
 * @param lastLine where its range is closed; else the same as {@code line}
 * @param comment as written, on one line
 * @param lineAbove the comment above it, if that alone gives its reason; else ""
 * @param surroundings a hash of the code around it, which tells a copy from the original
 */
record Suppression(
    Path file,
    int line,
    int lastLine,
    String comment,
    SuppressedTool tool,
    List<String> rules,
    Reach reach,
    Explained explained,
    String lineAbove,
    int surroundings) {

  /** From narrow to wide. */
  enum Reach {
    PLACE,
    SHORT_RANGE,
    /** Too long for one place, or closed in a way that not every linter honours. */
    LONG_RANGE,
    /** The whole file, the rest of it, or a module in another file. */
    FILE
  }

  enum Explained {
    NO,
    /** By a comment next to it, which may as well be about the code. */
    NEARBY,
    WITHIN
  }

  Suppression closedAt(int last, Reach other) {
    return new Suppression(
        file, line, last, comment, tool, rules, other, explained, lineAbove, surroundings);
  }

  Suppression withoutReason() {
    return new Suppression(
        file, line, lastLine, comment, tool, rules, reach, Explained.NO, "", surroundings);
  }

  /** The same directive, quoted with the rules that it has gained. */
  Suppression widenedBy(Collection<String> added) {
    List<String> unseen =
        added.stream()
            .filter(rule -> !comment.contains(Rules.whole(rule)) && Rules.isOneRule(tool, rule))
            .toList();
    String quoted =
        unseen.isEmpty() || !comment.endsWith("...")
            ? comment
            : comment + " " + String.join(", ", unseen);
    // The way out of a file-wide directive is a narrow one, for the new rules alone.
    List<String> judged =
        reach == Reach.FILE ? rules.stream().filter(added::contains).toList() : rules;
    return new Suppression(
        file, line, lastLine, quoted, tool, judged, reach, explained, lineAbove, surroundings);
  }

  /**
   * What keeps it from passing.
   *
   * @param named whether naming the rule is enough
   * @param inTest whether its file is test code, which may make ill-typed calls on purpose
   * @param inNewFile whether its file holds no code that was checked before
   */
  List<String> faults(boolean named, boolean inTest, boolean inNewFile) {
    if (needsNoReason(inTest) || (inNewFile && namesItsRules() && explained != Explained.NO)) {
      return List.of();
    }
    var faults = new ArrayList<String>();
    if (reach == Reach.FILE) {
      faults.add("covers the file or all the rest of it");
    } else if (reach == Reach.LONG_RANGE) {
      faults.add("is not closed, by the same rule names, within " + Ranges.SHORT + " lines");
    }
    if (tool.namesRules() && !namesItsRules()) {
      faults.add(rules.contains(Rules.ALL) ? "names no rule" : "names a whole group of rules");
    }
    if (explained == Explained.NO && !(named && tool.namesRules() && reach != Reach.FILE)) {
      faults.add("gives no reason");
    }
    return faults;
  }

  boolean needsNoReason(boolean inTest) {
    return (tool.concern() == SuppressedTool.Concern.LAYOUT && reach != Reach.FILE)
        || (tool.concern() == SuppressedTool.Concern.TYPES && reach == Reach.PLACE && inTest);
  }

  boolean isAt(Suppression other) {
    return file.equals(other.file) && line == other.line;
  }

  /** Whether it hides nothing, since the same comment further up covers the rest of its file. */
  boolean repeats(Suppression wide) {
    return file.equals(wide.file)
        && wide.line < line
        && comment.equals(wide.comment)
        && rules.equals(wide.rules);
  }

  private boolean namesItsRules() {
    return tool.namesRules() && rules.stream().allMatch(rule -> Rules.isOneRule(tool, rule));
  }
}
