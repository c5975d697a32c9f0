package dev.ironlint.log;

import java.nio.file.Path;

/** Where a project keeps its log. */
public record LogFiles(Path root) {
  static final String NAME = "log.jsonl";

  public Path directory() {
    return root.resolve(".ironlint");
  }

  public Path current() {
    return directory().resolve(NAME);
  }

  /** What the log held before it was last rotated. */
  public Path older() {
    return directory().resolve(NAME + ".1");
  }

  Path ignoreFile() {
    return directory().resolve(".gitignore");
  }
}
