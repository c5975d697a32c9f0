package dev.ironlint.agent;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How an agent's hook file lists a command. */
public interface HookFormat {
  /**
   * Says which of the two entries before a call has started the hook, "edits" or "others". VS Code
   * ignores matchers, and so starts both.
   */
  String TOOLS_VARIABLE = "IRONLINT_HOOK_TOOLS";

  /**
   * One entry to be listed.
   *
   * @param matcher selects the tools, or null for an event that has none
   * @param command for a POSIX shell
   * @param gatesEdits whether a call must be refused if the command fails
   * @param forWindows whether the file may be read on Windows
   */
  record Hook(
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

  Json entry(Hook hook);

  /** The member of a handler that PowerShell gets on Windows. Empty if Git Bash is used there. */
  default Optional<String> powerShellMember() {
    return Optional.empty();
  }

  /** The shell that gets a handler's command on other systems. */
  default String shell() {
    return "bash";
  }

  /** The shell command that shows the person a text and lets the call go on. */
  default String notice(String text) {
    return "echo '" + JsonWriter.compact(Json.object("systemMessage", text)) + "'";
  }

  /** The same for a text which says that the hook failed. Empty if the agent says so itself. */
  default Optional<String> warning(String text) {
    return Optional.of(notice(text));
  }
}
