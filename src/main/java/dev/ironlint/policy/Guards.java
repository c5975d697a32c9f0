package dev.ironlint.policy;

import dev.ironlint.glob.Glob;
import java.util.List;
import java.util.Locale;

/**
 * How strict the built-in guards are.
 *
 * @param protect the files that no agent may change, move or delete
 * @param exclude the files that lint-config, suppressions and tests leave alone
 */
public record Guards(
    LintConfig lintConfig,
    Suppressions suppressions,
    Tests tests,
    List<Glob> protect,
    List<Glob> exclude) {
  public static final Guards DEFAULT = new Guards(LintConfig.WEAKEN, Suppressions.EXPLAINED);

  public Guards(LintConfig lintConfig, Suppressions suppressions) {
    this(lintConfig, suppressions, Tests.WEAKEN, List.of(), List.of());
  }

  /** A setting as a policy spells it. */
  public static String word(Enum<?> setting) {
    return setting.name().toLowerCase(Locale.ROOT);
  }

  public boolean protects(String relativePath) {
    return Scope.anyMatches(protect, relativePath);
  }

  public boolean excludes(String relativePath) {
    return Scope.anyMatches(exclude, relativePath);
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
    NAMED,
    EXPLAINED,
    REFUSE
  }

  /** What is refused in tests, and in the files that decide their verdict. */
  public enum Tests {
    ALLOW,
    WEAKEN
  }
}
