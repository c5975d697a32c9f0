package dev.ironlint.guard.tests;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.tests.read.Fact;
import dev.ironlint.guard.tests.read.TestLanguage;
import dev.ironlint.text.Bytes;
import java.util.List;

/** Judges by their lines the test files whose trees are missing or incomplete. */
final class UnreadTests {
  private UnreadTests() {}

  /**
   * @param noTree whether a side is past the limits, and not merely broken
   * @param brokenBefore whether neither side parses, as when the grammar is older than the syntax
   */
  static void judge(
      String path,
      TestLanguage language,
      FileChange change,
      boolean noTree,
      boolean brokenBefore,
      TestFindings findings) {
    if (change.before() == null) {
      return;
    }
    List<String> old = lines(change.beforeOrEmpty());
    List<String> now = lines(change.afterOrEmpty());
    List<String> added = TestDelta.without(now, old, line -> line);
    List<String> removed = TestDelta.without(old, now, line -> line);
    String why =
        noTree
            ? "the file is too large or too deeply nested to read as code"
            : "the file does not parse";
    List<String> skips = matching(language, Fact.SKIP_WORD, added);
    List<String> checks = matching(language, Fact.TEST_WORD, removed);
    if (skips.size() > matching(language, Fact.SKIP_WORD, removed).size()) {
      findings.add(
          brokenBefore && !noTree ? Answer.LIST : Answer.OWE,
          path,
          now.indexOf(skips.getFirst()) + 1,
          why + ", and " + TestFindings.quote(skips.getFirst()) + " may skip a test");
    }
    if (checks.size() > matching(language, Fact.TEST_WORD, added).size()
        && (noTree || change.after() != null)) {
      findings.add(
          noTree ? Answer.OWE : Answer.LIST,
          path,
          old.indexOf(checks.getFirst()) + 1,
          why + ", and it has lost " + TestFindings.quote(checks.getFirst()));
    } else if (noTree && !removed.isEmpty()) {
      findings.add(
          Answer.LIST,
          path,
          old.indexOf(removed.getFirst()) + 1,
          why + ", and " + TestFindings.quote(removed.getFirst()) + " changed");
    }
  }

  private static List<String> lines(Bytes content) {
    return content.textWithoutBom().lines().map(String::strip).toList();
  }

  private static List<String> matching(TestLanguage language, Fact fact, List<String> lines) {
    return lines.stream()
        .filter(
            line -> !(line.startsWith("//") || line.startsWith("# ")) || line.startsWith("//go:"))
        .filter(line -> language.finds(fact, line))
        .toList();
  }
}
