package dev.ironlint.setup.agents;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Tool matchers that select every tool but the named ones. */
final class Matchers {
  private Matchers() {}

  /** For JavaScript's regular expressions. */
  static String allBut(List<String> names) {
    return "^(?!(" + String.join("|", names) + ")$).*";
  }

  /** The same for Rust's, which have no look-ahead: it spells out each way to differ. */
  static String allButWithoutLookahead(List<String> names) {
    return "^" + differing(names) + ".*";
  }

  private static String differing(List<String> names) {
    Map<Character, List<String>> rests = new TreeMap<>();
    for (String name : names) {
      if (!name.isEmpty()) {
        rests.computeIfAbsent(name.charAt(0), _ -> new ArrayList<>()).add(name.substring(1));
      }
    }
    if (rests.isEmpty()) {
      return ".";
    }
    StringJoiner ways = new StringJoiner("|", "(", ")");
    if (!names.contains("")) {
      ways.add("$");
    }
    ways.add(
        rests.keySet().stream().map(String::valueOf).collect(Collectors.joining("", "[^", "]")));
    rests.forEach((first, rest) -> ways.add(first + differing(rest)));
    return ways.toString();
  }
}
