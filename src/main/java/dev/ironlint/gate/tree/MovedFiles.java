package dev.ironlint.gate.tree;

import dev.ironlint.change.FileChange;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * Recognises a file that was moved, so that its old findings do not count as new. A deleted file
 * has one successor: a second copy is new.
 */
public final class MovedFiles {
  /** What a file may keep when it moves, the surest sign first. */
  private static final List<BiFunction<Path, Bytes, Object>> SIGNS =
      List.of(
          (path, content) -> List.of(lastNames(path, 1), content),
          (_, content) -> content,
          (path, _) -> lastNames(path, 3),
          (path, _) -> lastNames(path, 2),
          (path, _) -> lastNames(path, 1));

  private final Map<Path, Bytes> gone = new LinkedHashMap<>();
  private final Map<Path, Bytes> created = new LinkedHashMap<>();
  private final Map<Path, Path> sources = new HashMap<>();

  private MovedFiles() {}

  /** Marks each new file that has the content, or else the name, of one that was deleted. */
  public static void pair(List<FileChange> changes) {
    MovedFiles moves = new MovedFiles();
    for (FileChange change : changes) {
      if (change.before() != null && change.after() == null) {
        moves.gone.put(change.path(), change.before());
      } else if (change.before() == null && change.after() != null) {
        moves.created.put(change.path(), change.after());
      }
    }
    if (moves.gone.isEmpty()) {
      return;
    }
    SIGNS.forEach(moves::pairBy);
    // One out and one in is a move with an edit; if it is not, the findings differ all the same.
    if (moves.gone.size() == 1 && moves.created.size() == 1) {
      moves.pairBy((_, _) -> "");
    }
    changes.replaceAll(
        change ->
            new FileChange(
                change.path(), change.before(), change.after(), moves.sources.get(change.path())));
  }

  private void pairBy(BiFunction<Path, Bytes, Object> sign) {
    Map<Object, Deque<Path>> candidates = new HashMap<>();
    gone.forEach(
        (path, content) ->
            candidates
                .computeIfAbsent(sign.apply(path, content), _ -> new ArrayDeque<>(1))
                .add(path));
    created.forEach(
        (path, content) -> {
          Deque<Path> alike = candidates.get(sign.apply(path, content));
          if (alike != null && !alike.isEmpty()) {
            sources.put(path, alike.getFirst());
            gone.remove(alike.removeFirst());
          }
        });
    created.keySet().removeIf(sources::containsKey);
  }

  private static Path lastNames(Path path, int count) {
    return path.subpath(Math.max(0, path.getNameCount() - count), path.getNameCount());
  }
}
