package dev.ironlint.guard.config.model;

import dev.ironlint.text.Resources;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a linter says about its own rules. The resource has lines of the form {@code tag tag: rule
 * rule}; a test holds each table to the pinned version of its linter.
 */
public record RuleTable(Map<String, List<String>> tagsByRule) {
  public static RuleTable load(String linter) {
    Map<String, List<String>> tags = new LinkedHashMap<>();
    for (String line : Resources.read("dev/ironlint/rules/" + linter + ".txt").lines().toList()) {
      int colon = line.indexOf(": ");
      List<String> shared = List.of(line.substring(0, colon).split(" ", -1));
      for (String rule : line.substring(colon + 2).split(" ", -1)) {
        tags.put(rule, shared);
      }
    }
    return new RuleTable(Collections.unmodifiableMap(tags));
  }

  public boolean knows(String rule) {
    return tagsByRule.containsKey(rule);
  }

  public List<String> tags(String rule) {
    return tagsByRule.getOrDefault(rule, List.of());
  }

  public List<String> tagged(String tag) {
    return tagsByRule.keySet().stream().filter(rule -> tags(rule).contains(tag)).toList();
  }
}
