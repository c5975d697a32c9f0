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

  /** A policy that was never approved, has changed since, or whose approval cannot be read. */
  record Untrusted(Path file, String reason, Set<Path> sources) implements Unusable {}

  /** A policy that does not load. */
  record Invalid(Path file, String reason, Set<Path> sources) implements Unusable {}

  /** An approved policy that is gone, other than by checking out a commit without it. */
  record Vanished(Path file, String reason, Set<Path> sources) implements Unusable {}
}
