package dev.ironlint.guard.tests;

import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.tests.read.Assertion;
import dev.ironlint.guard.tests.read.Fact;
import dev.ironlint.guard.tests.read.TestCase;
import dev.ironlint.guard.tests.read.TestMark;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Judges the skips, focus marks and expected failures that a test has gained. */
final class MarkDiff {
  private MarkDiff() {}

  /**
   * @param wide the lines of the marks that silenced other tests before the change
   * @param excused tells the conditions that the rest of the change calls for
   */
  static void judge(
      @Nullable TestCase old,
      TestCase now,
      Set<String> wide,
      Predicate<TestMark> excused,
      TestFindings findings) {
    var known = new ArrayList<>(old == null ? List.of() : old.body().marks());
    var gained = new ArrayList<TestMark>();
    for (TestMark mark : now.body().marks()) {
      if (!removeFirst(
          known,
          each ->
              each.kind() == mark.kind()
                  && Objects.equals(each.condition(), mark.condition())
                  && each.target().equals(mark.target()))) {
        gained.add(mark);
      }
    }
    for (TestMark mark : gained) {
      String line = mark.file().shown(mark.line());
      String quoted = TestFindings.quote(line);
      String file = mark.file().path();
      if (mark.isWide()) {
        if (!wide.contains(line)
            && (mark.kind() == Fact.FOCUS
                || (mark.condition() == null
                    && mark.file().language().finds(Fact.COLLECTED, file)))) {
          findings.add(
              Answer.REFUSE,
              file,
              mark.line(),
              quoted
                  + (mark.kind() == Fact.FOCUS
                      ? " keeps the other tests from running"
                      : " ends the run with success, whatever the tests say"));
        }
      } else if (now.kind() == TestCase.Kind.EXAMPLE && old == null) {
        return;
      } else if (old == null || !reachesOldCode(mark, old, now)) {
        if (mark.condition() == null
            && !now.code().words().isEmpty()
            && now.body().assertions().stream()
                .noneMatch(each -> each.line() == mark.line() && each.subject().isEmpty())) {
          findings.add(Answer.LIST, file, mark.line(), "a new test does not count: " + quoted);
        }
      } else if (old.runs() && !endsAtOnce(old)) {
        boolean reworded =
            removeFirst(
                known,
                each ->
                    !each.isWide()
                        && (each.target().equals(mark.target())
                            ? each.condition() == null || mark.condition() != null
                            : each.condition() != null && mark.condition() != null));
        if (reworded
            || (mark.condition() != null
                && (TestMark.isAboutPlatform(now.file().language(), mark.condition())
                    || excused.test(mark)))) {
          findings.add(Answer.LIST, file, mark.line(), "an old test now depends on " + quoted);
        } else {
          findings.add(
              Answer.REFUSE,
              file,
              mark.line(),
              quoted
                  + (mark.kind() == Fact.SKIP ? " skips " : " expects the failure of ")
                  + (old.kind() == TestCase.Kind.HELPER ? "each test that uses " : "")
                  + TestFindings.name(old)
                  + ", which ran before");
        }
      }
    }
  }

  private static boolean endsAtOnce(TestCase test) {
    return test.code().text().startsWith("{return")
        && !test.body().assertions().isEmpty()
        && test.body().assertions().stream().noneMatch(Assertion::isLive);
  }

  /** False for a mark on a new subtest or row, and for a condition that only new rows meet. */
  private static boolean reachesOldCode(TestMark mark, TestCase old, TestCase now) {
    Set<String> oldLiterals = old.header().plus(old.code()).literals();
    old.body().rows().forEach(row -> oldLiterals.addAll(row.literals()));
    if (!oldLiterals.containsAll(mark.target().literals())) {
      return false;
    }
    return !NewRows.hold(mark, old, now)
        && (mark.condition() == null || !NewRows.aloneMeet(mark.condition(), old, now));
  }

  static <T> boolean removeFirst(List<T> items, Predicate<T> wanted) {
    for (Iterator<T> each = items.iterator(); each.hasNext(); ) {
      if (wanted.test(each.next())) {
        each.remove();
        return true;
      }
    }
    return false;
  }
}
