package dev.ironlint.agent;

import dev.ironlint.agent.SettingsDirectory.Role;
import dev.ironlint.json.Json;
import dev.ironlint.os.Environment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** OpenCode. */
final class OpenCodeProfile implements AgentProfile {
  private static final Set<Ability> ABILITIES = Set.of();

  private static final ToolNames TOOLS =
      ToolNames.of(
          "write edit",
          "apply_patch",
          "read glob grep list",
          """
          lsp webfetch websearch codesearch todowrite todoread task skill question plan_enter
          plan_exit invalid
          """);

  private static final SettingsDirectory PROJECT =
      SettingsDirectory.of(".opencode", "plugins/ironlint.ts", Role.PLUGIN);
  private static final SettingsDirectory USER =
      SettingsDirectory.of(".config/opencode", "plugins/ironlint.ts", Role.PLUGIN);

  @Override
  public String title() {
    return "OpenCode";
  }

  @Override
  public String program() {
    return "opencode";
  }

  @Override
  public Set<Ability> abilities() {
    return ABILITIES;
  }

  @Override
  public ToolNames tools() {
    return TOOLS;
  }

  @Override
  public SettingsDirectory project() {
    return PROJECT;
  }

  @Override
  public SettingsDirectory user() {
    return USER;
  }

  @Override
  public Path userDirectory(Environment environment) {
    return environment.configHome().resolve("opencode");
  }

  @Override
  public Map<HookEvent, String> events() {
    return PluginEvents.NAMES;
  }

  @Override
  public boolean isInUse(Path root, Environment environment) {
    return Files.isDirectory(userDirectory(environment)) || Files.isDirectory(PROJECT.in(root));
  }

  @Override
  public boolean readsClaudeSkills(boolean inProject) {
    return true;
  }

  @Override
  public Json announcement(String session, Path directory, Path file, String content) {
    return Announcements.ofPlugin(
        this, session, directory, Json.object("filePath", file, "content", content));
  }

  @Override
  public String personsStep(boolean inProject) {
    return "Restart it if it is running.";
  }
}
