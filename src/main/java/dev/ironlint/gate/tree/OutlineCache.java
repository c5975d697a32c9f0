package dev.ironlint.gate.tree;

import dev.ironlint.gate.state.SavedVersion;
import dev.ironlint.gate.state.Stamp;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Spares each turn's first command the reading of large untracked data. Thread-safe. */
public final class OutlineCache {
  private static final int MIN_BYTES = 16 << 10;
  private static final int MAX_FILES = 20_000;

  private record Known(Stamp stamp, List<Object> rules, SavedVersion outline) {}

  private final Map<Path, Known> known = new ConcurrentHashMap<>();

  SavedVersion get(Path file, Stamp stamp, List<Object> rules, Supplier<SavedVersion> save) {
    Known earlier = known.get(file);
    if (earlier != null && earlier.stamp().equals(stamp) && earlier.rules().equals(rules)) {
      return earlier.outline();
    }
    SavedVersion version = save.get();
    if (version.marks() != null && stamp.size() >= MIN_BYTES) {
      if (known.size() >= MAX_FILES) {
        known.clear();
      }
      known.put(file, new Known(stamp, rules, version));
    }
    return version;
  }
}
