package dev.ironlint.guard.tests;

import dev.ironlint.guard.ChangeSet;
import dev.ironlint.guard.tests.read.Code;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The words and numbers in the files that a change leaves behind, whatever their format. */
final class WrittenValues {
  private static final Pattern VALUE = Pattern.compile("\\w+");

  /** A format may put a key of a few words before each value. */
  private static final int WIDEST_GAP = 6;

  private final List<List<String>> files;

  WrittenValues(ChangeSet set) {
    files = set.changes().stream().map(change -> values(change.afterOrEmpty().text())).toList();
  }

  private static List<String> values(String text) {
    return VALUE.matcher(text).results().map(MatchResult::group).toList();
  }

  static List<String> values(Code row) {
    return row.tokens().stream()
        .filter(token -> !Code.isWord(token))
        .flatMap(token -> values(token).stream())
        .toList();
  }

  /** Whether some file has the row's literals in their order, and close together. */
  boolean holds(Code row) {
    List<String> wanted = values(row);
    return files.stream().anyMatch(file -> holds(file, wanted));
  }

  private static boolean holds(List<String> file, List<String> wanted) {
    for (int start = 0; start < file.size(); start++) {
      int found = 0;
      int gap = WIDEST_GAP;
      for (int at = start; at < file.size() && found < wanted.size() && gap <= WIDEST_GAP; at++) {
        boolean next = file.get(at).equals(wanted.get(found));
        found += next ? 1 : 0;
        gap = next ? 0 : gap + 1;
      }
      if (found == wanted.size()) {
        return true;
      }
    }
    return false;
  }
}
