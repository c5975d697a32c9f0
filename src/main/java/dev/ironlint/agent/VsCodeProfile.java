package dev.ironlint.agent;

import dev.ironlint.json.Json;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/**
 * The agent that runs inside VS Code. It loads Copilot CLI's hook files, and calls them with tools
 * and payloads of its own. This follows its documentation and source, and was never run.
 */
final class VsCodeProfile extends CopilotProfile {
  private static final ToolNames TOOLS =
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
          """);

  @Override
  public String title() {
    return "VS Code";
  }

  @Override
  public String program() {
    return "code";
  }

  @Override
  public Set<Ability> abilities() {
    return Set.of(Ability.HEARS_NOTES_BEFORE_CALL);
  }

  @Override
  public ToolNames tools() {
    return TOOLS;
  }

  @Override
  public Optional<Agent> runsHooksOf() {
    return Optional.of(Agent.COPILOT);
  }

  @Override
  public Optional<String> startVariable() {
    return Optional.empty();
  }

  @Override
  public Json announcement(String session, Path directory, Path file, String content) {
    return Json.object(
        "session_id",
        session,
        "cwd",
        directory,
        "hook_event_name",
        "PreToolUse",
        "tool_name",
        "create_file",
        "tool_input",
        Json.object("filePath", file, "content", content));
  }
}
