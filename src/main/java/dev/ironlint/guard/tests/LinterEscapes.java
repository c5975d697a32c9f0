package dev.ironlint.guard.tests;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.tests.read.TestLanguage;
import dev.ironlint.syntax.Grammar;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Resources;
import dev.ironlint.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lists the ways round a check that no linter reports, when a change adds one. */
final class LinterEscapes {
  private record Escape(
      String family, String word, String regex, String what, boolean sourceOnly) {}

  private record Use(String path, int line, String text, String what) {}

  private static final List<Escape> ALL = readTable();
  private static final Map<String, Words> WORDS =
      Map.copyOf(
          ALL.stream()
              .collect(
                  groupingBy(
                      Escape::family,
                      mapping(
                          Escape::word,
                          collectingAndThen(toList(), words -> new Words(words, false))))));

  private final List<Use> before = new ArrayList<>();
  private final List<Use> after = new ArrayList<>();

  private static List<Escape> readTable() {
    var escapes = new ArrayList<Escape>();
    boolean sourceOnly = false;
    Pattern gap = Pattern.compile(" {2,}");
    for (String line : Resources.read("dev/ironlint/syntax/escapes.txt").split("\n")) {
      sourceOnly |= line.equals("[source]");
      String[] cells = gap.split(line);
      if (cells.length == 4) {
        escapes.add(new Escape(cells[0], cells[1], cells[2], cells[3], sourceOnly));
      }
    }
    return List.copyOf(escapes);
  }

  void add(String path, Grammar grammar, FileChange change) {
    Words words = WORDS.get(grammar.family());
    if (words != null && change.beforeOrEmpty().size() + change.afterOrEmpty().size() < 8_000_000) {
      find(path, grammar, words, change.beforeOrEmpty(), before);
      find(path, grammar, words, change.afterOrEmpty(), after);
    }
  }

  private static void find(
      String path, Grammar grammar, Words words, Bytes content, List<Use> uses) {
    if (!words.occurIn(content)) {
      return;
    }
    String text = content.textWithoutBom();
    for (Escape escape : ALL) {
      if (escape.family().equals(grammar.family())
          && text.contains(escape.word())
          && !(escape.sourceOnly() && TestLanguage.isTestCode(path))) {
        int line = 1;
        int counted = 0;
        for (Matcher match = Pattern.compile(escape.regex()).matcher(text); match.find(); ) {
          for (; counted < match.start(); counted++) {
            line += text.charAt(counted) == '\n' ? 1 : 0;
          }
          int end = text.indexOf('\n', match.start());
          int start = Math.max(text.lastIndexOf('\n', match.start()) + 1, match.start() - 200);
          String shown =
              text.substring(start, Math.min(end < 0 ? text.length() : end, match.start() + 200))
                  .strip();
          if (escape.what().contains("coverage") || !shown.matches("(?://|\\*|#).*")) {
            uses.add(new Use(path, line, shown, escape.what()));
          }
        }
      }
    }
  }

  /** A line that moves is not new, and neither is one that is edited. */
  void judge(TestFindings findings) {
    List<Use> added = TestDelta.without(after, before, use -> List.of(use.text(), use.what()));
    List<Use> removed = TestDelta.without(before, after, use -> List.of(use.text(), use.what()));
    for (Use use : TestDelta.without(added, removed, each -> List.of(each.path(), each.what()))) {
      findings.add(
          Answer.LIST, use.path(), use.line(), use.what() + ": " + TestFindings.quote(use.text()));
    }
  }
}
