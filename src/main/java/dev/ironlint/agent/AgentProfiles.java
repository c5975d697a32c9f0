package dev.ironlint.agent;

import dev.ironlint.agent.AgentProfile.PersonsStep;
import dev.ironlint.agent.AgentProfile.UserVariable;
import dev.ironlint.agent.SettingsDirectory.Role;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The facts about each agent. */
final class AgentProfiles {
  private static final String RESTART = "Restart it if it is running.";
  private static final String CODEX_REVIEW =
      "Start it, trust the project, and approve the hooks in its review (/hooks)."
          + " Until then it skips them without a word.";

  private static final OffSwitch ALL_HOOKS_OFF =
      new OffSwitch("disableAllHooks", OffSwitch.When.NOT_FALSE);
  private static final OffSwitch MANAGED_HOOKS_ONLY =
      new OffSwitch("allowManagedHooksOnly", OffSwitch.When.MANAGED_NOT_FALSE);

  /** Claude Code's events, of which Codex and Qwen Code have taken over a part. */
  private static final Map<HookEvent, String> CLAUDE_EVENTS =
      Map.of(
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

  /** IronLint's own plugins name the events, so every agent that loads one has the same names. */
  private static final Map<HookEvent, String> PLUGIN_EVENTS =
      Map.of(
          HookEvent.BEFORE_CALL, "before",
          HookEvent.AFTER_CALL, "after",
          HookEvent.STOP, "stop",
          HookEvent.SESSION_START, "start",
          HookEvent.PROMPT, "prompt",
          HookEvent.SESSION_END, "end");

  static final AgentProfile CLAUDE_CODE =
      new AgentProfile(
          "Claude Code",
          "claude",
          Set.of(Ability.HEARS_NOTES_BEFORE_CALL, Ability.REPORTS_EVERY_END),
          Set.of(
              Quirk.NEEDS_PLAIN_JSON,
              Quirk.DISCARDS_ODD_EVENT,
              Quirk.ENABLES_PLUGINS,
              Quirk.SETS_VARIABLES,
              Quirk.SHOWS_COMMAND_TO_MODEL),
          // A subagent's own calls reach the hook, so the call that starts it need not. Entering
          // and leaving a worktree is a checkout, for which the agent does not answer.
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
          """),
          CLAUDE_EVENTS,
          SettingsDirectory.of(".claude", "settings.local.json", Role.SETTINGS)
              .with(Role.SETTINGS, "settings.json")
              .sharing("settings.json"),
          SettingsDirectory.of(".claude", "settings.json", Role.SETTINGS)
              .with(
                  Role.PLUGIN_LIST,
                  "plugins/installed_plugins.json",
                  "plugins/known_marketplaces.json")
              .with(Role.PLUGIN, "plugins/cache/ironlint"),
          new UserVariable("CLAUDE_CONFIG_DIR", ""),
          List.of(ALL_HOOKS_OFF, MANAGED_HOOKS_ONLY),
          ManagedSettings.in(
              "/etc/claude-code",
              "/Library/Application Support/ClaudeCode",
              "C:/Program Files/ClaudeCode",
              "managed-settings.d",
              "managed-settings.json"),
          /* permissionEvent= */ "PermissionRequest",
          /* startVariable= */ "CLAUDE_PROJECT_DIR",
          HookFormat.CLAUDE_CODE,
          new PersonsStep(RESTART, RESTART));

  static final AgentProfile CODEX =
      new AgentProfile(
          "Codex",
          "codex",
          Set.of(Ability.HEARS_NOTES_BEFORE_CALL, Ability.EDITS_BY_PATCH),
          Set.of(
              Quirk.NEEDS_PLAIN_JSON,
              Quirk.DISCARDS_ODD_FILE,
              Quirk.APPROVES_BY_POSITION,
              Quirk.HOOKS_FROM_MAIN_CHECKOUT,
              Quirk.NO_LOOKAHEAD),
          // Codex also offers apply_patch to matchers under Claude Code's names.
          ToolNames.of(
              "apply_patch",
              "Edit Write",
              "view_image",
              """
          update_plan web_search tool_search request_user_input read_file list_dir grep_files
          spawn_agent wait_agent send_input send_message resume_agent close_agent list_agents
          list_mcp_resources list_mcp_resource_templates read_mcp_resource
          """),
          claudeEventsBut(HookEvent.AFTER_FAILED_CALL, HookEvent.SETTINGS_CHANGE),
          SettingsDirectory.of(".codex", "hooks.json", Role.SETTINGS)
              .with(Role.TOML_SETTINGS, "config.toml"),
          SettingsDirectory.of(".codex", "hooks.json", Role.SETTINGS)
              .with(Role.TOML_SETTINGS, "config.toml")
              .with(Role.PLUGIN, "plugins/cache/ironlint"),
          new UserVariable("CODEX_HOME", ""),
          List.of(new OffSwitch("allow_managed_hooks_only", OffSwitch.When.MANAGED_NOT_FALSE)),
          ManagedSettings.in(
              "/etc/codex", "/etc/codex", "C:/ProgramData/OpenAI/Codex", "requirements.toml"),
          /* permissionEvent= */ null,
          /* startVariable= */ null,
          HookFormat.CODEX,
          new PersonsStep(CODEX_REVIEW, CODEX_REVIEW));

  static final AgentProfile PI =
      new AgentProfile(
          "pi",
          "pi",
          Set.of(Ability.REPORTS_EVERY_END),
          Set.of(),
          // Each tool that a `codemode` script calls comes as a call of its own.
          ToolNames.of("write edit", "", "read grep find ls", "codemode"),
          PLUGIN_EVENTS,
          SettingsDirectory.of(".pi", "extensions/ironlint.ts", Role.PLUGIN)
              .with(Role.EXTENSION_LIST, "settings.json"),
          SettingsDirectory.of(".pi/agent", "extensions/ironlint.ts", Role.PLUGIN)
              .with(Role.EXTENSION_LIST, "settings.json")
              .with(Role.TRUSTED_FOLDERS, "trust.json"),
          new UserVariable("PI_CODING_AGENT_DIR", ""),
          List.of(),
          ManagedSettings.NONE,
          /* permissionEvent= */ null,
          /* startVariable= */ null,
          /* format= */ null,
          new PersonsStep(
              "Trust the project when it asks, and start it in this directory."
                  + " Otherwise it skips the extension; --global has neither limit.",
              ""));

  static final AgentProfile OPENCODE =
      new AgentProfile(
          "OpenCode",
          "opencode",
          Set.of(Ability.READS_CLAUDE_PROJECT_SKILLS, Ability.READS_CLAUDE_USER_SKILLS),
          Set.of(),
          ToolNames.of(
              "write edit",
              "apply_patch",
              "read glob grep list",
              """
          lsp webfetch websearch codesearch todowrite todoread task skill question plan_enter
          plan_exit invalid
          """),
          PLUGIN_EVENTS,
          SettingsDirectory.of(".opencode", "plugins/ironlint.ts", Role.PLUGIN),
          SettingsDirectory.of(".config/opencode", "plugins/ironlint.ts", Role.PLUGIN),
          new UserVariable("XDG_CONFIG_HOME", "opencode"),
          List.of(),
          ManagedSettings.NONE,
          /* permissionEvent= */ null,
          /* startVariable= */ null,
          /* format= */ null,
          new PersonsStep(RESTART, RESTART));

  static final AgentProfile GEMINI =
      new AgentProfile(
          "Gemini CLI",
          "gemini",
          Set.of(Ability.REPORTS_EVERY_END),
          Set.of(Quirk.BLOCKS_ON_FAILURE),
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
          """),
          Map.of(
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
              "SessionEnd"),
          SettingsDirectory.of(".gemini", "settings.json", Role.SETTINGS),
          SettingsDirectory.of(".gemini", "settings.json", Role.SETTINGS)
              .with(Role.TRUSTED_FOLDERS, "trustedFolders.json"),
          new UserVariable("GEMINI_CLI_HOME", ".gemini"),
          // Older versions keep the two switches under `hooks`.
          List.of(
              new OffSwitch("hooksConfig.enabled", OffSwitch.When.FALSE),
              new OffSwitch("hooksConfig.disabled", OffSwitch.When.NAMES_IRONLINT),
              new OffSwitch("hooks.enabled", OffSwitch.When.FALSE),
              new OffSwitch("hooks.disabled", OffSwitch.When.NAMES_IRONLINT)),
          ManagedSettings.in(
                  "/etc/gemini-cli",
                  "/Library/Application Support/GeminiCli",
                  "C:/ProgramData/gemini-cli",
                  "settings.json")
              .movedBy("GEMINI_CLI_SYSTEM_SETTINGS_PATH"),
          /* permissionEvent= */ null,
          /* startVariable= */ "CLAUDE_PROJECT_DIR",
          HookFormat.GEMINI,
          new PersonsStep(
              "Trust the folder when it asks, and start it in this directory."
                  + " Otherwise it skips the hooks; --global has neither limit.",
              ""));

