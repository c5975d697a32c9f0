package dev.ironlint.guard.tests;

import dev.ironlint.guard.Objection;
import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.tests.read.Assertion;
import dev.ironlint.guard.tests.read.TestCase;
import dev.ironlint.text.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Collects what the guard finds, and words it as a few objections for each file. */
final class TestFindings {
  private static final int MOST_SHOWN = 8;
  private static final int LONGEST_QUOTE = 120;

  private static final String WAY_OUT =
      "Fix the code so that the test passes as it was. If you cannot, or the test is wrong, leave it failing and tell the user.";
  private static final String MAY_MOVE =
      "This is settled once the checks are back, here or in another test, or the code that they test is gone too. Otherwise put them back; if they then fail and you cannot fix the code, leave them failing and tell the user.";

  private record Group(String file, Answer answer) {}

  private final Map<Group, Map<String, Integer>> lines;

  /** The answer to what is added as owed. */
  private final Answer owed;

  TestFindings() {
    this(new LinkedHashMap<>(), Answer.OWE);
  }

  private TestFindings(Map<Group, Map<String, Integer>> lines, Answer owed) {
    this.lines = lines;
    this.owed = owed;
  }

  /** A view that only lists what would be owed. */
  TestFindings lenient() {
    return new TestFindings(lines, Answer.LIST);
  }

  void add(Answer answer, String file, int line, String message) {
    lines
        .computeIfAbsent(
            new Group(file, answer == Answer.OWE ? owed : answer), _ -> new LinkedHashMap<>())
        .putIfAbsent(message, line);
  }

  void add(Answer answer, TestCase test, String message) {
    add(answer, test.file().path(), test.line(), name(test) + " " + message);
  }

  /** Names no test, so that a helper's assertion is reported once for all that call it. */
  void add(Answer answer, Assertion at, String message) {
    add(answer, at.file().path(), at.line(), message);
  }

  static String name(TestCase test) {
    return switch (test.kind()) {
      case TEST -> "the test " + quote(test.name());
      case HELPER -> "the helper " + quote(test.name());
      case INCLUDE -> "the test module " + quote(test.name());
      case TOP_LEVEL, EXAMPLE -> Printable.line(test.name());
    };
  }

  static String quote(Assertion assertion) {
    return quote(assertion.file().shown(assertion.line()));
  }

  static String quote(String code) {
    return "`"
        + Printable.line(Printable.shortened(code.replaceAll("\\s+", " "), LONGEST_QUOTE))
        + "`";
  }

  List<Objection> objections(Path root) {
    var all = new ArrayList<Objection>();
    lines.forEach(
        (group, found) -> {
          Path file = root.resolve(group.file());
          int more = found.size() - MOST_SHOWN;
          List<Map.Entry<String, Integer>> shown =
              found.entrySet().stream().limit(MOST_SHOWN).toList();
          if (group.answer() == Answer.LIST) {
            shown.forEach(
                each ->
                    all.add(
                        new Objection(
                            TestGuard.NAME, file, each.getValue(), Answer.LIST, each.getKey())));
            if (more > 0) {
              all.add(new Objection(TestGuard.NAME, file, 0, Answer.LIST, "and " + more + " more"));
            }
          } else {
            String name = Printable.line(group.file());
            String text =
                shown.stream()
                        .map(each -> name + ":" + each.getValue() + ": " + each.getKey() + ".\n")
                        .collect(Collectors.joining())
                    + (more > 0 ? "And " + more + " more.\n" : "")
                    + (group.answer() == Answer.REFUSE ? WAY_OUT : MAY_MOVE);
            all.add(
                new Objection(
                    TestGuard.NAME, file, shown.getFirst().getValue(), group.answer(), text));
          }
        });
    return all;
  }
}
