package dev.ironlint.agent;

import dev.ironlint.agent.SettingsDirectory.Role;
import dev.ironlint.json.Json;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Platform;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Claude Code. */
final class ClaudeCodeProfile implements AgentProfile, HookFormat {
  private static final Set<Ability> ABILITIES =
      Set.of(Ability.HEARS_NOTES_BEFORE_CALL, Ability.REPORTS_EVERY_END);

  /**
   * A subagent's own calls reach the hook, so the call that starts it need not. Entering and
   * leaving a worktree is a checkout, for which the agent does not answer.
   */
  private static final ToolNames TOOLS =
      ToolNames.of(
          "Write Edit",
          "MultiEdit NotebookEdit",
          """
          Read Glob Grep LSP WebFetch WebSearch ToolSearch AskUserQuestion EnterPlanMode
          ExitPlanMode TodoWrite TaskCreate TaskGet TaskList TaskUpdate Skill Agent Task\
          """,
          """
          LS NotebookRead TodoRead TaskOutput TaskStop BashOutput KillShell SendMessage
          EnterWorktree ExitWorktree CronCreate CronDelete CronList ScheduleWakeup PushNotification
          ListMcpResourcesTool ReadMcpResourceTool StructuredOutput ListAgents ReportFindings
          """);

  private static final SettingsDirectory PROJECT =
      SettingsDirectory.of(".claude", "settings.local.json", Role.SETTINGS)
          .with(Role.SETTINGS, "settings.json");
  private static final SettingsDirectory USER =
      SettingsDirectory.of(".claude", "settings.json", Role.SETTINGS)
          .with(
              Role.PLUGIN_LIST, "plugins/installed_plugins.json", "plugins/known_marketplaces.json")
          .with(Role.PLUGIN, "plugins/cache/ironlint");

  @Override
  public String title() {
    return "Claude Code";
  }

  @Override
  public String program() {
    return "claude";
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
    return USER.movedBy("CLAUDE_CONFIG_DIR", environment);
  }

  @Override
  public Map<HookEvent, String> events() {
    return Map.of(
        HookEvent.BEFORE_CALL,
        "PreToolUse",
        HookEvent.AFTER_CALL,
        "PostToolUse",
        HookEvent.AFTER_FAILED_CALL,
        "PostToolUseFailure",
        HookEvent.STOP,
        "Stop",
        HookEvent.SUBAGENT_STOP,
        "SubagentStop",
        HookEvent.SETTINGS_CHANGE,
        "ConfigChange",
        HookEvent.SESSION_START,
        "SessionStart",
        HookEvent.PROMPT,
        "UserPromptSubmit",
        HookEvent.SESSION_END,
        "SessionEnd");
  }

  @Override
  public String sharedHookFile() {
    return "settings.json";
  }

  @Override
  public Set<Quirk> quirks() {
    return Set.of(
        Quirk.NEEDS_PLAIN_JSON,
        Quirk.DISCARDS_ODD_EVENT,
        Quirk.ENABLES_PLUGINS,
        Quirk.SETS_VARIABLES,
        Quirk.SHOWS_COMMAND_TO_MODEL);
  }

  @Override
  public List<OffSwitch> offSwitches() {
    return List.of(
        new OffSwitch("disableAllHooks", OffSwitch.When.NOT_FALSE),
        new OffSwitch("allowManagedHooksOnly", OffSwitch.When.MANAGED_NOT_FALSE));
  }

  @Override
  public Optional<String> permissionEvent() {
    return Optional.of("PermissionRequest");
  }

  @Override
  public Optional<String> startVariable() {
    return Optional.of("CLAUDE_PROJECT_DIR");
  }

  @Override
  public List<Path> managedSettings(Environment environment) {
    Path directory =
        Path.of(
            switch (Platform.CURRENT) {
              case LINUX -> "/etc/claude-code";
              case MACOS -> "/Library/Application Support/ClaudeCode";
              case WINDOWS -> "C:/Program Files/ClaudeCode";
            });
    return List.of(
        directory.resolve("managed-settings.d"), directory.resolve("managed-settings.json"));
  }

  @Override
  public Json announcement(String session, Path directory, Path file, String content) {
    return Announcements.ofHook(
        this, session, directory, Json.object("file_path", file, "content", content));
  }

  @Override
  public String personsStep(boolean inProject) {
    return "Restart it if it is running.";
  }

  @Override
  public Optional<HookFormat> hookFormat() {
    return Optional.of(this);
  }

  /**
   * Not the `args` form, though it would spare a shell: Copilot runs these entries too, drops
   * `args`, and blocks every tool on the usage error, as it would on a missing program.
   */
  @Override
  public Json entry(Hook hook) {
    return hook.groupOf(
        Json.object(
            "type",
            "command",
            "command",
            hook.command(),
            "timeout",
            hook.timeoutSeconds(),
            "onFailure",
            hook.gatesEdits() ? "block" : null));
  }

  @Override
  public String shell() {
    return "sh";
  }
}
