package dev.ironlint.trust;

import dev.ironlint.os.Invocation;
import dev.ironlint.policy.Policy;
import dev.ironlint.policy.Preset;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Finds, loads and vets policies. Thread-safe; what it caches never changes an answer. */
public final class Policies {
  public Policies(Map<String, Preset> presets) {}

  /** The policy that governs the files directly in a directory, which need not exist yet. */
  public Optional<Standing> governing(Path directory, Invocation invocation) {
    throw new UnsupportedOperationException();
  }

  /** The standing of one policy file. */
  public Standing standingOf(Path file, Invocation invocation) {
    throw new UnsupportedOperationException();
  }

  /**
   * Loads a policy without asking whether it is trusted.
   *
   * @throws Problem with file, line and column, if it is invalid
   */
  public Policy load(Path file) {
    throw new UnsupportedOperationException();
  }

  /** Records a person's approval of the policy as it is now. */
  public void approve(Path file, Invocation invocation) {
    throw new UnsupportedOperationException();
  }

  /** Whether any version of this project's policy was ever approved. */
  public boolean everApproved(Path file, Invocation invocation) {
    throw new UnsupportedOperationException();
  }

  /** The file that holds, or would hold, this project's approvals. */
  public Path approvalFile(Path file, Invocation invocation) {
    throw new UnsupportedOperationException();
  }
}
