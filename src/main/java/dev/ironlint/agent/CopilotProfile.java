package dev.ironlint.agent;

import dev.ironlint.agent.SettingsDirectory.Role;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Platform;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Copilot CLI. */
sealed class CopilotProfile implements AgentProfile, HookFormat permits VsCodeProfile {
  private static final Set<Ability> ABILITIES = Set.of();

  /** To a hook in Claude Code's settings, the tools come under Claude Code's names. */
  private static final ToolNames TOOLS =
      ToolNames.of(
          "create edit",
          "apply_patch str_replace_editor",
          "view glob grep rg web_fetch ask_user report_intent skill task",
          """
          web_search update_todo sql read_bash list_bash stop_bash read_powershell list_powershell
          stop_powershell read_agent list_agents write_agent task_complete exit_plan_mode
          fetch_copilot_cli_documentation
          Read Glob Grep WebFetch WebSearch Agent Task TodoWrite AskUserQuestion
          """);

  private static final SettingsDirectory PROJECT =
      SettingsDirectory.of(".github", "hooks/ironlint.json", Role.SETTINGS)
          .with(Role.SETTINGS, "copilot/settings.local.json", "copilot/settings.json")
          .with(Role.HOOKS_DIRECTORY, "hooks");
  private static final SettingsDirectory USER =
      SettingsDirectory.of(".copilot", "hooks/ironlint.json", Role.SETTINGS)
          .with(Role.SETTINGS, "settings.json", "config.json")
          .with(Role.HOOKS_DIRECTORY, "hooks");

  @Override
  public String title() {
    return "Copilot CLI";
  }

  @Override
  public String program() {
    return "copilot";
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
    return USER.movedBy("COPILOT_HOME", environment);
  }

  @Override
  public Map<HookEvent, String> events() {
    return Map.of(
        HookEvent.BEFORE_CALL,
        "preToolUse",
        HookEvent.AFTER_CALL,
        "postToolUse",
        HookEvent.AFTER_FAILED_CALL,
        "postToolUseFailure",
        HookEvent.STOP,
        "agentStop",
        HookEvent.SESSION_START,
        "sessionStart",
        HookEvent.PROMPT,
        "userPromptSubmitted",
        HookEvent.SESSION_END,
        "sessionEnd");
  }

  @Override
  public Set<Quirk> quirks() {
    return Set.of(
        Quirk.NEEDS_PLAIN_JSON,
        Quirk.NEEDS_VERSION,
        Quirk.ENABLES_PLUGINS,
        Quirk.HOOKS_ONLY_AT_TOP,
        Quirk.BLOCKS_ON_FAILURE);
  }

  @Override
  public List<OffSwitch> offSwitches() {
    return List.of(
        new OffSwitch("disableAllHooks", OffSwitch.When.NOT_FALSE),
        new OffSwitch("allowManagedHooksOnly", OffSwitch.When.MANAGED_NOT_FALSE));
  }

  @Override
  public Optional<String> permissionEvent() {
    return Optional.of("permissionRequest");
  }

  @Override
  public Optional<String> startVariable() {
    return Optional.of("CLAUDE_PROJECT_DIR");
  }

  @Override
  public boolean readsClaudeSkills(boolean inProject) {
    return inProject;
  }

  @Override
  public List<Path> managedSettings(Environment environment) {
    return List.of(
        Path.of(
                Platform.CURRENT == Platform.WINDOWS
                    ? "C:/ProgramData/GitHub/Copilot"
                    : "/etc/github-copilot")
            .resolve("policy.d"));
  }

  @Override
  public Json announcement(String session, Path directory, Path file, String content) {
    return Json.object(
        "sessionId",
        session,
        "cwd",
        directory,
        "toolName",
        "create",
        "toolArgs",
        Json.object("path", file, "file_text", content));
  }

  @Override
  public String personsStep(boolean inProject) {
    return inProject
        ? "Trust the folder when it asks. Until then `copilot -p` skips the hooks."
        : "";
  }

  @Override
  public Optional<HookFormat> hookFormat() {
    return Optional.of(this);
  }

  /** Copilot lists its handlers without groups. */
  @Override
  public Json entry(Hook hook) {
    return Json.object(
        "type",
        "command",
        "matcher",
        hook.matcher(),
        "bash",
        hook.command(),
        "powershell",
        hook.inPowerShell(),
        "env",
        hook.event() == HookEvent.BEFORE_CALL
            ? Json.object(TOOLS_VARIABLE, hook.gatesEdits() ? "edits" : "others")
            : null,
        "timeoutSec",
        hook.timeoutSeconds());
  }

  /** Copilot CLI shows the `message`, and VS Code the `systemMessage`. */
  @Override
  public String notice(String text) {
    return "echo '"
        + JsonWriter.compact(
            Json.object("type", "progress", "message", text, "systemMessage", text))
        + "'";
  }

  @Override
  public Optional<String> powerShellMember() {
    return Optional.of("powershell");
  }
}
