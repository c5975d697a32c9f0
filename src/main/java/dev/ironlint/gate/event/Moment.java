package dev.ironlint.gate.event;

import java.nio.file.Path;

/** Where in the agent's work a hook fires. */
public sealed interface Moment {
  record Before(ToolCall call) implements Moment {}

  /** The call is over, whether it succeeded or not. */
  record After(ToolCall call) implements Moment {}

  /** The agent, or the event's subagent, wants to end its turn. */
  record Stop() implements Moment {}

  /** The agent is about to load a settings file that changed during the session. */
  record SettingsChanged(Path file) implements Moment {}

  /** Nothing for the gate: an unknown event, or a call that another registration judges. */
  record Other() implements Moment {}
}
