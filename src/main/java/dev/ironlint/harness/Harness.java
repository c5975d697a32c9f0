package dev.ironlint.harness;

import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.json.Json;
import dev.ironlint.os.Invocation;

/** Translates between one agent's hook contract and the gate. It decides nothing. */
public interface Harness {
  /**
   * Reads a hook's payload.
   *
   * @throws Problem if it is not a payload of this agent
   */
  AgentEvent read(Json payload, Invocation invocation);

  /** Puts a decision into the agent's terms. The payload is JSON null if it could not be read. */
  Reply reply(Json payload, Moment moment, Decision decision, Invocation invocation);
}
