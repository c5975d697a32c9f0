package dev.ironlint.linter.kind;

import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.NewFindings;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A baseline that does not parse hides its findings. Repairing it must not make them new. */
final class Unlinted {
  private Unlinted() {}

  static String remark(String tool) {
    return tool
        + " could not check the project as it was before, so only findings on changed lines count.";
  }

  /** The syntax errors, wherever they show, and the other findings on lines that changed. */
  static List<Finding> surelyNew(
      Bytes before, Bytes after, List<Finding> findings, Predicate<Finding> isSyntaxError) {
    Set<Finding> onChangedLines =
        new HashSet<>(NewFindings.onChangedLines(before, after, findings));
    return findings.stream().filter(isSyntaxError.or(onChangedLines::contains)).toList();
  }
}
