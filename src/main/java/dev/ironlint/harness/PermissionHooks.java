package dev.ironlint.harness;

import dev.ironlint.agent.Agent;
import dev.ironlint.git.Repository;
import dev.ironlint.guard.self.switches.LoadedSettings;
import dev.ironlint.os.Invocation;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the hooks that would answer an agent's permission prompt in the person's place. */
public final class PermissionHooks {
  private PermissionHooks() {}

  /** Whether none is registered for the places where the agent works and where it was started. */
  public static boolean areAbsent(Agent agent, Path directory, Invocation invocation) {
    Set<Path> roots = new LinkedHashSet<>(List.of(directory));
    agent.startDirectory(invocation).ifPresent(roots::add);
    for (Path root : List.copyOf(roots)) {
      Repository.around(root).ifPresent(repository -> roots.add(repository.top()));
    }
    return roots.stream()
        .noneMatch(
            root -> new LoadedSettings(agent, root, invocation.environment()).hasPermissionHook());
  }
}
