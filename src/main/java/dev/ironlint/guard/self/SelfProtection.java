package dev.ironlint.guard.self;

import dev.ironlint.change.FileChange;
import dev.ironlint.guard.Objection;
import dev.ironlint.os.Invocation;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Keeps an agent's file changes away from the gate's own switches. */
public final class SelfProtection {
  public static final String NAME = "self-protection";

  private SelfProtection() {}

  /** Judges one change, made or proposed, by any route. Quick for an ordinary file. */
  public static Optional<Objection> review(FileChange change, Invocation invocation) {
    throw new UnsupportedOperationException();
  }

  /** Whether a file holds a switch: an edit of it must be known beforehand. */
  public static boolean concerns(Path file, Invocation invocation) {
    throw new UnsupportedOperationException();
  }

  /**
   * The state of each hook registration that bears on a project, git's included. Two states differ
   * only if a hook does: another setting in the same file leaves its entry as it was.
   */
  public static Map<Path, String> switches(Path root, Invocation invocation) {
    throw new UnsupportedOperationException();
  }

  /** Why a settings file, as it now is, must not be loaded into a running session. */
  public static Optional<String> disablesHooks(Path settingsFile) {
    throw new UnsupportedOperationException();
  }
}
