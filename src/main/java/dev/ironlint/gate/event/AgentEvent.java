package dev.ironlint.gate.event;

import dev.ironlint.agent.Agent;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;

/**
 * One hook call, in terms common to all agents.
 *
 * @param session empty if the payload names none
 * @param subagent the helper that acts within the session, or empty for the agent itself
 * @param directory absolute
 * @param turn the agent's own id of the turn, or empty if it gives none. A prompt with the id of a
 *     call that is still open was queued while that call runs, and interrupted nothing.
 * @param asking see {@link #asksAPerson}
 */
public record AgentEvent(
    Agent agent,
    String session,
    String subagent,
    Path directory,
    Moment moment,
    String turn,
    BooleanSupplier asking) {
  /** Calls with this session are `doctor`'s: they leave no log line, debt or time of last call. */
  public static final String PROBE_SESSION = "ironlint-doctor";

  /** An event that names no turn, and at which nobody can be asked. */
  public AgentEvent(Agent agent, String session, String subagent, Path directory, Moment moment) {
    this(agent, session, subagent, directory, moment, "", () -> false);
  }

  /**
   * Whether, on {@link Decision.Ask}, this call would run only if a person said yes. This reads the
   * agent's settings, so call it only when there is something to ask.
   */
  public boolean asksAPerson() {
    return moment instanceof Moment.Before && asking.getAsBoolean();
  }

  public boolean isProbe() {
    return session.equals(PROBE_SESSION);
  }
}
