package dev.ironlint.policy;

import java.util.Set;

/** The findings that may stand mid-work, and are owed at the stop. */
public record Deferral(boolean everything, Set<String> rules) {
  public static final Deferral NONE = new Deferral(false, Set.of());

  /** A rule may be named with or without its plugin: `no-undef` covers `eslint/no-undef`. */
  public boolean covers(String rule) {
    return everything
        || rules.contains(rule)
        || rules.contains(rule.substring(rule.lastIndexOf('/') + 1));
  }
}
