package dev.ironlint.gate;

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
final class ProjectRules implements PolicyLookup {
  private final Policies policies;
  private final Invocation invocation;
  private final Map<Path, Optional<PolicyStatus>> known = new HashMap<>();

  ProjectRules(Policies policies, Invocation invocation) {
    this.policies = policies;
    this.invocation = invocation;
  }

  @Override
  public String name() {
    return PROJECTS;
  }

  @Override
  public Optional<PolicyStatus> governing(Path directory) {
    Optional<PolicyStatus> standing = known.get(directory);
    if (standing == null) {
      standing = policies.governing(directory, invocation);
      // Whatever lies between has no policy of its own.
      Path root = standing.map(found -> RealPaths.parent(found.file())).orElse(directory);
      known.put(directory, standing);
      for (Path each = directory; each != null && each.startsWith(root); each = each.getParent()) {
        known.put(each, standing);
      }
    }
    return standing;
  }

  /** For thousands of directories: asks only where a policy file is, and at the top. */
  Optional<PolicyStatus> governingBelow(Path top, Path directory) {
    Optional<PolicyStatus> standing = known.get(directory);
    if (standing == null) {
      boolean inherits =
          directory.startsWith(top)
              && !directory.equals(top)
              && !Files.exists(directory.resolve(Policy.FILE_NAME), LinkOption.NOFOLLOW_LINKS);
      standing = inherits ? governingBelow(top, RealPaths.parent(directory)) : governing(directory);
      known.put(directory, standing);
    }
    return standing;
  }
}