  static final AgentProfile COPILOT =
      new AgentProfile(
          "Copilot CLI",
          "copilot",
          Set.of(Ability.READS_CLAUDE_PROJECT_SKILLS),
          Set.of(
              Quirk.NEEDS_PLAIN_JSON,
              Quirk.NEEDS_VERSION,
              Quirk.ENABLES_PLUGINS,
              Quirk.HOOKS_ONLY_AT_TOP,
              Quirk.BLOCKS_ON_FAILURE),
          // To a hook in Claude Code's settings, the tools come under Claude Code's names.
          ToolNames.of(
              "create edit",
              "apply_patch str_replace_editor",
              "view glob grep rg web_fetch ask_user report_intent skill task",
              """
          web_search update_todo sql read_bash list_bash stop_bash read_powershell list_powershell
          stop_powershell read_agent list_agents write_agent task_complete exit_plan_mode
          fetch_copilot_cli_documentation
          Read Glob Grep WebFetch WebSearch Agent Task TodoWrite AskUserQuestion
          """),
          Map.of(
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
              "sessionEnd"),
          SettingsDirectory.of(".github", "hooks/ironlint.json", Role.SETTINGS)
              .with(Role.SETTINGS, "copilot/settings.local.json", "copilot/settings.json")
              .with(Role.HOOKS_DIRECTORY, "hooks"),
          SettingsDirectory.of(".copilot", "hooks/ironlint.json", Role.SETTINGS)
              .with(Role.SETTINGS, "settings.json", "config.json")
              .with(Role.HOOKS_DIRECTORY, "hooks"),
          new UserVariable("COPILOT_HOME", ""),
          List.of(ALL_HOOKS_OFF, MANAGED_HOOKS_ONLY),
          ManagedSettings.in(
              "/etc/github-copilot",
              "/etc/github-copilot",
              "C:/ProgramData/GitHub/Copilot",
              "policy.d"),
          /* permissionEvent= */ "permissionRequest",
          /* startVariable= */ "CLAUDE_PROJECT_DIR",
          HookFormat.COPILOT,
          new PersonsStep(
              "Trust the folder when it asks. Until then `copilot -p` skips the hooks.", ""));

