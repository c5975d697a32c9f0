package dev.ironlint.guard.tests;

import dev.ironlint.guard.tests.read.Code;
import dev.ironlint.guard.tests.read.TestCase;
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

  private static Set<String> atoms(List<Code> rows) {
    Set<String> atoms = new HashSet<>();
    rows.forEach(row -> atoms.addAll(row.atoms()));
    return atoms;
  }
}
