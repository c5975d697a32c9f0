package dev.ironlint.setup;

import dev.ironlint.agent.Agent;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.RealPaths;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Where hooks are registered.
 *
 * @param root the project
 * @param global whether it is for all of the user's projects
 * @param shared whether it is for the team, in the files that get committed
 */
public record InstallSite(Path root, boolean global, boolean shared, Invocation invocation) {
  public InstallSite(Path root, boolean global, Invocation invocation) {
    this(root, global, false, invocation);
  }

  public InstallSite forTeam() {
    return new InstallSite(root, false, true, invocation);
  }

  public Environment environment() {
    return invocation.environment();
  }

  public Path hookFile(Agent agent) {
    return global
        ? agent.userHookFile(environment())
        : shared ? agent.sharedHookFile(root) : agent.projectHookFile(root);
  }

  public Path skillFile(Agent agent) {
    Path directory =
        global ? agent.userDirectory(environment()) : agent.profile().project().in(root);
    return directory.resolve("skills/ironlint-config/SKILL.md");
  }

  /** The command that sets an agent up here. */
  public String initCommand(Agent agent) {
    return initCommand("--hook-only --harness " + agent.id());
  }

  /** Run from a subdirectory, a bare `init` would take that for the project. */
  public String initCommand(String flags) {
    boolean here = root.equals(RealPaths.of(invocation.directory()));
    return "ironlint init "
        + flags
        + (shared ? " --shared" : "")
        + (global ? " --global" : here ? "" : " --dir " + Launcher.quoted(root));
  }

  /** Removes a file, and the directories that this leaves empty, short of the agent's own. */
  public void remove(Agent agent, Path file) {
    Disk.deleteTree(file);
    Path limit = global ? agent.userDirectory(environment()) : root;
    Path directory = RealPaths.parent(file);
    // File.delete leaves a directory that holds anything, but would take a symlink to one.
    while (!directory.equals(limit)
        && !Files.isSymbolicLink(directory)
        && directory.toFile().delete()) {
      directory = RealPaths.parent(directory);
    }
  }
}
