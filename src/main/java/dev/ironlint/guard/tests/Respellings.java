package dev.ironlint.guard.tests;

import dev.ironlint.guard.tests.read.Assertion;
import dev.ironlint.text.Resources;
import java.util.List;
import java.util.regex.Pattern;

/** Brings claims that say the same in other words to one form. */
final class Respellings {
  /** A longer claim stays as it is, since the patterns take quadratic time. */
  private static final int LONGEST = 400;

  private record Rule(Pattern claim, String replacement) {}

  private static final List<Rule> RULES =
      Resources.read("dev/ironlint/syntax/respellings.txt")
          .lines()
          .map(line -> line.split(" +==> "))
          .filter(cells -> cells.length == 2)
          .map(cells -> new Rule(Pattern.compile("(?s)^(?:" + cells[0] + ")\\z"), cells[1]))
          .toList();

  private Respellings() {}

  static String plain(Assertion check) {
    String claim = check.subject() + " :: " + check.expected();
    for (Rule rule : claim.length() > LONGEST ? List.<Rule>of() : RULES) {
      claim = rule.claim().matcher(claim).replaceFirst(rule.replacement());
    }
    return claim + " " + check.claim().slack();
  }
}
