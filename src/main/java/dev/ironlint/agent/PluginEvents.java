package dev.ironlint.agent;

import java.util.Map;

/** IronLint's own plugins name the events, so every agent that loads one has the same names. */
final class PluginEvents {
  static final Map<HookEvent, String> NAMES =
      Map.of(
          HookEvent.BEFORE_CALL, "before",
          HookEvent.AFTER_CALL, "after",
          HookEvent.STOP, "stop",
          HookEvent.SESSION_START, "start",
          HookEvent.PROMPT, "prompt",
          HookEvent.SESSION_END, "end");

  private PluginEvents() {}
}
