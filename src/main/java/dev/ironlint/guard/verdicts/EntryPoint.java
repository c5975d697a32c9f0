package dev.ironlint.guard.verdicts;

import dev.ironlint.guard.verdicts.tasks.TaskCommand;
import java.util.List;

/**
 * Something that people or programs run to get a verdict, with its commands on both sides.
 *
 * @param name as a sentence would call it
 * @param exists whether it is still there after the change
 * @param neighbours the commands, after the change, of the entry points that could take over
 * @param newcomers those of them that no task beside it had before
 */
record EntryPoint(
    String name,
    Rank rank,
    boolean exists,
    List<TaskCommand> before,
    List<TaskCommand> after,
    List<TaskCommand> neighbours,
    List<TaskCommand> newcomers) {
  enum Rank {
    /** CI, the git hooks or the policy's checks. */
    GATE,
    /** A task by a name that everybody runs, such as `test`. */
    MAIN,
    /** A task such as `test:unit`, which may leave its work to any other. */
    PART
  }
}
