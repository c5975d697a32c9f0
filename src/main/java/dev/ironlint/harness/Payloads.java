package dev.ironlint.harness;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.json.Json;
import dev.ironlint.os.Invocation;
import dev.ironlint.text.Problem;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What all agents' payloads have in common. */
public final class Payloads {
  /** How the messages start that agents report as prompts, though no person sent them. */
  private static final List<String> NOT_THE_PERSONS =
      List.of(Messages.HELD, "<task-notification>", "<system_notification>", "<teammate-message");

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

  /** The person's prompt, unless the text shows that the agent or a held stop sent it. */
  public static Moment prompt(String text) {
    return NOT_THE_PERSONS.stream().anyMatch(text.stripLeading()::startsWith)
        ? new Moment.Other()
        : new Moment.Prompt();
  }

  /** Any event of Claude Code's style that is not about a tool call. */
  public static Moment claudeStyleMoment(Json payload) {
    boolean ofSubagent = !payload.string("agent_id").isEmpty();
    return switch (claudeStyleEvent(payload)) {
      case "Stop", "SubagentStop" -> new Moment.Stop(runningSubagents(payload));
      case "SessionStart" ->
          ofSubagent || payload.string("source").equals("compact")
              ? new Moment.Other()
              : new Moment.SessionStart();
      case "UserPromptSubmit" -> ofSubagent ? new Moment.Other() : prompt(payload.string("prompt"));
      case "SessionEnd" -> ofSubagent ? new Moment.Other() : new Moment.SessionEnd();
      default -> new Moment.Other();
    };
  }

  /** A subagent that wants to stop is still listed as running, and so are shell commands. */
  private static Set<String> runningSubagents(Json payload) {
    Set<String> running = new HashSet<>();
    for (Json task : payload.get("background_tasks").items()) {
      if ((task.string("type").equals("subagent") || task.has("agent_type"))
          && task.string("status").matches("running|pending")) {
        running.add(task.string("id"));
      }
    }
    running.remove(payload.string("agent_id"));
    return Set.copyOf(running);
  }
}
