package dev.ironlint.trust;

import java.nio.file.Path;
import java.util.Set;

/** Whether a policy may be enforced. Each reason is a whole message, with its remedy. */
public sealed interface PolicyStatus {
  /** The policy file, which may no longer exist. */
  Path file();

  record Trusted(TrustedPolicy trusted) implements PolicyStatus {
    @Override
    public Path file() {
      return trusted.policy().file();
    }
  }

  /** A policy that refuses edits until a person acts. */
  sealed interface Unusable extends PolicyStatus {
    String reason();

    /** The files that make it up, as far as they are known; editing them stays possible. */
    Set<Path> sources();
  }

  /** Never approved, changed since, or its approval cannot be read. */
  record Untrusted(Path file, String reason, Set<Path> sources) implements Unusable {}

  /** It does not load. */
  record Invalid(Path file, String reason, Set<Path> sources) implements Unusable {}

  /** It was approved and is gone, other than by checking out a commit without it. */
  record Vanished(Path file, String reason, Set<Path> sources) implements Unusable {}
}
