package dev.ironlint.agent;

import dev.ironlint.agent.SettingsDirectory.Role;
import dev.ironlint.json.Json;
import dev.ironlint.os.Environment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gemini CLI. */
final class GeminiProfile implements AgentProfile, HookFormat {
  private static final Set<Ability> ABILITIES = Set.of(Ability.REPORTS_EVERY_END);

  private static final ToolNames TOOLS =
      ToolNames.of(
          "write_file replace",
          "",
          """
          read_file read_many_files list_directory glob grep_search google_web_search web_fetch
          write_todos update_topic activate_skill ask_user invoke_agent\
          """,
          """
          search_file_content enter_plan_mode exit_plan_mode get_internal_docs codebase_investigator
          cli_help complete_task list_background_processes read_background_output
          list_mcp_resources read_mcp_resource
          """);

  private static final SettingsDirectory PROJECT =
      SettingsDirectory.of(".gemini", "settings.json", Role.SETTINGS);
  private static final SettingsDirectory USER =
      SettingsDirectory.of(".gemini", "settings.json", Role.SETTINGS)
          .with(Role.TRUSTED_FOLDERS, "trustedFolders.json");

  @Override
  public String title() {
    return "Gemini CLI";
  }

  @Override
  public String program() {
    return "gemini";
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
    return USER.in(environment.home().resolve(environment.get("GEMINI_CLI_HOME").orElse("")));
  }

  @Override
  public Map<HookEvent, String> events() {
    return Map.of(
        HookEvent.BEFORE_CALL,
        "BeforeTool",
        HookEvent.AFTER_CALL,
        "AfterTool",
        HookEvent.STOP,
        "AfterAgent",
        HookEvent.SESSION_START,
        "SessionStart",
        HookEvent.PROMPT,
        "BeforeAgent",
        HookEvent.SESSION_END,
        "SessionEnd");
  }

  @Override
  public Set<Quirk> quirks() {
    return Set.of(Quirk.BLOCKS_ON_FAILURE);
  }

  /** Older versions keep the two switches under `hooks`. */
  @Override
  public List<OffSwitch> offSwitches() {
    return List.of(
        new OffSwitch("hooksConfig.enabled", OffSwitch.When.FALSE),
        new OffSwitch("hooksConfig.disabled", OffSwitch.When.NAMES_IRONLINT),
        new OffSwitch("hooks.enabled", OffSwitch.When.FALSE),
        new OffSwitch("hooks.disabled", OffSwitch.When.NAMES_IRONLINT));
  }

  @Override
  public Optional<String> startVariable() {
    return Optional.of("CLAUDE_PROJECT_DIR");
  }

  @Override
  public List<Path> managedSettings(Environment environment) {
    return List.of(
        new SystemSettings("GEMINI_CLI_SYSTEM_SETTINGS_PATH", "gemini-cli", "GeminiCli")
            .file(environment));
  }

  @Override
  public Json announcement(String session, Path directory, Path file, String content) {
    return Announcements.ofHook(
        this, session, directory, Json.object("file_path", file, "content", content));
  }

  @Override
  public String personsStep(boolean inProject) {
    return inProject
        ? "Trust the folder when it asks, and start it in this directory."
            + " Otherwise it skips the hooks; --global has neither limit."
        : "";
  }

  @Override
  public Optional<HookFormat> hookFormat() {
    return Optional.of(this);
  }

  @Override
  public Json entry(Hook hook) {
    // Gemini would expand these variables itself, and announce a new hook whenever one changed.
    String command = hook.inEitherShell().replaceAll("\\$(PATH|HOME)\\b", "\\${$1-}");
    return hook.anchored()
        .groupOf(
            Json.object(
                "type",
                "command",
                "name",
                "ironlint",
                "command",
                command,
                "timeout",
                hook.timeoutSeconds() * 1000));
  }

  /** Gemini blocks on every status but 0 and 1, and shows the person the text of a 1. */
  @Override
  public Optional<String> warning(String text) {
    return Optional.of("echo '" + text + "' >&2; exit 1");
  }

  @Override
  public Optional<String> powerShellMember() {
    return Optional.of("command");
  }
}
