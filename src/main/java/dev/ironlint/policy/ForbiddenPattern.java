package dev.ironlint.policy;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.ironlint.text.RegexHazards;

/** Compiles the pattern of a `forbid` check. */
final class ForbiddenPattern {
  private ForbiddenPattern() {}

  static Method compile(Field field, PatternBudget budget) {
    String pattern = field.text();
    if (pattern.isEmpty()) {
      throw field.problem("is empty, and would refuse every file. Give it a pattern.");
    }
    if (pattern.indexOf('\b') >= 0) {
      throw field.problem(
          "holds a backspace, which is what \\b means in double quotes. Use single quotes.");
    }
    if (RegexHazards.isTooLarge(pattern)) {
      throw field.problem(
          "is over the limit of "
              + RegexHazards.MAX_SIZE
              + " items, with repeats written out, or of "
              + RegexHazards.MAX_DEPTH
              + " nested groups. Split it up.");
    }
    if (RegexHazards.neverEnds(pattern)) {
      throw field.problem(
          "ignores case and covers U+1C80 to U+1C88, which the regular expression library cannot do. Drop (?i), or narrow the range.");
    }
    try {
      Pattern compiled = Pattern.compile(pattern, Pattern.MULTILINE);
      budget.spend(compiled.programSize(), field.value().place());
      return new Method.Forbid(compiled);
    } catch (PatternSyntaxException e) {
      throw field.problem(
          "is not a valid regular expression: "
              + e.getDescription()
              + " in `"
              + e.getPattern()
              + "`. Use RE2 syntax, which has no look-around and no back-references.");
    }
  }
}
