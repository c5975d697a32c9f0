package dev.ironlint.gate.pipeline;

import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.trust.PolicyStatus;
import dev.ironlint.trust.TrustedPolicy;
import java.nio.file.Path;
import java.util.Optional;

/** Says which policy governs a directory. One is made for each call. */
@FunctionalInterface
public interface PolicyLookup {
  Optional<PolicyStatus> governing(Path directory);

  default Optional<PolicyStatus> governingFile(Path file) {
    return governing(RealPaths.parent(file));
  }

  default Optional<Path> rootOf(Path file) {
    return governingFile(file).map(status -> RealPaths.parent(status.file()));
  }

  /** The policy if it is in force, and otherwise one that only has the guards. */
  static Policy inForce(PolicyStatus status) {
    return status instanceof PolicyStatus.Trusted(TrustedPolicy trusted)
        ? trusted.policy()
        : Policy.guardsOnly(status.file());
  }
}
