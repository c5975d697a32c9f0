package dev.ironlint.guard.self.attempts;

import dev.ironlint.guard.self.switches.ProtectedFile;
import dev.ironlint.guard.self.switches.SwitchFiles;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Once;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Supplier;

/** The switches that exist for a session's project and user, by their real names. */
final class NearbySwitches {
  private final Supplier<Map<Path, ProtectedFile>> existing;

  NearbySwitches(SwitchFiles files, Path start) {
    this.existing = Once.of(() -> find(files, start));
  }

  /** The first that is among the files meant, and whose loss would take anything from the gate. */
  Optional<Map.Entry<Path, ProtectedFile>> firstInUse(BiPredicate<Path, ProtectedFile> meant) {
    return existing.get().entrySet().stream()
        .filter(file -> meant.test(file.getKey(), file.getValue()))
        .filter(file -> file.getValue().isInUse(file.getKey()))
        .findFirst();
  }

  private static Map<Path, ProtectedFile> find(SwitchFiles files, Path start) {
    Path root = start;
    while (!root.resolve(Policy.FILE_NAME).toFile().exists() && root.getParent() != null) {
      root = RealPaths.parent(root);
    }
    Map<Path, ProtectedFile> existing = new LinkedHashMap<>();
    for (Path top : new LinkedHashSet<>(List.of(root.getParent() == null ? start : root, start))) {
      for (var candidate : files.around(top).entrySet()) {
        Path file = candidate.getKey();
        if (file.toFile().exists()) {
          Path named = RealPaths.ofEntry(file);
          existing.put(named, candidate.getValue());
          existing.put(RealPaths.of(file), candidate.getValue());
        }
      }
    }
    return existing;
  }
}
