package dev.ironlint.shell;

import java.util.List;

/**
 * What comes of a command.
 *
 * @param dependable whether it seldom fails, so that what follows its {@code &&} can be counted on
 */
record CommandResult(StreamContent printed, boolean dependable) {
  static final CommandResult SILENT = new CommandResult(StreamContent.EMPTY, true);
  static final CommandResult UNKNOWN = new CommandResult(StreamContent.UNKNOWN, false);

  static CommandResult ofAll(List<CommandResult> outcomes) {
    if (outcomes.size() == 1) {
      return outcomes.getFirst();
    }
    return new CommandResult(
        StreamContent.joined(outcomes.stream().map(CommandResult::printed).toList()),
        outcomes.stream().allMatch(CommandResult::dependable));
  }

  /** For a command that may not run. */
  CommandResult inDoubt() {
    return new CommandResult(printed.inDoubt(), false);
  }
}
