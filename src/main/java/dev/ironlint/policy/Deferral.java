package dev.ironlint.policy;

import java.util.Set;

/** The findings that may stand mid-work, and are owed at the stop. */
public record Deferral(boolean everything, Set<String> rules) {
  public static final Deferral NONE = new Deferral(false, Set.of());

  /**
   * A rule may be named with or without its plugin: `no-undef` covers `eslint/no-undef`. A name
   * that ends in `*` covers every rule that starts so.
   */
  public boolean covers(String rule) {
    return everything
        || rules.contains(rule)
        || rules.contains(rule.substring(rule.lastIndexOf('/') + 1))
        || rules.stream()
            .anyMatch(it -> it.endsWith("*") && rule.startsWith(it.substring(0, it.length() - 1)));
  }
}
