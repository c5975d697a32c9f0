package dev.ironlint.agent;

import dev.ironlint.agent.SettingsDirectory.Role;
import dev.ironlint.json.Json;
import dev.ironlint.os.Environment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** pi. */
final class PiProfile implements AgentProfile {
  private static final Set<Ability> ABILITIES = Set.of(Ability.REPORTS_EVERY_END);

  /** Each tool that a `codemode` script calls comes as a call of its own. */
  private static final ToolNames TOOLS =
      ToolNames.of("write edit", "", "read grep find ls", "codemode");

  private static final SettingsDirectory PROJECT =
      SettingsDirectory.of(".pi", "extensions/ironlint.ts", Role.PLUGIN)
          .with(Role.EXTENSION_LIST, "settings.json");
  private static final SettingsDirectory USER =
      SettingsDirectory.of(".pi/agent", "extensions/ironlint.ts", Role.PLUGIN)
          .with(Role.EXTENSION_LIST, "settings.json")
          .with(Role.TRUSTED_FOLDERS, "trust.json");

  @Override
  public String title() {
    return "pi";
  }

  @Override
  public String program() {
    return "pi";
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
    return USER.movedBy("PI_CODING_AGENT_DIR", environment);
  }

  @Override
  public Map<HookEvent, String> events() {
    return PluginEvents.NAMES;
  }

  @Override
  public boolean isInUse(Path root, Environment environment) {
    return Files.isDirectory(userDirectory(environment))
        || Files.isDirectory(PROJECT.in(environment.home()));
  }

  @Override
  public Json announcement(String session, Path directory, Path file, String content) {
    return Announcements.ofPlugin(
        this, session, directory, Json.object("path", file, "content", content));
  }

  @Override
  public String personsStep(boolean inProject) {
    return inProject
        ? "Trust the project when it asks, and start it in this directory."
            + " Otherwise it skips the extension; --global has neither limit."
        : "";
  }
}
