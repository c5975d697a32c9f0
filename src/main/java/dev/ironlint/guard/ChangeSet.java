package dev.ironlint.guard;

import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Changes to a project's files, with the whole project on either side of them.
 *
 * @param trackedFiles the project's files relative to the root; costs a git call when first asked
 * @param history earlier contents of a file, newest first, for finding one that parses
 */
public record ChangeSet(
    Path root,
    List<FileChange> changes,
    FileView before,
    FileView after,
    Supplier<List<String>> trackedFiles,
    Function<Path, Stream<Bytes>> history) {
  /** Git still lists a file that was deleted but not staged. */
  public boolean keeps(String file) {
    return after.read(root.resolve(file)).isPresent();
  }

  /** The same project, with only these changes to judge. */
  public ChangeSet with(List<FileChange> judged) {
    return new ChangeSet(root, judged, before, after, trackedFiles, history);
  }
}
