package dev.ironlint.gate.event;

import java.nio.file.Path;
import java.util.Set;

/** Where in the agent's work a hook fires. */
public sealed interface Moment {
  /** Whether it lies between the agent's turns, where there is nothing to refuse. */
  default boolean isBetweenTurns() {
    return this instanceof SessionStart || this instanceof Prompt || this instanceof SessionEnd;
  }

  record Before(ToolCall call) implements Moment {}

  /** The call is over, whether it succeeded or not. */
  record After(ToolCall call) implements Moment {}

  /** A session begins or is resumed. A compaction in mid-turn is not one. */
  record SessionStart() implements Moment {}

  /** The person has sent a prompt, which begins a turn. */
  record Prompt() implements Moment {}

  /**
   * The agent, or the event's subagent, wants to end its turn.
   *
   * @param running the subagents that go on working meanwhile
   */
  record Stop(Set<String> running) implements Moment {
    public Stop() {
      this(Set.of());
    }
  }

  record SessionEnd() implements Moment {}

  /** The agent is about to load a settings file that changed during the session. */
  record SettingsChanged(Path file) implements Moment {}

  /** Nothing for the gate: an unknown event, or a call that another registration judges. */
  record Other() implements Moment {}
}
