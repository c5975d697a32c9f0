package dev.ironlint.agent;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How an agent's hook file lists a command. */
public enum HookFormat {
  CLAUDE_CODE,
  CODEX,
  COPILOT,
  GEMINI,
  QWEN;

  /**
   * Says which of the two entries before a call has started the hook, "edits" or "others". VS Code
   * ignores matchers, and so starts both.
   */
  public static final String TOOLS_VARIABLE = "IRONLINT_HOOK_TOOLS";

  /**
   * One entry to be listed.
   *
   * @param matcher selects the tools, or null for an event that has none
   * @param command for a POSIX shell
   * @param gatesEdits whether a call must be refused if the command fails
   * @param forWindows whether the file may be read on Windows
   */
  public record Hook(
      HookEvent event,
      @Nullable String matcher,
      String command,
      boolean gatesEdits,
      boolean forWindows) {
    /**
     * The command for PowerShell, or null if none is needed. It has git run the command as an
     * alias, since git is on the PATH and knows where its own shell is. A variable carries the
     * text, whose quotes Windows would mangle in an argument.
     */
    @Nullable String inPowerShell() {
      return forWindows
          ? "$env:IRONLINT_HOOK = '!"
              + command.replaceAll("['\u2018-\u201B]", "$0$0")
              + "'; git '--config-env=alias.ironlint-hook=IRONLINT_HOOK' ironlint-hook; exit $LASTEXITCODE"
          : null;
    }

    /**
     * One text for both shells. A backslash escapes a quote only in a POSIX shell, so to PowerShell
     * the first part is a block comment, and to the other the second part is a comment.
     */
    String inEitherShell() {
      return forWindows
          ? "echo \"\\\" <#\" >/dev/null; " + command + "; exit #> >$null; " + inPowerShell()
          : command;
    }

    /** The person waits for the end of a session, and Codex allows it no more than this. */
    int timeoutSeconds() {
      return event == HookEvent.SESSION_END ? 3 : 600;
    }

    /** For an agent that takes even a list of plain names for a regular expression. */
    Hook anchored() {
      return gatesEdits ? new Hook(event, "^(" + matcher + ")$", command, true, forWindows) : this;
    }

    /** The usual entry: a group of one handler. */
    Json groupOf(Json handler) {
      return Json.object("matcher", matcher, "hooks", List.of(handler));
    }
  }

  /** Codex asks for a new review whenever an entry changes, so change them only for good reason. */
  public Json entry(Hook hook) {
    int seconds = hook.timeoutSeconds();
    return switch (this) {
      // Not the `args` form, though it would spare a shell: Copilot runs Claude Code's entries too,
      // drops `args`, and blocks every tool on the usage error, as it would on a missing program.
      case CLAUDE_CODE, CODEX ->
          hook.groupOf(
              Json.object(
                  "type",
                  "command",
                  "command",
                  hook.command(),
                  "commandWindows",
                  this == CODEX ? hook.inPowerShell() : null,
                  "timeout",
                  seconds,
                  "onFailure",
                  hook.gatesEdits() ? "block" : null));
      // Copilot lists its handlers without groups.
      case COPILOT ->
          Json.object(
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
              seconds);
      case GEMINI -> {
        // Gemini would expand these variables itself, and announce a new hook whenever one changed.
        String command = hook.inEitherShell().replaceAll("\\$(PATH|HOME)\\b", "\\${$1-}");
        yield hook.anchored()
            .groupOf(
                Json.object(
                    "type",
                    "command",
                    "name",
                    "ironlint",
                    "command",
                    command,
                    "timeout",
                    seconds * 1000));
      }
      // Without `shell`, Qwen Code would give the command to cmd.exe on Windows.
      case QWEN ->
          hook.anchored()
              .groupOf(
                  Json.object(
                      "type",
                      "command",
                      "name",
                      "ironlint",
                      "command",
                      hook.command(),
                      "shell",
                      "bash",
                      "timeout",
                      seconds));
    };
  }

  /** The member of a handler that PowerShell gets on Windows. Empty if Git Bash is used there. */
  public Optional<String> powerShellMember() {
    return switch (this) {
      case CLAUDE_CODE, QWEN -> Optional.empty();
      case CODEX -> Optional.of("commandWindows");
      case COPILOT -> Optional.of("powershell");
      case GEMINI -> Optional.of("command");
    };
  }

  /** The shell that gets a handler's command on other systems. */
  public String shell() {
    return this == CLAUDE_CODE ? "sh" : "bash";
  }

  /** The shell command that shows the person a text and lets the call go on. */
  public String notice(String text) {
    // Copilot CLI shows the `message`, and VS Code the `systemMessage`.
    Json answer =
        this == COPILOT
            ? Json.object("type", "progress", "message", text, "systemMessage", text)
            : Json.object("systemMessage", text);
    return "echo '" + JsonWriter.compact(answer) + "'";
  }

  /** The same for a text which says that the hook failed. Empty if the agent says so itself. */
  public Optional<String> warning(String text) {
    return switch (this) {
      case CODEX -> Optional.empty();
      // Gemini blocks on every status but 0 and 1, and shows the person the text of a 1.
      case GEMINI -> Optional.of("echo '" + text + "' >&2; exit 1");
      case CLAUDE_CODE, COPILOT, QWEN -> Optional.of(notice(text));
    };
  }
}
