package dev.ironlint.guard.tests;

import static dev.ironlint.guard.tests.TestFindings.quote;

import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.tests.read.Assertion;
import dev.ironlint.guard.tests.read.Code;
import dev.ironlint.guard.tests.read.TestCase;
import dev.ironlint.guard.tests.read.TestFile;
import dev.ironlint.guard.tests.read.TestMark;
import dev.ironlint.text.Once;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the reason, if there is one, why a check that turns up nowhere else may go. */
final class Excuses {
  private static final String REVERTED = "went with a revert of the source that it came with";

  private final Supplier<RemovedNames> removed;
  private final Reverts reverts;
  private final Rewrites rewrites;
  private final List<TestFile> is;

  Excuses(ChangeSet set, List<TestFile> was, List<TestFile> is, List<TestDelta> deltas) {
    removed = Once.of(() -> new RemovedNames(set));
    reverts = new Reverts(set);
    rewrites = new Rewrites(was, is, deltas);
    this.is = is;
  }

  /** For an assertion or a row of a test that stays. The reason completes a sentence. */
  @Nullable String forPart(String testFile, Code part, Code expected) {
    String name = removed.get().among(part);
    name = name != null ? name : removed.get().message(expected);
    return name != null ? wentWith(name) : reverts.covers(testFile) ? REVERTED : null;
  }

  /** For a whole test, of whose assertions these turn up nowhere. */
  @Nullable String forTest(TestCase old, List<Assertion> lost) {
    String name =
        Stream.of(
                Stream.of(old.header(), old.code()),
                old.body().rows().stream(),
                lost.stream().map(Assertion::code),
                old.body().helpers().stream(),
                suiteStays(old) ? Stream.<Code>empty() : old.body().setUp().stream())
            .flatMap(each -> each)
            .map(removed.get()::among)
            .filter(Objects::nonNull)
            .findFirst()
            .or(
                () ->
                    lost.stream()
                        .map(each -> removed.get().message(each.claim().expected()))
                        .filter(Objects::nonNull)
                        .findFirst())
            .orElse(removed.get().sourceFile(old));
    if (name != null) {
      return wentWith(name);
    }
    TestCase successor = rewrites.successor(old, lost);
    if (successor != null) {
      return "was rewritten as " + quote(successor.name());
    }
    if (old.body().marks().stream().anyMatch(TestMark::sparesOnlyOldVersions)) {
      return "is gone, and ran only on old versions";
    }
    return reverts.covers(old.file().path()) ? REVERTED : null;
  }

  private boolean suiteStays(TestCase old) {
    return is.stream()
        .filter(file -> file.tree().path().equals(old.file().path()))
        .flatMap(file -> file.tests().stream())
        .anyMatch(test -> test.kind() == TestCase.Kind.TEST && test.suite().equals(old.suite()));
  }

  private static String wentWith(String name) {
    return "went with " + quote(name);
  }
}
