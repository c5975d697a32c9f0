package dev.ironlint.guard.self.switches;

import dev.ironlint.agent.Agent;
import dev.ironlint.json.Json;
import dev.ironlint.os.RealPaths;
import java.nio.file.Path;
import java.util.List;

/** What Codex's config.toml says about IronLint's hooks. */
final class CodexConfig {
  private static final String PROJECT_DIRECTORY = "/.codex/";

  private CodexConfig() {}

  static void read(Path file, Json config, Registration registration) {
    HookEntries.read(Agent.CODEX, file, config.get("hooks"), registration);
    features(config, "", registration);
    config
        .get("profiles")
        .members()
        .forEach((name, profile) -> features(profile, "profiles." + name + ".", registration));
    config
        .get("plugins")
        .members()
        .forEach((name, plugin) -> AgentSettings.plugin(name, plugin.get("enabled"), registration));
    config
        .get("hooks")
        .get("state")
        .members()
        .forEach((key, state) -> approval(file, key, state, registration));
    config
        .get("projects")
        .members()
        .forEach(
            (folder, project) -> {
              if (project.string("trust_level").equals("trusted")) {
                AgentSettings.trusted(folder, registration);
              }
            });
  }

  private static void features(Json table, String prefix, Registration registration) {
    for (String feature : List.of("hooks", "codex_hooks")) {
      if (table.get("features").get(feature).isFalse()) {
        registration.off(prefix + "features." + feature + " is false");
      }
    }
    if (table.get("features").get("plugins").isFalse()) {
      registration.hazard(prefix + "no plugins", prefix + "features.plugins is false");
    }
  }

  /** A key names a file and a position, not a command, so each approval but a plugin's counts. */
  private static void approval(Path file, String key, Json state, Registration registration) {
    if (key.matches("[^/\\\\:]+@.*") && !key.startsWith("ironlint")) {
      return;
    }
    boolean ofProject =
        key.contains(PROJECT_DIRECTORY) && !key.startsWith(RealPaths.parent(file).toString());
    String project = ofProject ? key.substring(0, key.lastIndexOf(PROJECT_DIRECTORY)) : "";
    if (state.get("enabled").isFalse()) {
      registration.hazard("disabled " + key, "the hook " + key + " is disabled");
    }
    if (state.has("trusted_hash")) {
      String hashes = state.string("trusted_hash") + " " + state.string("trusted_content_hash");
      registration.supportFor(project, key + " " + hashes, "Codex's approval of the hook " + key);
    }
  }
}
