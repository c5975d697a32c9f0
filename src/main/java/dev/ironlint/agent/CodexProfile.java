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

/** Codex. */
final class CodexProfile implements AgentProfile, HookFormat {
  private static final Set<Ability> ABILITIES =
      Set.of(Ability.HEARS_NOTES_BEFORE_CALL, Ability.EDITS_BY_PATCH);

  /** Codex also offers apply_patch to matchers under Claude Code's names. */
  private static final ToolNames TOOLS =
      ToolNames.of(
          "apply_patch",
          "Edit Write",
          "view_image",
          """
          update_plan web_search tool_search request_user_input read_file list_dir grep_files
          spawn_agent wait_agent send_input send_message resume_agent close_agent list_agents
          list_mcp_resources list_mcp_resource_templates read_mcp_resource
          """);

  private static final SettingsDirectory PROJECT =
      SettingsDirectory.of(".codex", "hooks.json", Role.SETTINGS)
          .with(Role.TOML_SETTINGS, "config.toml");
  private static final SettingsDirectory USER =
      SettingsDirectory.of(".codex", "hooks.json", Role.SETTINGS)
          .with(Role.TOML_SETTINGS, "config.toml")
          .with(Role.PLUGIN, "plugins/cache/ironlint");

  @Override
  public String title() {
    return "Codex";
  }

  @Override
  public String program() {
    return "codex";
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
    return USER.movedBy("CODEX_HOME", environment);
  }

  @Override
  public Map<HookEvent, String> events() {
    return Map.of(
        HookEvent.BEFORE_CALL,
        "PreToolUse",
        HookEvent.AFTER_CALL,
        "PostToolUse",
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
    return Set.of(
        Quirk.NEEDS_PLAIN_JSON,
        Quirk.DISCARDS_ODD_FILE,
        Quirk.APPROVES_BY_POSITION,
        Quirk.HOOKS_FROM_MAIN_CHECKOUT,
        Quirk.NO_LOOKAHEAD);
  }

  @Override
  public List<OffSwitch> offSwitches() {
    return List.of(new OffSwitch("allow_managed_hooks_only", OffSwitch.When.MANAGED_NOT_FALSE));
  }

  @Override
  public List<Path> managedSettings(Environment environment) {
    return List.of(
        Path.of(Platform.CURRENT == Platform.WINDOWS ? "C:/ProgramData/OpenAI/Codex" : "/etc/codex")
            .resolve("requirements.toml"));
  }

  @Override
  public Json announcement(String session, Path directory, Path file, String content) {
    String patch = "*** Begin Patch\n*** Add File: " + file + "\n+" + content + "*** End Patch";
    return Announcements.ofHook(this, session, directory, Json.object("command", patch));
  }

  @Override
  public String personsStep(boolean inProject) {
    return "Start it, trust the project, and approve the hooks in its review (/hooks)."
        + " Until then it skips them without a word.";
  }

  @Override
  public Optional<HookFormat> hookFormat() {
    return Optional.of(this);
  }

  /** Codex asks for a new review whenever an entry changes, so change them only for good reason. */
  @Override
  public Json entry(Hook hook) {
    return hook.groupOf(
        Json.object(
            "type",
            "command",
            "command",
            hook.command(),
            "commandWindows",
            hook.inPowerShell(),
            "timeout",
            hook.timeoutSeconds(),
            "onFailure",
            hook.gatesEdits() ? "block" : null));
  }

  @Override
  public Optional<String> warning(String text) {
    return Optional.empty();
  }

  @Override
  public Optional<String> powerShellMember() {
    return Optional.of("commandWindows");
  }
}
