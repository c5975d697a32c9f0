package dev.ironlint.gate.tree;

import dev.ironlint.change.FileChange;
import dev.ironlint.os.RealPaths;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Recognises a file that was moved, so that its old findings do not count as new. */
public final class Moves {
  private Moves() {}

  /** Marks each new file that has the content, or else the name, of one that was deleted. */
  public static void pair(List<FileChange> changes) {
    Map<Object, Path> deleted = new HashMap<>();
    for (FileChange change : changes) {
      if (change.after() == null && change.before() != null) {
        deleted.put(change.before(), change.path());
        deleted.put(RealPaths.name(change.path()), change.path());
      }
    }
    if (deleted.isEmpty()) {
      return;
    }
    List<FileChange> created = changes.stream().filter(change -> change.before() == null).toList();
    List<FileChange> gone = changes.stream().filter(change -> change.after() == null).toList();
    // One out and one in is a move with an edit; if it is not, the findings differ all the same.
    Path onlySource = created.size() == 1 && gone.size() == 1 ? gone.getFirst().path() : null;
    changes.replaceAll(
        change -> {
          if (change.before() != null || change.after() == null) {
            return change;
          }
          Path source =
              deleted.getOrDefault(
                  change.after(), deleted.getOrDefault(RealPaths.name(change.path()), onlySource));
          return new FileChange(change.path(), null, change.after(), source);
        });
  }
}
