package dev.ironlint.gate.event;

/**
 * The gate's answer to a hook call. Either text may be empty.
 *
 * @param objects before a call, refuse it; after it, what landed must be fixed; at the stop, hold
 *     the agent; on a settings change, keep the old settings
 * @param forAgent the reason for objecting, or else a note
 * @param forPerson what the person must hear of, whatever the agent is told
 */
public record Decision(boolean objects, String forAgent, String forPerson) {
  public static final Decision SILENCE = new Decision(false, "", "");

  public boolean isSilent() {
    return !objects && forAgent.isEmpty() && forPerson.isEmpty();
  }
}
