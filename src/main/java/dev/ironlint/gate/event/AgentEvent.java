package dev.ironlint.gate.event;

import dev.ironlint.agent.Agent;
import java.nio.file.Path;

/**
 * One hook call, in terms common to all agents.
 *
 * @param session empty if the payload names none
 * @param subagent the helper that acts within the session, or empty for the agent itself
 * @param directory absolute
 */
public record AgentEvent(
    Agent agent, String session, String subagent, Path directory, Moment moment) {
  /** Calls with this session are `doctor`'s: they leave no log line, debt or time of last call. */
  public static final String PROBE_SESSION = "ironlint-doctor";

  public boolean isProbe() {
    return session.equals(PROBE_SESSION);
  }
}
