package dev.ironlint.guard.tests;

import dev.ironlint.guard.tests.read.Code;
import dev.ironlint.guard.tests.read.TestCase;
import dev.ironlint.guard.tests.read.TestMark;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the conditions that single out the rows which a table has gained. */
final class NewRows {
  /** To differ from nothing is only to be set. */
  private static final Pattern IS_SET =
      Pattern.compile("(?:!==?| is not )(?:nil|null|undefined|None|0|\"\")(?![\\w.])");

  private static final Pattern WIDENS = Pattern.compile("!|\\|\\||\\b(?:not|or)\\b");

  private NewRows() {}

  /** Whether the condition asks for a name or a value that no old row has, and all those stay. */
  static boolean aloneMeet(String condition, TestCase old, TestCase now) {
    if (WIDENS.matcher(IS_SET.matcher(condition).replaceAll("")).find()
        || !now.body().rows().containsAll(old.body().rows())) {
      return false;
    }
    Set<String> onlyNew = atoms(now.body().rows());
    onlyNew.removeAll(atoms(old.body().rows()));
    return Arrays.stream(condition.split("[^\\w ]+")).anyMatch(onlyNew::contains);
  }

  /** Whether each mark of this spelling stands in the code of a new row, and all old rows stay. */
  static boolean hold(TestMark mark, TestCase old, TestCase now) {
    String line = mark.file().shown(mark.line());
    long marks =
        now.body().marks().stream()
            .filter(each -> each.file().shown(each.line()).equals(line))
            .count();
    return now.body().rows().containsAll(old.body().rows())
        && marks
            <= now.body().rows().stream()
                .filter(row -> row.text().replace(" ", "").contains(line.replace(" ", "")))
                .count();
  }

  private static Set<String> atoms(List<Code> rows) {
    Set<String> atoms = new HashSet<>();
    rows.forEach(row -> atoms.addAll(row.atoms()));
    return atoms;
  }
}
