package dev.ironlint.setup.agents;

import dev.ironlint.agent.Agent;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Invocation;
import dev.ironlint.setup.Launcher;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entries that register IronLint with an agent, by event. The edit tools have an entry of their
 * own that fails closed; the others fail open, so that the shell stays usable for a repair.
 *
 * <p>Codex asks for a new review whenever an entry changes, so change them only for good reason.
 */
final class WantedHooks {
  private static final int TIMEOUT_SECONDS = 600;

  private static final String BROKEN =
      "IronLint could not run, so nothing was checked. Reinstall it, then run: ironlint doctor";

  private static final String CLAUDE_EDITS = "Write|Edit|MultiEdit|NotebookEdit";

  /** A subagent's own calls reach the hook, so the call that starts it need not. */
  private static final String CLAUDE_READS =
      "Read|Glob|Grep|LSP|WebFetch|WebSearch|ToolSearch|AskUserQuestion|EnterPlanMode|ExitPlanMode"
          + "|TodoWrite|TaskCreate|TaskGet|TaskList|TaskUpdate|Skill|Agent|Task";

  /** Codex also offers apply_patch to matchers under Claude Code's names. */
  private static final String CODEX_EDITS = "apply_patch|Edit|Write";

  private static final String CODEX_READS = "view_image";
  private static final String GEMINI_EDITS = "write_file|replace";
  private static final String GEMINI_READS =
      "read_file|read_many_files|list_directory|glob|grep_search|google_web_search|web_fetch"
          + "|write_todos|update_topic|activate_skill|ask_user|invoke_agent";
  private static final String COPILOT_EDITS = "create|edit|apply_patch|str_replace_editor";
  private static final String COPILOT_READS =
      "view|glob|grep|rg|web_fetch|ask_user|report_intent|skill|task";

  private final Agent agent;
  private final Invocation invocation;
  private final boolean personal;

  /** Only a personal file, which no team shares, gets the program's absolute path. */
  WantedHooks(Agent agent, Invocation invocation, boolean personal) {
    this.agent = agent;
    this.invocation = invocation;
    this.personal = personal;
  }

  Json byEvent() {
    return switch (agent) {
      case CLAUDE_CODE -> claudeCode();
      case CODEX -> codex();
      case GEMINI -> gemini();
      case COPILOT -> copilot();
      case PI, OPENCODE -> throw new IllegalArgumentException(agent + " loads a plugin");
    };
  }

  /**
   * Not the `args` form, though it would spare a shell: Copilot runs these entries too, drops
   * `args`, and blocks every tool on the usage error, as it would on a missing program.
   */
  private Json claudeCode() {
    String notice = JsonWriter.compact(Json.object("systemMessage", BROKEN));
    String search = personal ? "" : Launcher.SEARCH + "; ";
    String ifPresent = search + "command -v " + program() + " >/dev/null && exec " + program();
    Json open = handler(ifPresent + " hook claude-code; echo '" + notice + "'", null);
    List<Json> after = List.of(group(Matchers.allBut(CLAUDE_READS), open));
    List<Json> always = List.of(group(null, open));
    return Json.object(
        "PreToolUse",
        List.of(
            group(CLAUDE_EDITS, handler(call("exec "), "block")),
            group(Matchers.allBut(CLAUDE_EDITS + "|" + CLAUDE_READS), open)),
        "PostToolUse",
        after,
        "PostToolUseFailure",
        after,
        "Stop",
        always,
        "SubagentStop",
        always,
        "ConfigChange",
        always);
  }

  private Json codex() {
    Json open = handler(call("exec "), null);
    List<Json> always = List.of(group(null, open));
    return Json.object(
        "PreToolUse",
        List.of(
            group("apply_patch", handler(call("exec "), "block")),
            group(Matchers.allButWithoutLookahead(CODEX_EDITS + "|" + CODEX_READS), open)),
        "PostToolUse",
        List.of(group(Matchers.allButWithoutLookahead(CODEX_READS), open)),
        "Stop",
        always,
        "SubagentStop",
        always);
  }

  /** Gemini blocks on every status but 0 and 1, and shows the person the text of a 1. */
  private Json gemini() {
    Json open = geminiHandler(failingOpen("echo '" + BROKEN + "' >&2; exit 1"));
    return Json.object(
        "BeforeTool",
        List.of(
            group("^(" + GEMINI_EDITS + ")$", geminiHandler(call("exec "))),
            group(Matchers.allBut(GEMINI_EDITS + "|" + GEMINI_READS), open)),
        "AfterTool",
        List.of(group(Matchers.allBut(GEMINI_READS), open)),
        "AfterAgent",
        List.of(group(null, open)));
  }

  private static Json geminiHandler(String command) {
    // Gemini would expand $PATH itself, and announce a new hook whenever its value changed.
    String stable = command.replace("\"$PATH:", "\"${PATH-}:");
    return Json.object(
        "type",
        "command",
        "name",
        "ironlint",
        "command",
        stable,
        "timeout",
        TIMEOUT_SECONDS * 1000);
  }

  /** Copilot blocks on every status but 0. Its subagents raise agentStop too. */
  private Json copilot() {
    String notice = JsonWriter.compact(Json.object("type", "progress", "message", BROKEN));
    String open = failingOpen("echo '" + notice + "'");
    List<Json> after = List.of(copilotEntry(Matchers.allBut(COPILOT_READS), open));
    return Json.object(
        "preToolUse",
        List.of(
            copilotEntry(COPILOT_EDITS, call("exec ")),
            copilotEntry(Matchers.allBut(COPILOT_EDITS + "|" + COPILOT_READS), open)),
        "postToolUse",
        after,
        "postToolUseFailure",
        after,
        "agentStop",
        List.of(copilotEntry(null, open)));
  }

  private static Json copilotEntry(@Nullable String matcher, String command) {
    return Json.object(
        "type", "command", "matcher", matcher, "bash", command, "timeoutSec", TIMEOUT_SECONDS);
  }

  private String call(String exec) {
    return (personal ? "" : Launcher.SEARCH + " ") + exec + program() + " hook " + agent.id();
  }

  private String program() {
    return personal ? Launcher.quoted(invocation.program()) : "ironlint";
  }

  /** The shell stays, to turn a crash as well as a missing program into a warning. */
  private String failingOpen(String warning) {
    return call("") + " || { [ $? = 2 ] && exit 2; " + warning + "; }";
  }

  private static Json handler(String command, @Nullable String onFailure) {
    return Json.object(
        "type", "command", "command", command, "timeout", TIMEOUT_SECONDS, "onFailure", onFailure);
  }

  private static Json group(@Nullable String matcher, Json handler) {
    return Json.object("matcher", matcher, "hooks", List.of(handler));
  }
}
