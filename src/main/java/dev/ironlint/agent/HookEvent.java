package dev.ironlint.agent;

/** The events for which IronLint registers a hook, in the order of their entries. */
public enum HookEvent {
  BEFORE_CALL,
  AFTER_CALL,
  AFTER_FAILED_CALL,
  STOP,
  SUBAGENT_STOP,
  SETTINGS_CHANGE,
  SESSION_START,
  PROMPT,
  SESSION_END
}
