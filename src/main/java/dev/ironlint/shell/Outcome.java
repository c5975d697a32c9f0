package dev.ironlint.shell;

import java.util.List;

/**
 * What comes of a command.
 *
 * @param dependable whether it seldom fails, so that what follows its {@code &&} can be counted on
 */
record Outcome(Content printed, boolean dependable) {
  static final Outcome SILENT = new Outcome(Content.EMPTY, true);
  static final Outcome UNKNOWN = new Outcome(Content.UNKNOWN, false);

  static Outcome ofAll(List<Outcome> outcomes) {
    if (outcomes.size() == 1) {
      return outcomes.getFirst();
    }
    return new Outcome(
        Content.joined(outcomes.stream().map(Outcome::printed).toList()),
        outcomes.stream().allMatch(Outcome::dependable));
  }

  /** For a command that may not run. */
  Outcome inDoubt() {
    return new Outcome(printed.inDoubt(), false);
  }
}
