package dev.ironlint.gate;

import dev.ironlint.os.Invocation;
import dev.ironlint.trust.PolicyStatus;
import java.nio.file.Path;
import java.util.Optional;

/** Says which policy governs a directory. One is made for each call. */
public sealed interface PolicyLookup permits ProjectRules, OxlintGuardRules {
  String PROJECTS = "policy";

  /** The projects' own .ironlint.yml files. */
  static PolicyLookup ofProjects(Caches caches, Invocation invocation) {
    return new ProjectRules(caches.policies(), invocation);
  }

  /** The built-in policy that is oxlint-guard. */
  static PolicyLookup oxlintGuard(Invocation invocation) {
    return new OxlintGuardRules(invocation);
  }

  String name();

  Optional<PolicyStatus> governing(Path directory);
}
