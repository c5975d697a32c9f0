package dev.ironlint.agent;

import dev.ironlint.json.Json;
import java.nio.file.Path;

/** The two envelopes in which most agents announce a call of their first edit tool. */
final class Announcements {
  private Announcements() {}

  /** Claude Code's envelope, which other agents have taken over. */
  static Json ofHook(AgentProfile agent, String session, Path directory, Json arguments) {
    return Json.object(
        "session_id", session,
        "cwd", directory,
        "hook_event_name", agent.events().get(HookEvent.BEFORE_CALL),
        "tool_name", agent.tools().edits().getFirst(),
        "tool_input", arguments);
  }

  /** The envelope of IronLint's own plugins. */
  static Json ofPlugin(AgentProfile agent, String session, Path directory, Json arguments) {
    return Json.object(
        "event", "before",
        "session", session,
        "cwd", directory,
        "tool", agent.tools().edits().getFirst(),
        "args", arguments);
  }
}
