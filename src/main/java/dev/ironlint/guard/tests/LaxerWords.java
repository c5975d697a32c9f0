package dev.ironlint.guard.tests;

import static dev.ironlint.guard.tests.TestFindings.quote;

import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.tests.read.TestCase;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the words in an edited test that ask for less than those which they replace. */
final class LaxerWords {
  private record Swap(@Nullable Pattern strict, Pattern lax) {}

  private static final List<Swap> SWAPS =
      PairTable.read(
          "laxer.txt",
          (strict, lax) ->
              new Swap(strict.isEmpty() ? null : Pattern.compile(strict), Pattern.compile(lax)));

  private LaxerWords() {}

  static void judge(TestCase old, TestCase now, TestFindings findings) {
    if (old.code().equals(now.code())) {
      return;
    }
    String was = old.code().text();
    String is = now.code().text();
    for (Swap swap : SWAPS) {
      if (swap.strict() == null) {
        extra(swap.lax(), is, was)
            .forEach(lax -> findings.add(Answer.LIST, now, "has gained " + quote(lax)));
      } else {
        List<String> lax = extra(swap.lax(), is, was);
        List<String> strict = lax.isEmpty() ? lax : extra(swap.strict(), was, is);
        if (!strict.isEmpty()) {
          findings.add(
              Answer.OWE,
              now,
              "has the looser "
                  + quote(lax.getFirst())
                  + " in place of "
                  + quote(strict.getFirst()));
        }
      }
    }
  }

  /** The matches in one text beyond those in the other. */
  private static List<String> extra(Pattern word, String text, String other) {
    List<String> found = matches(word, text);
    return found.isEmpty() ? found : TestDelta.without(found, matches(word, other), each -> each);
  }

  private static List<String> matches(Pattern word, String text) {
    return word.matcher(text).results().map(MatchResult::group).toList();
  }
}
