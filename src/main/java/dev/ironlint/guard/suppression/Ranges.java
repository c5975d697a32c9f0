package dev.ironlint.guard.suppression;

import dev.ironlint.guard.suppression.Suppression.Reach;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Pairs the directives that open ranges with those that close them. */
final class Ranges {
  /** The most lines of a range that is still one place. */
  static final int SHORT = 40;

  private static final class Range {
    final int index;
    final boolean fromTop;
    int rulesOpen;

    Range(int index, boolean fromTop, int rulesOpen) {
      this.index = index;
      this.fromTop = fromTop;
      this.rulesOpen = rulesOpen;
    }
  }

  private final List<Suppression> found;
  private final Map<Tool, Map<String, List<Range>>> open = new EnumMap<>(Tool.class);

  /** Narrows the entries of the list as their ranges close. */
  Ranges(List<Suppression> found) {
    this.found = found;
  }

  /** The last one found opens a range. */
  void open(boolean fromTop) {
    Suppression opener = found.getLast();
    var range = new Range(found.size() - 1, fromTop, opener.rules().size());
    for (String rule : opener.rules()) {
      openFor(opener.tool()).computeIfAbsent(rule, _ -> new ArrayList<>()).add(range);
    }
  }

  void close(Tool tool, List<String> rules, int line, boolean atBottom) {
    Map<String, List<Range>> byRule = openFor(tool);
    for (String rule : rules.contains(Rules.ALL) ? List.copyOf(byRule.keySet()) : rules) {
      for (Range range : Objects.requireNonNullElse(byRule.remove(rule), List.<Range>of())) {
        range.rulesOpen--;
        if (range.rulesOpen == 0 && !(range.fromTop && atBottom)) {
          Suppression opener = found.get(range.index);
          // oxlint reads on past an `enable` that does not repeat the rule's name.
          boolean byName = !rules.contains(Rules.ALL) || rule.equals(Rules.ALL);
          boolean small = byName && line - opener.line() <= SHORT;
          found.set(range.index, opener.reaching(small ? Reach.SHORT_RANGE : Reach.LONG_RANGE));
        }
      }
    }
  }

  private Map<String, List<Range>> openFor(Tool tool) {
    return open.computeIfAbsent(tool, _ -> new LinkedHashMap<>());
  }
}
