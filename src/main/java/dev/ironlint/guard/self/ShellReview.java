package dev.ironlint.guard.self;

import dev.ironlint.change.Edit;
import dev.ironlint.shell.effects.FileEffect;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What can be told about a shell command before it runs.
 *
 * @param refusal why the agent may not run it
 * @param readOnly whether it provably changes no file
 * @param background whether it may go on writing after the tool call returns
 * @param directories where it works, as far as it says: the start, each `cd`, each written file's
 * @param restoresFiles whether it has git put stored content into the working tree: stash, restore,
 *     checkout, switch, reset, merge, pull, rebase, cherry-pick, revert
 * @param knownWrites the writes whose result is certain, taken together, if there are any
 * @param uncertain what it does to the other files that it names
 */
public record ShellReview(
    @Nullable String refusal,
    boolean readOnly,
    boolean background,
    List<Path> directories,
    boolean restoresFiles,
    @Nullable Edit knownWrites,
    Supplier<List<FileEffect>> uncertain) {
  /** For a command that is refused, or changes nothing. */
  ShellReview(@Nullable String refusal, List<Path> directories) {
    this(refusal, refusal == null, false, directories, false, null, List::of);
  }
}