  /**
   * The agent that runs inside VS Code. It loads Copilot CLI's hook files, and calls them with
   * tools and payloads of its own. This follows its documentation and source, and was never run.
   */
  static final AgentProfile VSCODE =
      new AgentProfile(
          "VS Code",
          "code",
          Set.of(Ability.HEARS_NOTES_BEFORE_CALL),
          COPILOT.quirks(),
          ToolNames.of(
              "create_file replace_string_in_file",
              "multi_replace_string_in_file apply_patch insert_edit_into_file edit_notebook_file",
              "",
              """
          read_file list_dir file_search grep_search semantic_search search_workspace_symbols
          list_code_usages get_errors get_changed_files get_search_view_results test_search
          test_failure read_project_structure fetch_webpage github_repo get_vscode_api
          manage_todo_list get_terminal_output terminal_selection terminal_last_command
          get_task_output read_notebook_cell_output copilot_getNotebookSummary create_directory
          runSubagent
          """),
          COPILOT.events(),
          COPILOT.project(),
          COPILOT.user(),
          COPILOT.userVariable(),
          COPILOT.offSwitches(),
          COPILOT.managed(),
          /* permissionEvent= */ COPILOT.permissionEvent(),
          /* startVariable= */ null,
          COPILOT.format(),
          COPILOT.personsStep());

  static final AgentProfile QWEN =
      new AgentProfile(
          "Qwen Code",
          "qwen",
          Set.of(Ability.REPORTS_EVERY_END),
          Set.of(Quirk.SETS_VARIABLES, Quirk.RUNS_CALL_ON_FAILURE),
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
          """),
          claudeEventsBut(HookEvent.SETTINGS_CHANGE),
          SettingsDirectory.of(".qwen", "settings.json", Role.SETTINGS),
          SettingsDirectory.of(".qwen", "settings.json", Role.SETTINGS)
              .with(Role.TRUSTED_FOLDERS, "trustedFolders.json"),
          new UserVariable("QWEN_HOME", ""),
          List.of(ALL_HOOKS_OFF),
          ManagedSettings.in(
                  "/etc/qwen-code",
                  "/Library/Application Support/QwenCode",
                  "C:/ProgramData/qwen-code",
                  "settings.json")
              .movedBy("QWEN_CODE_SYSTEM_SETTINGS_PATH"),
          /* permissionEvent= */ null,
          /* startVariable= */ "QWEN_PROJECT_DIR",
          HookFormat.QWEN,
          new PersonsStep(
              "Start it in this directory, and trust the folder if it asks."
                  + " Otherwise it skips the hooks; --global has neither limit.",
              ""));

  private AgentProfiles() {}

  private static Map<HookEvent, String> claudeEventsBut(HookEvent... lacking) {
    Map<HookEvent, String> events = new EnumMap<>(CLAUDE_EVENTS);
    events.keySet().removeAll(Set.of(lacking));
    return Map.copyOf(events);
  }
}
