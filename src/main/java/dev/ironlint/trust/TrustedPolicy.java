package dev.ironlint.trust;

import dev.ironlint.policy.Method;
import dev.ironlint.policy.Pin;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A policy that a person approved. Only this package makes one, and checks run from no other. */
public final class TrustedPolicy {
  private final Policy policy;
  private final Map<Path, Bytes> scripts;
  private final Set<Path> sources;
  private final Optional<Pin> awaited;
  private final Map<Method.Shell, ShellInputs> inputs =
      Collections.synchronizedMap(new IdentityHashMap<>());

  TrustedPolicy(Policy policy, Map<Path, Bytes> scripts, Set<Path> sources) {
    this(policy, scripts, sources, Optional.empty());
  }

  private TrustedPolicy(
      Policy policy, Map<Path, Bytes> scripts, Set<Path> sources, Optional<Pin> awaited) {
    this.awaited = awaited;
    this.policy = policy;
    this.scripts = scripts;
    this.sources = sources;
  }

  /** A policy that ships with IronLint. It holds no shell command, so it needs no approval. */
  public static TrustedPolicy builtIn(Policy policy) {
    if (policy.checks().stream().anyMatch(check -> check.method() instanceof Method.Shell)) {
      throw new IllegalArgumentException("a shell command needs a person's approval");
    }
    return new TrustedPolicy(policy, Map.of(), Set.of());
  }

  public Policy policy() {
    return policy;
  }

  /** The scripts that the approval covers, by absolute path. */
  public Map<Path, Bytes> scripts() {
    return scripts;
  }

  /** The real paths of all that the approval covers: policy files and scripts. */
  public Set<Path> sources() {
    return sources;
  }

  /** Worked out once for each of the policy's shell checks. */
  public ShellInputs inputsOf(Method.Shell shell) {
    return inputs.computeIfAbsent(shell, _ -> ShellInputs.of(shell, scripts));
  }

  /** What the person should know while this policy stands in for a newer one. */
  public Optional<String> notice() {
    return awaited.map(
        pin ->
            "IronLint still uses the last version of "
                + policy.file()
                + ", because the new one extends "
                + pin
                + ", which is not fetched yet. The server fetches it in the background; `ironlint trust` does so now.");
  }

  Optional<Pin> awaited() {
    return awaited;
  }

  /** This policy as the stand-in for one, made of these files, whose pinned commit is missing. */
  TrustedPolicy awaiting(Pin pin, Set<Path> newSources) {
    Set<Path> all = new HashSet<>(sources);
    all.addAll(newSources);
    return new TrustedPolicy(policy, scripts, Set.copyOf(all), Optional.of(pin));
  }
}
