package dev.ironlint.linter.kind;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.change.Content;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.NewFindings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells which findings of a whole-project run are new, in changed files and in others. */
public final class ProjectFindings {
  private ProjectFindings() {}

  /** Tells which of one file's findings are new. */
  interface Comparison {
    List<Finding> added(Bytes before, List<Finding> old, Bytes after, List<Finding> now);
  }

  /**
   * @param old the findings of the project as it was, under the names that its files had then
   * @param changes of two with one path, the first counts
   */
  public static List<Finding> added(
      List<Finding> old, List<Finding> now, List<ChangedFile> changes) {
    return PastedCode.excuse(
        List.copyOf(byPath(changes).values()),
        old,
        fileByFile(old, byFile(now), changes, NewFindings::addedOrGrown));
  }

  /** Compares each file with what it was, under the name that it had. Pasted code counts as new. */
  static List<Finding> fileByFile(
      List<Finding> old,
      Map<Path, List<Finding>> now,
      List<ChangedFile> changes,
      Comparison comparison) {
    Map<Path, ChangedFile> byPath = byPath(changes);
    RenamedPaths moves = new RenamedPaths(changes);
    Map<Path, List<Finding>> earlier = byFile(old);
    List<Finding> added = new ArrayList<>();
    now.forEach(
        (file, findings) -> {
          ChangedFile change = byPath.get(file);
          if (change != null && !change.hasBaseline()) {
            added.addAll(findings);
            return;
          }
          Bytes after = (change == null ? Content.onDisk(file) : change.current()).bytes();
          Bytes before = change == null ? after : change.baseline().bytes();
          List<Finding> then = earlier.getOrDefault(moves.origin(file), List.of());
          added.addAll(comparison.added(before, moves.reworded(then, findings), after, findings));
        });
    return added;
  }

  /** The failing tests that did not fail before. A test's name may hold that of its file. */
  public static List<Finding> addedTests(
      List<Finding> old, List<Finding> now, List<ChangedFile> changes) {
    RenamedPaths moves = new RenamedPaths(changes);
    Set<String> current = now.stream().map(Finding::rule).collect(Collectors.toSet());
    Map<String, Integer> excuses = new HashMap<>();
    old.forEach(test -> excuses.merge(moves.reworded(test.rule(), current), 1, Integer::sum));
    return now.stream().filter(test -> excuses.merge(test.rule(), -1, Integer::sum) < 0).toList();
  }

  /** Of two changes with one path, the first counts. */
  static Map<Path, ChangedFile> byPath(List<ChangedFile> changes) {
    Map<Path, ChangedFile> byPath = new HashMap<>();
    changes.forEach(change -> byPath.putIfAbsent(change.path(), change));
    return byPath;
  }

  private static Map<Path, List<Finding>> byFile(List<Finding> findings) {
    return findings.stream()
        .collect(Collectors.groupingBy(Finding::file, LinkedHashMap::new, Collectors.toList()));
  }
}
