package dev.ironlint.gate;

import dev.ironlint.os.Invocation;
import dev.ironlint.trust.Standing;
import java.nio.file.Path;
import java.util.Optional;

/** Says which policy governs a directory. One is made for each call. */
public sealed interface Rulebook permits ProjectRules, OxlintGuardRules {
  String PROJECTS = "policy";

  /** The projects' own .ironlint.yml files. */
  static Rulebook ofProjects(Engine engine, Invocation invocation) {
    return new ProjectRules(engine.policies(), invocation);
  }

  /** The built-in policy that is oxlint-guard. */
  static Rulebook oxlintGuard(Invocation invocation) {
    return new OxlintGuardRules(invocation);
  }

  String name();

  Optional<Standing> governing(Path directory);
}
