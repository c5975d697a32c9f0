package dev.ironlint.agent;

import dev.ironlint.agent.SettingsDirectory.Role;
import dev.ironlint.json.Json;
import dev.ironlint.os.Environment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Qwen Code. */
final class QwenProfile implements AgentProfile, HookFormat {
  private static final Set<Ability> ABILITIES = Set.of(Ability.REPORTS_EVERY_END);

  private static final ToolNames TOOLS =
      ToolNames.of(
          "write_file edit",
          "notebook_edit",
          """
          read_file list_directory glob grep_search web_fetch web_search todo_write agent skill
          ask_user_question tool_search\
          """,
          """
          lsp enter_plan_mode exit_plan_mode enter_worktree exit_worktree cron_create cron_list
          cron_delete list_agents send_message task_create task_update task_list task_stop
          structured_output read_mcp_resource get_goal update_goal propose_goal display_image
          zoom_image report_findings
          """);

  private static final SettingsDirectory PROJECT =
      SettingsDirectory.of(".qwen", "settings.json", Role.SETTINGS);
  private static final SettingsDirectory USER =
      SettingsDirectory.of(".qwen", "settings.json", Role.SETTINGS)
          .with(Role.TRUSTED_FOLDERS, "trustedFolders.json");

  @Override
  public String title() {
    return "Qwen Code";
  }

  @Override
  public String program() {
    return "qwen";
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
    return USER.movedBy("QWEN_HOME", environment);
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
        HookEvent.SESSION_START,
        "SessionStart",
        HookEvent.PROMPT,
        "UserPromptSubmit",
        HookEvent.SESSION_END,
        "SessionEnd");
  }

  @Override
  public Set<Quirk> quirks() {
    return Set.of(Quirk.SETS_VARIABLES, Quirk.RUNS_CALL_ON_FAILURE);
  }

  @Override
  public List<OffSwitch> offSwitches() {
    return List.of(new OffSwitch("disableAllHooks", OffSwitch.When.NOT_FALSE));
  }

  @Override
  public Optional<String> startVariable() {
    return Optional.of("QWEN_PROJECT_DIR");
  }

  @Override
  public List<Path> managedSettings(Environment environment) {
    return List.of(
        new SystemSettings("QWEN_CODE_SYSTEM_SETTINGS_PATH", "qwen-code", "QwenCode")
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
        ? "Start it in this directory, and trust the folder if it asks."
            + " Otherwise it skips the hooks; --global has neither limit."
        : "";
  }

  @Override
  public Optional<HookFormat> hookFormat() {
    return Optional.of(this);
  }

  /** Without `shell`, Qwen Code would give the command to cmd.exe on Windows. */
  @Override
  public Json entry(Hook hook) {
    return hook.anchored()
        .groupOf(
            Json.object(
                "type", "command",
                "name", "ironlint",
                "command", hook.command(),
                "shell", "bash",
                "timeout", hook.timeoutSeconds()));
  }
}
