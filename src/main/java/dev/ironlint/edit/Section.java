package dev.ironlint.edit;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a patch does to one file. */
sealed interface Section {
  Path path();

  record Add(Path path, String content) implements Section {}

  record Delete(Path path) implements Section {}

  record Update(Path path, @Nullable Path moveTo, List<Hunk> hunks) implements Section {}

  static List<Path> targets(List<Section> sections) {
    Set<Path> targets = new LinkedHashSet<>();
    for (Section section : sections) {
      targets.add(section.path());
      if (section instanceof Update update && update.moveTo() != null) {
        targets.add(update.moveTo());
      }
    }
    return List.copyOf(targets);
  }
}
