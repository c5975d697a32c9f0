package dev.ironlint.guard.tests;

import dev.ironlint.guard.tests.read.Assertion;
import java.util.List;
import java.util.regex.Pattern;

/** Brings claims that say the same in other words to one form. */
final class Respellings {
  /** A longer claim stays as it is, since the patterns take quadratic time. */
  private static final int LONGEST = 400;

  private record Rule(Pattern claim, String replacement) {}

  private static final List<Rule> RULES =
      PairTable.read(
          "respellings.txt",
          (claim, plain) -> new Rule(Pattern.compile("(?s)^(?:" + claim + ")\\z"), plain));

  private Respellings() {}

  static String plain(Assertion check) {
    String claim = check.subject() + " :: " + check.expected();
    for (Rule rule : claim.length() > LONGEST ? List.<Rule>of() : RULES) {
      claim = rule.claim().matcher(claim).replaceFirst(rule.replacement());
    }
    return claim + " " + check.claim().slack();
  }
}
