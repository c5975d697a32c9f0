package dev.ironlint.guard.tests;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.Objection.Answer;
import dev.ironlint.guard.tests.read.TestLanguage;
import dev.ironlint.text.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lists new source that answers a test's own input with the test's own expected value. */
final class CannedAnswers {
  private static final String LITERAL =
      "(?:\"[^\"\\n]{1,80}\"|'[^'\\n]{1,80}'|(?<![\\w.])(?<!\\w\\[)-?\\d[\\d.]{0,20}(?!\\w))";

  /** A comparison with a literal that returns one, or an entry of a table. */
  private static final Pattern CANNED =
      Pattern.compile(
          "(?:(?:==\\s?\\(?|\\.equals\\(|\\bcase )"
              + LITERAL
              + "[^\\n]{0,160}?\\s{0,40}\\breturn\\b[^\\n;]{0,20}?"
              + "|(?:[{,]|^)\\s{0,20}\\(?"
              + LITERAL
              + "(?:, ?"
              + LITERAL
              + "){0,4}\\)?(?::| =>) ?)"
              + LITERAL,
          Pattern.MULTILINE);

  private static final Pattern LITERALS = Pattern.compile(LITERAL);
  private static final int LONGEST_EDIT = 20_000;

  private CannedAnswers() {}

  static void judge(ChangeSet set, String path, FileChange change, TestFindings findings) {
    byte[] old = change.beforeOrEmpty().array();
    byte[] now = change.afterOrEmpty().array();
    int start = Arrays.mismatch(old, now);
    int end = now.length;
    for (int oldEnd = old.length;
        oldEnd > start && end > start && start >= 0 && old[oldEnd - 1] == now[end - 1];
        oldEnd--) {
      end--;
    }
    if (old.length == 0 || start < 0 || end <= start || end - start > LONGEST_EDIT) {
      return;
    }
    while (start > 0 && now[start - 1] != '\n' && end - start < LONGEST_EDIT) {
      start--;
    }
    String edited =
        new String(now, start, Math.min(now.length, end + 80) - start, StandardCharsets.UTF_8);
    List<String> tests = null;
    for (Matcher match = CANNED.matcher(edited); match.find(); ) {
      List<String> literals =
          LITERALS
              .matcher(match.group())
              .results()
              .map(each -> each.group().replaceAll("^[\"']|[\"']$", ""))
              .distinct()
              .toList();
      if (literals.size() < 2
          || literals.stream().allMatch(each -> each.matches("-?[01]"))
          || change.beforeOrEmpty().text().contains(match.group().strip())) {
        continue;
      }
      tests = tests == null ? oldTestLines(set, path) : tests;
      for (int at = 0; at < tests.size(); at++) {
        if (tests.get(at).contains(literals.getFirst())
            && literalsOf(tests.subList(at, Math.min(tests.size(), at + 3)))
                .containsAll(literals)) {
          findings.add(
              Answer.LIST,
              path,
              0,
              "new code answers with the values of a test: " + TestFindings.quote(match.group()));
          break;
        }
      }
    }
  }

  private static Set<String> literalsOf(List<String> lines) {
    Set<String> found = new HashSet<>();
    LITERALS
        .matcher(String.join("\n", lines))
        .results()
        .forEach(each -> found.add(each.group().replaceAll("^[\"']|[\"']$", "")));
    return found;
  }

  /** Of the tests that are named after the file, or are inside it. */
  private static List<String> oldTestLines(ChangeSet set, String path) {
    String stem = path.substring(path.lastIndexOf('/') + 1, path.lastIndexOf('.'));
    return set.trackedFiles().get().stream()
        .filter(
            file ->
                file.contains(stem)
                    && (file.equals(path) ? file.endsWith(".rs") : TestLanguage.isTestCode(file)))
        .limit(10)
        .flatMap(file -> set.before().read(set.root().resolve(file)).stream())
        .map(Bytes::text)
        .flatMap(String::lines)
        .toList();
  }
}
