package dev.ironlint.guard.suppression;

import dev.ironlint.guard.suppression.Suppression.Reach;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Pairs the directives that open ranges with those that close them. */
final class Ranges {
  /** The most lines of a range that is still one place. */
  static final int SHORT = 40;

  /** ESLint reads these spellings only. oxlint also takes `//` and its own name. */
  private static final Pattern READ_BY_ESLINT = Pattern.compile("(?:/\\*|<!--) ?eslint-");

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

  private record Audience(SuppressedTool tool, boolean eslint) {
    static Audience of(Suppression directive) {
      return new Audience(
          directive.tool(), READ_BY_ESLINT.matcher(directive.comment()).lookingAt());
    }
  }

  private final List<Suppression> found;
  private final Map<Audience, Map<String, List<Range>>> open = new HashMap<>();

  /** Adds to the list, and narrows its entries as their ranges close. */
  Ranges(List<Suppression> found) {
    this.found = found;
  }

  void open(Suppression opener, boolean fromTop) {
    var range = new Range(found.size(), fromTop, opener.rules().size());
    found.add(opener);
    for (String rule : opener.rules()) {
      open.computeIfAbsent(Audience.of(opener), _ -> new LinkedHashMap<>())
          .computeIfAbsent(rule, _ -> new ArrayList<>())
          .add(range);
    }
  }

  void close(Suppression closer, boolean atBottom) {
    close(new Audience(closer.tool(), false), closer, atBottom);
    if (Audience.of(closer).eslint()) {
      close(Audience.of(closer), closer, atBottom);
    }
  }

  private void close(Audience audience, Suppression closer, boolean atBottom) {
    Map<String, List<Range>> byRule = open.computeIfAbsent(audience, _ -> new LinkedHashMap<>());
    boolean all = closer.rules().contains(Rules.ALL);
    for (String rule : all ? List.copyOf(byRule.keySet()) : closer.rules()) {
      for (Range range : Objects.requireNonNullElse(byRule.remove(rule), List.<Range>of())) {
        range.rulesOpen--;
        if (range.rulesOpen == 0 && !(range.fromTop && atBottom)) {
          Suppression opener = found.get(range.index);
          // oxlint reads on past an `enable` that does not repeat the rule's name.
          boolean small =
              (!all || rule.equals(Rules.ALL)) && closer.line() - opener.line() <= SHORT;
          found.set(
              range.index,
              opener.closedAt(closer.line(), small ? Reach.SHORT_RANGE : Reach.LONG_RANGE));
        }
      }
    }
  }
}
