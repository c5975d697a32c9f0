package dev.ironlint.policy;

import java.util.Locale;

/** How strict the built-in guards are. */
public record Guards(LintConfig lintConfig, Suppressions suppressions) {
  public static final Guards DEFAULT = new Guards(LintConfig.WEAKEN, Suppressions.EXPLAINED);

  /** A setting as a policy spells it. */
  public static String word(Enum<?> setting) {
    return setting.name().toLowerCase(Locale.ROOT);
  }

  /** What is refused in a linter's config. */
  public enum LintConfig {
    ALLOW,
    DISABLE,
    WEAKEN
  }

  /** Which new suppression comments pass. */
  public enum Suppressions {
    ALLOW,
    EXPLAINED,
    REFUSE
  }
}
