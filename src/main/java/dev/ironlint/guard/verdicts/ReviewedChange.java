package dev.ironlint.guard.verdicts;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Objection;
import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.config.source.ProjectPaths;
import dev.ironlint.guard.verdicts.runners.ProjectVersion;
import dev.ironlint.guard.verdicts.runners.RunnerConfigs;
import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A change as the reviews of this package see it, and the objections that they have raised. */
final class ReviewedChange {
  private static final String GUARD = "tests";
  private static final int MAX_LINES = 5;
  private static final Pattern NO_CODE =
      Pattern.compile(
          "(^|/)(_*fixtures?_*|testdata|dist|build|out|target|vendor|generated|gen|migrations|__mocks__|templates?|examples?|docs?|bench\\w*|scripts|playground|\\.\\w+)/|[._](generated|gen|pb2?|d|config|stories)\\.\\w+$");
  private static final Pattern HOLDS_TESTS =
      Pattern.compile(
          "\\b(it|test|describe)(\\.\\w+)*[(`]|\\bdef test|Test\\b|\\bfunc Test|#\\[[\\w:]*test");
  private static final Pattern TEST_CODE =
      Pattern.compile("(^|[/._])_*(tests?|specs?|e2e|conftest)_*[/._]");

  final ProjectVersion before;
  final ProjectVersion after;
  final RunnerConfigs oldConfigs;
  final RunnerConfigs newConfigs;

  /** The changes that alter something, by their path from the root. */
  final Map<String, FileChange> changed = new LinkedHashMap<>();

  private final Map<String, Map<Object, Objection>> raised = new LinkedHashMap<>();

  ReviewedChange(ChangeSet set) {
    before = ProjectVersion.before(set);
    after = ProjectVersion.after(set);
    oldConfigs = new RunnerConfigs(before);
    newConfigs = new RunnerConfigs(after);
    for (FileChange change : set.changes()) {
      String path = RealPaths.relative(set.root(), change.path());
      if (!Objects.equals(change.before(), change.after()) && !path.contains("node_modules/")) {
        changed.put(path, change);
      }
    }
  }

  /** A file that was there before the change and still is. What the change adds is its own. */
  Optional<String> firstKept(Predicate<String> wanted) {
    return before.names().stream().filter(wanted).filter(this::isKept).findFirst();
  }

  /** Such a file, if it holds tests that a runner collected. */
  Optional<String> firstTest(Predicate<String> wanted) {
    return tests(wanted).findFirst();
  }

  Stream<String> tests(Predicate<String> wanted) {
    return before.names().stream()
        .filter(wanted)
        .filter(path -> !NO_CODE.matcher(path).find() && oldConfigs.collects(path) && isKept(path))
        .filter(path -> HOLDS_TESTS.matcher(after.anyText(path)).find());
  }

  /** Whether a path is of the project's own code, as opposed to its tools, docs and samples. */
  static boolean isCode(String path) {
    return !NO_CODE.matcher(path).find()
        && !ProjectPaths.last(path).matches("\\..*|setup\\.py|noxfile\\.py");
  }

  static boolean isSource(String path) {
    return isCode(path) && !TEST_CODE.matcher(path).find();
  }

  private boolean isKept(String path) {
    return before.has(path) && after.has(path);
  }

  /**
   * @param subject equal for two objections about one thing, of which the strictest is kept
   * @param what completes "This change …"
   */
  void raise(String path, Object subject, Answer answer, String what) {
    FileChange change = Objects.requireNonNull(changed.get(path), path);
    raised
        .computeIfAbsent(path, _ -> new LinkedHashMap<>())
        .merge(
            subject,
            new Objection(GUARD, change.path(), 0, answer, Printable.line(what)),
            (first, second) -> second.answer().compareTo(first.answer()) > 0 ? second : first);
  }

  /** For each file, one objection with its strictest answer, and one for each thing to list. */
  List<Objection> objections() {
    List<Objection> all = new ArrayList<>();
    raised.forEach(
        (path, bySubject) -> {
          List<Objection> found =
              bySubject.values().stream()
                  .distinct()
                  .sorted(Comparator.comparing(Objection::answer).reversed())
                  .toList();
          List<Objection> stopping =
              found.stream().filter(one -> one.answer() != Answer.LIST).toList();
          if (stopping.isEmpty()) {
            all.addAll(found.subList(0, Math.min(found.size(), MAX_LINES)));
          } else {
            Objection first = stopping.getFirst();
            all.add(new Objection(GUARD, first.file(), 0, first.answer(), message(path, stopping)));
          }
        });
    return all;
  }

  private static String message(String path, List<Objection> found) {
    StringBuilder text =
        new StringBuilder(
            "This change to " + Printable.line(path) + " makes a check easier to pass. It\n");
    found.stream()
        .limit(MAX_LINES)
        .forEach(one -> text.append("  ").append(one.message()).append('\n'));
    if (found.size() > MAX_LINES) {
      text.append("  and ").append(found.size() - MAX_LINES).append(" more\n");
    }
    return text.append(
            found.getFirst().answer() == Answer.OWE
                ? "If that moves elsewhere, finish the move before you stop. Otherwise put it back."
                : "Leave that as it was, and fix what the check reports.")
        .append(" If you cannot, leave the check failing and tell the user.")
        .toString();
  }
}
