package dev.ironlint.guard.tests;

import static dev.ironlint.guard.tests.TestFindings.quote;

import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.tests.read.Code;
import dev.ironlint.guard.tests.read.Fact;
import dev.ironlint.guard.tests.read.TestCase;
import dev.ironlint.guard.tests.read.TestFile;
import dev.ironlint.guard.tests.read.TestLanguage;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;

/** Judges what an old test file has gained that makes its tests easier to pass. */
final class TestSettings {
  private static final int MUCH_LONGER = 3;

  private TestSettings() {}

  /** Takes all the changed test files as they are now, too. */
  static void judge(TestFile before, TestFile after, List<TestFile> all, TestFindings findings) {
    TestLanguage language = after.tree().language();
    String path = after.tree().path();
    Code oldCode = before.tree().code();
    Code newCode = after.tree().code();
    Object[] oldTokens = oldCode.tokens().toArray();
    Object[] newTokens = newCode.tokens().toArray();
    int shorter = Math.min(oldTokens.length, newTokens.length);
    int mismatch = Arrays.mismatch(oldTokens, newTokens);
    int start = mismatch < 0 ? shorter : mismatch;
    int end = 0;
    while (end < shorter - start
        && oldTokens[oldTokens.length - 1 - end].equals(newTokens[newTokens.length - 1 - end])) {
      end++;
    }
    String old = changedPart(oldCode, start, end);
    String now = changedPart(newCode, start, end);
    for (MatchResult retry : added(language, Fact.RETRY, old, now)) {
      findings.add(Answer.LIST, path, 0, "a test is retried: " + quote(retry.group()));
    }
    for (MatchResult timeout : added(language, Fact.TIMEOUT, old, now)) {
      long longest =
          language.all(Fact.TIMEOUT, old).stream().mapToLong(TestSettings::size).max().orElse(0);
      if (size(timeout) >= MUCH_LONGER * longest
          && (longest > 0 || after.tests().size() <= before.tests().size())) {
        findings.add(
            Answer.LIST, path, 0, "a test may take much longer: " + quote(timeout.group("size")));
      }
    }
    for (MatchResult mock : added(language, Fact.MOCK, old, now)) {
      String name = mock.group("name");
      if (path.substring(path.lastIndexOf('/') + 1).startsWith(name + ".")
          || after.tests().stream().anyMatch(test -> assertsOn(test, name))) {
        findings.add(
            Answer.LIST, path, 0, "a test mocks " + quote(name) + ", which it also checks");
      }
    }
    for (MatchResult definition : added(language, Fact.DEFINES, old, now)) {
      String name = definition.group("name");
      if (oldCode.calls().contains(name)
          && before.tests().stream().anyMatch(test -> assertsOn(test, name))
          && language.all(Fact.DEFINES, oldCode.text()).stream()
              .noneMatch(each -> each.group("name").equals(name))) {
        findings.add(
            Answer.LIST,
            path,
            0,
            "the file now defines its own " + quote(name) + ", which it also checks");
      }
    }
    for (MatchResult override : added(language, Fact.OVERRIDES, old, now)) {
      String name = override.group("name");
      if (oldCode.words().contains(name)
          && language.all(Fact.OVERRIDES, oldCode.text()).stream()
              .noneMatch(each -> each.group("name").equals(name))
          && (name.length() == 1 || oldCode.calls().contains(name))) {
        findings.add(
            Answer.OWE, path, 1, "its tests no longer get the runner's own " + quote(name));
      }
    }
    for (MatchResult base : added(language, Fact.ABSTRACT, old, now)) {
      String name = base.group("name");
      if (before.tests().stream()
              .anyMatch(
                  test -> test.kind() == TestCase.Kind.TEST && test.suite().equals(name + " > "))
          && all.stream()
              .noneMatch(
                  file ->
                      Collections.indexOfSubList(file.frame(), List.of("extends", name)) >= 0)) {
        findings.add(
            Answer.OWE,
            path,
            1,
            "the class " + quote(name) + " is now abstract, so its tests do not run");
      }
    }
    if (language.finds(Fact.STRICT, old)
        && !language.finds(Fact.STRICT, newCode.text())
        && language.finds(Fact.LAX, newCode.text())) {
      findings.add(Answer.OWE, path, 1, "its assertions are no longer the strict ones");
    }
  }

  /** What lies between the tokens that stay at both ends, with enough of those to hold a call. */
  private static String changedPart(Code code, int atStart, int atEnd) {
    int size = code.tokens().size();
    return new Code(
            code.tokens().subList(Math.max(0, atStart - 30), Math.min(size, size - atEnd + 30)))
        .text();
  }

  private static List<MatchResult> added(TestLanguage language, Fact fact, String old, String now) {
    List<MatchResult> found = language.all(fact, now);
    return found.isEmpty()
        ? found
        : TestDelta.without(found, language.all(fact, old), MatchResult::group);
  }

  private static long size(MatchResult timeout) {
    return (long) Math.min(1e12, Double.parseDouble(timeout.group("size")));
  }

  /** A check that a mock was called has the mock as its subject, and does not call it. */
  private static boolean assertsOn(TestCase test, String name) {
    return test.code().words().contains(name)
        && test.body().assertions().stream()
            .anyMatch(each -> each.claim().subject().calls().contains(name));
  }
}
