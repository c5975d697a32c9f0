package dev.ironlint.guard.suppression;

import dev.ironlint.guard.config.model.RuleTable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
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

  /** These judge a crate's `#![feature]` list, so only its root can allow them. */
  private static final List<String> CRATE_LINTS =
      List.of("incomplete_features", "internal_features", "stable_features", "unused_features");

  private static final Pattern OTHER_GROUP =
      Pattern.compile("(?:lint|assist|syntax)(?:/\\w++)?|SC\\d++-.*+|PMD|.*\\*");

  private Rules() {}

  /** Less than a whole rule: a lower severity, or one name that it lets through. */
  static String part(String rule, String detail) {
    return rule + PART + detail;
  }

  static String whole(String rule) {
    return rule.split(PART, 2)[0];
  }

  /** Whether the top of a crate is the one place where these can be allowed. */
  static boolean areForTheCrate(List<String> rules) {
    return !rules.isEmpty() && CRATE_LINTS.containsAll(rules);
  }

  static boolean isOneRule(SuppressedTool tool, String rule) {
    // Go has a single linter of the name `unused`.
    return !(tool == SuppressedTool.RUSTC && RUSTC_GROUPS.contains(rule))
        && !CLIPPY_GROUPS.contains(rule)
        && !OTHER_GROUP.matcher(whole(rule)).matches();
  }

  /**
   * The name itself, then its former names and those that include it. A Rust group is taken to
   * include any lint.
   */
  static Set<String> including(SuppressedTool tool, String rule) {
    var names = new LinkedHashSet<>(List.of(rule, whole(rule)));
    if (tool == SuppressedTool.BIOME) {
      String[] path = rule.split("/", 3);
      names.add(path.length > 1 ? path[0] + "/" + path[1] : rule);
      names.add(path[0]);
    } else if (tool == SuppressedTool.GOLANGCI) {
      names.addAll(Renames.GO.tagged(rule));
    } else if (tool == SuppressedTool.RUSTC && isOneRule(tool, rule)) {
      names.addAll(Renames.RUST.tagged(rule));
      names.addAll(rule.startsWith("clippy::") ? CLIPPY_GROUPS : RUSTC_GROUPS);
    }
    names.addAll(Renames.OTHERS.tags(rule.substring(rule.lastIndexOf('/') + 1)));
    names.add(ALL);
    return names;
  }

  /** What stays of a name when its rule moves to another plugin or group, or is spelt otherwise. */
  static String identity(SuppressedTool tool, String rule) {
    boolean moves =
        tool == SuppressedTool.ESLINT || (tool == SuppressedTool.BIOME && isOneRule(tool, rule));
    return rule.substring(moves ? whole(rule).lastIndexOf('/') + 1 : 0).toLowerCase(Locale.ROOT);
  }

  /** Loaded only when a directive looks new. */
  private static final class Renames {
    static final RuleTable GO = RuleTable.load("golangci-renames");

    /** Tagged with the names that they replace, or that include them. */
    static final RuleTable OTHERS = RuleTable.load("directive-renames");

    static final RuleTable RUST = RuleTable.load("clippy-renames");
  }
}
