package dev.ironlint.policy;

/** How strict the built-in guards are. */
public record Guards(LintConfig lintConfig, Suppressions suppressions) {
  public static final Guards DEFAULT = new Guards(LintConfig.WEAKEN, Suppressions.EXPLAINED);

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
