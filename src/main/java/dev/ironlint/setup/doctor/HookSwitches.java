package dev.ironlint.setup.doctor;

import dev.ironlint.agent.Agent;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The settings, other than hooks, that decide whether an agent runs IronLint. */
record HookSwitches(Agent agent, Path root, Environment environment) {
  /** Claude Code's project settings, where a team may register the hook by itself. */
  Path sharedFile() {
    return root.resolve(".claude/settings.json");
  }

  /** A failure, if a setting turns the hooks off. */
  Optional<Row> switchedOff() {
    return switch (agent) {
      case CLAUDE_CODE, COPILOT -> off("disableAllHooks", Json::isTrue);
      case GEMINI ->
          off("hooksConfig.enabled", new Json.Bool(false)::equals).or(() -> disabledByName());
      case CODEX, PI, OPENCODE -> Optional.empty();
    };
  }

  /** The hook files of Claude Code's enabled IronLint plugins. */
  List<Path> pluginFiles() {
    Json installed =
        read(agent.userDirectory(environment).resolve("plugins/installed_plugins.json"));
    List<Path> files = new ArrayList<>();
    for (var plugin : installed.get("plugins").members().entrySet()) {
      boolean enabled =
          files().stream()
              .map(file -> read(file).get("enabledPlugins"))
              .filter(plugins -> plugins.has(plugin.getKey()))
              .limit(1)
              .anyMatch(plugins -> plugins.get(plugin.getKey()).isTrue());
      if (enabled && plugin.getKey().startsWith("ironlint@")) {
        plugin.getValue().items().stream()
            .limit(1)
            .forEach(copy -> files.add(Path.of(copy.string("installPath"), "hooks/hooks.json")));
      }
    }
    return files;
  }

  /** Gemini adds up the lists of all its settings files. */
  private Optional<Row> disabledByName() {
    return files().stream()
        .filter(
            file ->
                read(file).get("hooksConfig").get("disabled").items().contains(Json.of("ironlint")))
        .findFirst()
        .map(file -> turnedOff("hooksConfig.disabled", file));
  }

  private Row turnedOff(String setting, Path file) {
    return Row.fail(
        agent.id(),
        setting + " in " + file + " turns the hooks off",
        "Remove `" + setting + "` from " + file + ".");
  }

  /** The most specific file that has a setting decides. */
  private Optional<Row> off(String setting, Predicate<Json> means) {
    for (Path file : files()) {
      Json value = read(file);
      for (String key : setting.split("\\.")) {
        value = value.get(key);
      }
      if (!(value instanceof Json.Null)) {
        return means.test(value) ? Optional.of(turnedOff(setting, file)) : Optional.empty();
      }
    }
    return Optional.empty();
  }

  private List<Path> files() {
    Path project = agent.projectHookFile(root);
    Path user = agent.userHookFile(environment);
    return switch (agent) {
      case CLAUDE_CODE -> List.of(project, sharedFile(), user);
      case GEMINI -> List.of(project, user);
      case COPILOT ->
          List.of(
              project,
              user,
              root.resolve(".github/copilot/settings.local.json"),
              root.resolve(".github/copilot/settings.json"),
              agent.userDirectory(environment).resolve("settings.json"));
      case CODEX, PI, OPENCODE -> List.of();
    };
  }

  private static Json read(Path file) {
    return JsonReader.settingsOrEmpty(Disk.read(file));
  }
}
