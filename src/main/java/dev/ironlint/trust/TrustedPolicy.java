package dev.ironlint.trust;

import dev.ironlint.policy.Method;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.Map;

/** A policy that a person approved. Only this package makes one, and checks run from no other. */
public final class TrustedPolicy {
  private final Policy policy;
  private final Map<Path, Bytes> scripts;

  TrustedPolicy(Policy policy, Map<Path, Bytes> scripts) {
    this.policy = policy;
    this.scripts = scripts;
  }

  /** A policy that ships with IronLint. It holds no shell command, so it needs no approval. */
  public static TrustedPolicy builtIn(Policy policy) {
    if (policy.checks().stream().anyMatch(check -> check.method() instanceof Method.Shell)) {
      throw new IllegalArgumentException("a shell command needs a person's approval");
    }
    return new TrustedPolicy(policy, Map.of());
  }

  public Policy policy() {
    return policy;
  }

  /** The scripts that the approval covers, by absolute path. */
  public Map<Path, Bytes> scripts() {
    return scripts;
  }
}
