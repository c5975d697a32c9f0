package dev.ironlint.guard.tests;

import static dev.ironlint.guard.tests.TestFindings.quote;

import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.tests.read.Assertion;
import dev.ironlint.guard.tests.read.Code;
import dev.ironlint.guard.tests.read.MacroTests;
import dev.ironlint.guard.tests.read.TestCase;
import dev.ironlint.guard.tests.read.TestFile;
import dev.ironlint.guard.tests.read.TestMark;
import dev.ironlint.text.Once;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the reason, if there is one, why a check that turns up nowhere else may go. */
final class Excuses {
  private static final String REVERTED = "went with a revert of the source that it came with";

  private final Supplier<RemovedNames> removed;
  private final Supplier<RemovedTerms> terms;
  private final Supplier<Boolean> sourceChanged;
  private final Reverts reverts;
  private final Rewrites rewrites;
  private final Supplier<WrittenValues> written;
  private final List<TestFile> was;
  private final List<TestFile> is;

  Excuses(ChangeSet set, List<TestFile> was, List<TestFile> is, List<TestDelta> deltas) {
    removed = Once.of(() -> new RemovedNames(set));
    terms =
        Once.of(() -> removed.get().terms(is.stream().map(file -> file.tree().code()).toList()));
    reverts = new Reverts(set);
    sourceChanged = Once.of(() -> removed.get().changesSource());
    rewrites = new Rewrites(was, is, deltas, sourceChanged);
    written = Once.of(() -> new WrittenValues(set));
    this.was = was;
    this.is = is;
  }

  /** Layout, comments and the tests that stand in a file of source do not count. */
  boolean sourceChanged() {
    return sourceChanged.get();
  }

  /** For an assertion or a row of a test that stays. The reason completes a sentence. */
  @Nullable String forPart(String testFile, Code part, Code expected) {
    String name = removed.get().among(part);
    name = name != null ? name : removed.get().message(expected);
    name = name != null ? name : terms.get().among(part).orElse(null);
    return name != null ? wentWith(name) : isReverted(testFile) ? REVERTED : null;
  }

  /** Whether source is compiled under the same condition: in the test's file, or from now on. */
  boolean followsSource(TestMark mark) {
    return mark.file().shown(mark.line()).contains("cfg(")
        && removed.get().conditionsSource(mark.file().path(), String.valueOf(mark.condition()));
  }

  /** For checks that a test has lost, though it stays. The reason completes a sentence. */
  @Nullable String forRewrite(TestCase old, TestDelta delta, List<Assertion> lost) {
    if (rewrites.isReorganised(old, lost)) {
      return "lost assertions to tests that check as much";
    }
    return rewrites.isWrittenAnew(delta, lost) || rewrites.isCondensed(old, lost)
        ? "was rewritten with fewer checks"
        : null;
  }

  /** Whether a step that had to succeed no longer has a way to fail. */
  boolean cannotFailAnyMore(Assertion success) {
    return removed.get().cannotFailAnyMore(success);
  }

  boolean isWithoutRow(Code check) {
    return rewrites.isWithoutRow(check);
  }

  /** For a whole test, of whose assertions these turn up nowhere. */
  @Nullable String forTest(TestCase old, List<Assertion> lost) {
    var rows = new Code(old.body().rows().stream().flatMap(row -> row.tokens().stream()).toList());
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
                        .flatMap(
                            each ->
                                Stream.of(
                                    removed.get().message(each.claim().expected().plus(rows)),
                                    removed.get().thrower(each)))
                        .filter(Objects::nonNull)
                        .findFirst())
            .or(() -> Optional.ofNullable(removed.get().leftItsFile(old)))
            .orElse(removed.get().sourceFile(old));
    if (name != null) {
      return wentWith(name);
    }
    TestCase successor = rewrites.successor(old, lost);
    if (successor != null) {
      return "was rewritten as " + quote(successor.name());
    }
    if (rewrites.isReorganised(old, lost)) {
      return "gave way, with others, to tests that check as much";
    }
    if (rewrites.isCondensed(old, lost)) {
      return "gave way, with others, to fewer checks of the same values";
    }
    TestCase table = rewrites.overUnseenTable(old);
    if (table != null
        && lost.stream().allMatch(each -> written.get().holds(each.claim().expected()))) {
      return "became a row of " + quote(table.name());
    }
    if (movedIntoMacro(old)) {
      return "gave way to tests in a macro, which are not read";
    }
    if (old.body().marks().stream().anyMatch(TestMark::sparesOnlyOldVersions)) {
      return "is gone, and ran only on old versions";
    }
    return terms
        .get()
        .among(new Code(List.of(TestComparison.stem(old.file().path()), old.fullName())))
        .map(Excuses::wentWith)
        .orElseGet(() -> isReverted(old.file().path()) ? REVERTED : null);
  }

  /**
   * Of rows that gave way to a table out of sight, those that it provably lacks. If the change
   * writes none of them anywhere, the table was there before or is computed, and may hold them all.
   */
  List<Code> leftBehind(List<Code> rows) {
    List<Code> telling = rows.stream().filter(row -> !WrittenValues.values(row).isEmpty()).toList();
    List<Code> missing = telling.stream().filter(row -> !written.get().holds(row)).toList();
    return missing.size() == telling.size() ? List.of() : missing;
  }

  /** As Rust's macros do, code that is not read as tests may declare some. */
  private boolean movedIntoMacro(TestCase old) {
    return is.stream()
        .anyMatch(
            file ->
                MacroTests.of(is, file.tree().path()).checks()
                        > MacroTests.of(was, file.tree().path()).checks()
                    && Set.copyOf(file.frame()).containsAll(old.code().calls()));
  }

  /** A file of source may hold tests, and taking back only those reverts no behaviour. */
  private boolean isReverted(String testFile) {
    return sourceChanged() && reverts.covers(testFile);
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
