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
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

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

  /** Comparing lines takes a pass for each pair of a deleted and a new file. */
  private static final int MAX_PAIRS = 2500;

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
    moves.pairByLines();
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

  /** As git does, takes a file that kept at least half of another's lines for its successor. */
  private void pairByLines() {
    if ((long) gone.size() * created.size() > MAX_PAIRS) {
      return;
    }
    Map<Path, Set<String>> fresh = new LinkedHashMap<>();
    created.forEach((path, content) -> fresh.put(path, lines(content)));
    for (Path source : List.copyOf(gone.keySet())) {
      Set<String> old = lines(gone.getOrDefault(source, Bytes.EMPTY));
      Path best = null;
      long most = (old.size() - 1L) / 2;
      for (Map.Entry<Path, Set<String>> candidate : fresh.entrySet()) {
        long kept = old.stream().filter(candidate.getValue()::contains).count();
        if (kept > most) {
          best = candidate.getKey();
          most = kept;
        }
      }
      if (best != null) {
        sources.put(best, source);
        fresh.remove(best);
        created.remove(best);
        gone.remove(source);
      }
    }
  }

  private static Set<String> lines(Bytes content) {
    return content.latin1().lines().filter(line -> !line.isBlank()).collect(Collectors.toSet());
  }

  private static Path lastNames(Path path, int count) {
    return path.subpath(Math.max(0, path.getNameCount() - count), path.getNameCount());
  }
}
