package dev.ironlint.harness;

import dev.ironlint.agent.Agent;
import dev.ironlint.json.Json;
import dev.ironlint.os.Invocation;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.util.Collection;

/** What all agents' payloads have in common. */
public final class Payloads {
  private Payloads() {}

  /** Fails unless the payload is an object with at least one of the members. */
  public static void require(Json payload, Agent agent, String... anyOf) {
    for (String name : anyOf) {
      if (payload.has(name)) {
        return;
      }
    }
    throw new Problem(
        "the input is not a hook payload of "
            + agent.title()
            + ": it has no \""
            + String.join("\" or \"", anyOf)
            + "\". Run `ironlint doctor` to check how the hook is registered.");
  }

  /** The agent's working directory, which need not be the hook's. */
  public static Path directory(Json payload, Invocation invocation) {
    return invocation.resolve(payload.string("cwd"));
  }

  /** The text of the first of these members that has any, or "". */
  public static String firstOf(Json object, Collection<String> names) {
    for (String name : names) {
      if (!object.string(name).isEmpty()) {
        return object.string(name);
      }
    }
    return "";
  }

  /** A payload in Claude Code's style that names no event is that of a tool call. */
  public static String claudeStyleEvent(Json payload) {
    return payload
        .get("hook_event_name")
        .text()
        .orElse(payload.has("tool_response") ? "PostToolUse" : "PreToolUse");
  }
}
