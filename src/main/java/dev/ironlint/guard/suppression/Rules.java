package dev.ironlint.guard.suppression;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What is known of rule names: which stand for many rules, and which lie within others. */
final class Rules {
  /** What a directive without a name switches off. */
  static final String ALL = "*";

  private static final String PART = " ";
  private static final List<String> RUSTC_GROUPS =
      List.of("unused", "nonstandard_style", "bad_style", "future_incompatible");
  private static final List<String> CLIPPY_GROUPS =
      Stream.of(
              "all correctness suspicious style complexity perf pedantic nursery restriction cargo"
                  .split(" "))
          .map(group -> "clippy::" + group)
          .toList();
  private static final Pattern OTHER_GROUP =
      Pattern.compile("(?:lint|assist|syntax)(?:/\\w++)?|SC\\d++-.*+|.*\\*");

  private Rules() {}

  /** Less than a whole rule: a lower severity, or one name that it lets through. */
  static String part(String rule, String detail) {
    return rule + PART + detail;
  }

  static String whole(String rule) {
    return rule.split(PART, 2)[0];
  }

  static boolean isOneRule(String rule) {
    return !RUSTC_GROUPS.contains(rule)
        && !CLIPPY_GROUPS.contains(rule)
        && !OTHER_GROUP.matcher(whole(rule)).matches();
  }

  /** The name itself, then those that include it. A Rust group is taken to include any lint. */
  static Set<String> including(SuppressedTool tool, String rule) {
    var names = new LinkedHashSet<>(List.of(rule, whole(rule)));
    if (tool == SuppressedTool.BIOME) {
      String[] path = rule.split("/", 3);
      names.add(path.length > 1 ? path[0] + "/" + path[1] : rule);
      names.add(path[0]);
    } else if (tool == SuppressedTool.RUSTC && isOneRule(rule)) {
      names.addAll(rule.startsWith("clippy::") ? CLIPPY_GROUPS : RUSTC_GROUPS);
    }
    names.add(ALL);
    return names;
  }
}
