package dev.ironlint.harness;

import dev.ironlint.agent.Agent;

/** The adapter for each agent. */
public final class Harnesses {
  private Harnesses() {}

  public static Harness of(Agent agent) {
    throw new UnsupportedOperationException();
  }
}
