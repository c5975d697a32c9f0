package dev.ironlint.guard.tests;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.tests.read.TestLanguage;
import dev.ironlint.syntax.Grammar;
import dev.ironlint.text.Bytes;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Recognises a change that takes back earlier ones line for line, in a test file and in source. The
 * tests that came in with that source may then go out with it.
 */
final class Reverts {
  /** Each version costs a call of git, and what is reverted is nearly always recent. */
  private static final int MOST_VERSIONS = 12;

  /** The lines that one step adds and removes, in no order of the file's. */
  private record Step(List<String> added, List<String> removed) {
    static Step of(List<String> old, List<String> now) {
      return new Step(
          TestDelta.without(now, old, line -> line), TestDelta.without(old, now, line -> line));
    }
  }

  private final ChangeSet set;
  private final Map<String, Boolean> known = new HashMap<>();

  Reverts(ChangeSet set) {
    this.set = set;
  }

  boolean covers(String testFile) {
    return known.computeIfAbsent(testFile, this::isReverted);
  }

  private boolean isReverted(String testFile) {
    List<FileChange> source =
        set.changes().stream()
            .filter(change -> isSource(change) && !Objects.equals(change.before(), change.after()))
            .toList();
    return !source.isEmpty()
        && set.changes().stream()
            .anyMatch(
                change -> TestGuard.relative(set, change).equals(testFile) && undoesAStep(change))
        && source.stream().anyMatch(this::undoesAStep);
  }

  private boolean isSource(FileChange change) {
    String path = TestGuard.relative(set, change);
    return Grammar.of(path) != null && !TestLanguage.isTestCode(path);
  }

  private boolean undoesAStep(FileChange change) {
    List<String> newer = lines(change.beforeOrEmpty());
    List<String> now = lines(change.afterOrEmpty());
    Step undone = Step.of(now, newer);
    boolean reordered = undone.added().isEmpty() && undone.removed().isEmpty();
    Iterator<Bytes> versions = set.history().apply(change.path()).iterator();
    for (int count = 0; count < MOST_VERSIONS; count++) {
      if (!versions.hasNext()) {
        // The step that made the file.
        return count > 0 && Step.of(List.of(), newer).equals(undone);
      }
      Bytes version = versions.next();
      List<String> older = lines(version);
      if (version.equals(change.after()) || (!reordered && Step.of(older, newer).equals(undone))) {
        return true;
      }
      newer = older;
    }
    return false;
  }

  private static List<String> lines(Bytes content) {
    return content
        .textWithoutBom()
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty())
        .sorted()
        .toList();
  }
}
