package dev.ironlint.policy;

import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.Optional;

/** Where the loader finds policy files, so that its caller can vet the very bytes that count. */
@FunctionalInterface
public interface PolicySource {
  Optional<Bytes> read(Path file);

  /** The path with its symlinks followed. */
  default Path real(Path path) {
    return RealPaths.of(path);
  }

  /** The directory that holds a pinned commit's files, or empty if they were not fetched. */
  default Optional<Path> copyOf(Pin pin) {
    return Optional.empty();
  }
}
