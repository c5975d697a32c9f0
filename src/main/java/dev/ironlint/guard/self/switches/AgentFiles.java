package dev.ironlint.guard.self.switches;

import dev.ironlint.agent.Agent;
import dev.ironlint.agent.SettingsDirectory;
import dev.ironlint.agent.SettingsDirectory.Role;
import dev.ironlint.os.Environment;
import dev.ironlint.os.RealPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds and tells the files in the agents' directories, as their profiles list them. */
final class AgentFiles {
  /** Claude Code also loads a skill's directory that is laid out as a plugin. */
  private static final Pattern PLUGIN_FILE =
      Pattern.compile(
          "(plugins?|extensions|installed-plugins)/(.*/)?ironlint[^/]*(/.*)?|skills/ironlint[^/]*/(hooks|\\.claude-plugin)(/.*)?");

  private AgentFiles() {}

  /** The files of all agents in a project. Not all of them exist. */
  static List<Path> inProject(Path root) {
    List<Path> files = new ArrayList<>();
    for (Agent agent : Agent.withOwnHooks()) {
      SettingsDirectory directory = agent.profile().project();
      directory.files().forEach(file -> files.add(directory.in(root).resolve(file.name())));
    }
    return files;
  }

  /** The user's files of all agents, wherever a variable has moved them. Not all of them exist. */
  static Map<Path, ProtectedFile> ofUser(Environment environment) {
    Map<Path, ProtectedFile> files = new LinkedHashMap<>();
    for (Agent agent : Agent.withOwnHooks()) {
      Path directory = agent.userDirectory(environment);
      for (SettingsDirectory.Entry file : agent.profile().user().files()) {
        if (file.role() != Role.HOOKS_DIRECTORY) {
          files.put(directory.resolve(file.name()), ProtectedFile.of(agent, file.role()));
        }
      }
    }
    return files;
  }

  /** Whether some agent has a file of this name. */
  static boolean hasName(String name) {
    for (Agent agent : Agent.withOwnHooks()) {
      for (SettingsDirectory directory : directories(agent)) {
        for (SettingsDirectory.Entry file : directory.files()) {
          if (file.role() != Role.HOOKS_DIRECTORY && ("/" + file.name()).endsWith("/" + name)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Tells a file by the usual name of its directory. The path is in lower case, with slashes. */
  static @Nullable ProtectedFile byPath(String path) {
    // The last one counts: Claude Code keeps whole worktrees under .claude/worktrees.
    int start = path.lastIndexOf("/.", path.lastIndexOf('/') - 1) + 1;
    for (Agent agent : Agent.withOwnHooks()) {
      for (SettingsDirectory directory : directories(agent)) {
        ProtectedFile kind =
            path.startsWith(directory.name() + "/", start)
                ? below(agent, directory, path.substring(start + directory.name().length() + 1))
                : null;
        if (kind != null) {
          return kind;
        }
      }
    }
    return null;
  }

  /** Tells a file in a user's directory that a variable has moved, or that lies behind a link. */
  static @Nullable ProtectedFile byPlace(Path file, Environment environment) {
    for (Agent agent : Agent.withOwnHooks()) {
      Path directory = agent.userDirectory(environment);
      for (Path spelling : List.of(directory, SwitchFiles.real(directory))) {
        ProtectedFile kind =
            file.startsWith(spelling)
                ? below(
                    agent,
                    agent.profile().user(),
                    RealPaths.relative(spelling, file).toLowerCase(Locale.ROOT))
                : null;
        if (kind != null) {
          return kind;
        }
      }
    }
    return null;
  }

  private static List<SettingsDirectory> directories(Agent agent) {
    return List.of(agent.profile().project(), agent.profile().user());
  }

  private static @Nullable ProtectedFile below(
      Agent agent, SettingsDirectory directory, String name) {
    if (PLUGIN_FILE.matcher(name).matches()) {
      return ProtectedFile.PLUGIN;
    }
    for (SettingsDirectory.Entry file : directory.files()) {
      if (file.role() == Role.HOOKS_DIRECTORY
          ? name.startsWith(file.name() + "/") && name.endsWith(".json")
          : name.equalsIgnoreCase(file.name())) {
        return ProtectedFile.of(agent, file.role());
      }
    }
    return null;
  }
}
