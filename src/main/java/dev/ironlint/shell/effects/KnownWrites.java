package dev.ironlint.shell.effects;

import dev.ironlint.change.Edit;
import dev.ironlint.change.FileChange;
import dev.ironlint.change.FileView;
import dev.ironlint.change.Rebuilt;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The writes of a shell command whose result is certain.
 *
 * @param actions those after the last one that could change any file
 * @param stale whether there was such a one
 */
public record KnownWrites(List<Action> actions, boolean stale, List<Path> targets) implements Edit {
  /** The writes whose result is certain, or null if the command has none. */
  public static @Nullable KnownWrites among(List<Action> all) {
    int first = all.size();
    while (first > 0 && all.get(first - 1).isConfined()) {
      first--;
    }
    // After a new link, a path may no longer name the file that it does now.
    if (all.stream()
        .flatMap(action -> action.touches().stream())
        .anyMatch(touch -> touch.effect() == FileEffect.Effect.LINK)) {
      return null;
    }
    List<Action> actions = all.subList(first, all.size());
    Set<Path> targets = new LinkedHashSet<>();
    Map<Path, List<Path>> movedFrom = new HashMap<>();
    for (Action action : actions) {
      boolean exact = Replay.isExact(action.step());
      for (FileEffect touch : action.touches()) {
        if (exact && !touch.path().toFile().isDirectory()) {
          targets.add(touch.path());
          if (touch.source() != null) {
            movedFrom.put(touch.path(), action.pathsMovedAway());
          }
        } else if (touch.effect().changesContent()) {
          targets.remove(touch.path());
          // Half of a move would read as a deletion.
          movedFrom.getOrDefault(touch.path(), List.of()).forEach(targets::remove);
        }
      }
    }
    return targets.isEmpty() ? null : new KnownWrites(actions, first > 0, List.copyOf(targets));
  }

  /** The files whose new content is among the changes, given what is now on disk. */
  public Set<Path> settled() {
    return applyTo(FileView.disk()) instanceof Rebuilt.Exact(var changes)
        ? changes.stream().map(FileChange::path).collect(Collectors.toSet())
        : Set.of();
  }

  @Override
  public Rebuilt applyTo(FileView files) {
    List<FileChange> changes =
        new ArrayList<>(new Replay(new PredictedFiles(files, stale)).run(actions));
    Set<Path> named = Set.copyOf(targets);
    changes.removeIf(change -> !named.contains(change.path()));
    return changes.isEmpty()
        ? new Rebuilt.Unknown("what the command writes depends on how it runs")
        : new Rebuilt.Exact(changes);
  }
}
