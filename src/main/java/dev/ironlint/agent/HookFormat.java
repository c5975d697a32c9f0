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
   */
  record Hook(HookEvent event, @Nullable String matcher, String command, boolean gatesEdits) {
    /** The person waits for the end of a session, and Codex allows it no more than this. */
    int timeoutSeconds() {
      return event == HookEvent.SESSION_END ? 3 : 600;
    }

    /** For an agent that takes even a list of plain names for a regular expression. */
    Hook anchored() {
      return gatesEdits ? new Hook(event, "^(" + matcher + ")$", command, true) : this;
    }

    /** The usual entry: a group of one handler. */
    Json groupOf(Json handler) {
      return Json.object("matcher", matcher, "hooks", List.of(handler));
    }
  }

  Json entry(Hook hook);

  /** The shell command that shows the person a text and lets the call go on. */
  default String notice(String text) {
    return "echo '" + JsonWriter.compact(Json.object("systemMessage", text)) + "'";
  }

  /** The same for a text which says that the hook failed. Empty if the agent says so itself. */
  default Optional<String> warning(String text) {
    return Optional.of(notice(text));
  }
}
