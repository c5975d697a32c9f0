package dev.ironlint.linter;

import dev.ironlint.policy.Preset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The known linters, and the language servers that stay warm for them. Thread-safe. */
public final class Linters implements AutoCloseable {
  /** Only a resident process gains from starting a language server. */
  public Linters(boolean keepWarm) {}

  /** The defaults of each known linter, by the name that `uses` takes. */
  public static Map<String, Preset> presets() {
    return Presets.ALL;
  }

  public LintResult lint(LintJob job) {
    throw new UnsupportedOperationException();
  }

  /** The linters that have a config somewhere among a project's files, by name. */
  public static List<String> configuredIn(Path root, List<String> relativeFiles) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
