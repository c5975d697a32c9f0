package dev.ironlint.edit;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a patch does to one file. */
sealed interface Section {
  Path path();

  record Add(Path path, String content) implements Section {}

  record Delete(Path path) implements Section {}

  record Update(Path path, @Nullable Path moveTo, List<Hunk> hunks) implements Section {}
}
