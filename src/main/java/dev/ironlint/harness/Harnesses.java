package dev.ironlint.harness;

import dev.ironlint.agent.Agent;
import dev.ironlint.harness.claude.ClaudeCode;

/** The adapter for each agent. */
public final class Harnesses {
  private Harnesses() {}

  public static Harness of(Agent agent) {
    return switch (agent) {
      case CLAUDE_CODE -> new ClaudeCode();
      default -> throw new UnsupportedOperationException();
    };
  }
}
