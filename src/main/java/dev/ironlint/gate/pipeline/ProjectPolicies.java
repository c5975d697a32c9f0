package dev.ironlint.gate.pipeline;

import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import dev.ironlint.policy.Policy;
import dev.ironlint.trust.Policies;
import dev.ironlint.trust.PolicyStatus;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The nearest policy above each directory, looked up once in a call. */
public final class ProjectPolicies implements PolicyLookup {
  private final Policies policies;
  private final Invocation invocation;
  private final Map<Path, Optional<PolicyStatus>> known = new HashMap<>();

  public ProjectPolicies(Policies policies, Invocation invocation) {
    this.policies = policies;
    this.invocation = invocation;
  }

  @Override
  public Optional<PolicyStatus> governing(Path directory) {
    Optional<PolicyStatus> status = known.get(directory);
    if (status == null) {
      status = policies.governing(directory, invocation);
      // Whatever lies between has no policy of its own.
      Path root = status.map(found -> RealPaths.parent(found.file())).orElse(directory);
      known.put(directory, status);
      for (Path each = directory; each != null && each.startsWith(root); each = each.getParent()) {
        known.put(each, status);
      }
    }
    return status;
  }

  /** For thousands of directories: asks only where a policy file is, and at the top. */
  public Optional<PolicyStatus> governingBelow(Path top, Path directory) {
    Optional<PolicyStatus> status = known.get(directory);
    if (status == null) {
      boolean inherits =
          directory.startsWith(top)
              && !directory.equals(top)
              && !Files.exists(directory.resolve(Policy.FILE_NAME), LinkOption.NOFOLLOW_LINKS);
      status = inherits ? governingBelow(top, RealPaths.parent(directory)) : governing(directory);
      known.put(directory, status);
    }
    return status;
  }
}
