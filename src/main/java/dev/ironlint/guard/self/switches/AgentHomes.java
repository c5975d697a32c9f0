package dev.ironlint.guard.self.switches;

import dev.ironlint.agent.Agent;
import dev.ironlint.os.Environment;
import dev.ironlint.os.RealPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The switches in the agents' directories for the user, which a variable may have moved. */
final class AgentHomes {
  private AgentHomes() {}

  /** Not all of them exist. */
  static Map<Path, ProtectedFile> files(Environment environment) {
    Map<Path, ProtectedFile> files = new LinkedHashMap<>();
    for (Agent agent : Agent.values()) {
      Path directory = agent.userDirectory(environment);
      List<String> names = new ArrayList<>(otherFiles(agent));
      names.add(RealPaths.relative(directory, agent.userHookFile(environment)));
      for (String name : names) {
        files.put(
            directory.resolve(name),
            Objects.requireNonNull(SwitchNames.below(agent, name.toLowerCase(Locale.ROOT))));
      }
    }
    return files;
  }

  static @Nullable ProtectedFile kindOf(Path file, Environment environment) {
    for (Agent agent : Agent.values()) {
      Path directory = agent.userDirectory(environment);
      for (Path spelling : List.of(directory, SwitchFiles.real(directory))) {
        ProtectedFile kind =
            file.startsWith(spelling)
                ? SwitchNames.below(
                    agent, RealPaths.relative(spelling, file).toLowerCase(Locale.ROOT))
                : null;
        if (kind != null) {
          return kind;
        }
      }
    }
    return null;
  }

  private static List<String> otherFiles(Agent agent) {
    return switch (agent) {
      case CLAUDE_CODE ->
          List.of(
              "plugins/installed_plugins.json",
              "plugins/known_marketplaces.json",
              "plugins/cache/ironlint");
      case CODEX -> List.of("config.toml", "plugins/cache/ironlint");
      case PI -> List.of("settings.json", "trust.json");
      case OPENCODE -> List.of();
      case GEMINI -> List.of("trustedFolders.json");
      case COPILOT -> List.of("settings.json", "config.json");
    };
  }
}
