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

  /**
   * Puts a decision into the agent's terms. The payload is JSON null if it could not be read.
   * Nothing is refused between turns, and a question that would reach nobody is a refusal.
   */
  default Reply reply(Json payload, Moment moment, Decision decision, Invocation invocation) {
    Decision fitted = decision;
    if (moment.isBetweenTurns()) {
      boolean ended = moment instanceof Moment.SessionEnd;
      fitted = new Decision.Pass(ended ? "" : decision.forAgent(), decision.forPerson());
    } else if (decision instanceof Decision.Ask
        && !(moment instanceof Moment.Before
            && payload instanceof Json.Obj
            && read(payload, invocation).asksAPerson())) {
      fitted = new Decision.Refuse(decision.forAgent(), decision.forPerson());
    }
    return word(payload, moment, fitted, invocation);
  }

  /** Words a decision that the agent can act on at this moment. */
  Reply word(Json payload, Moment moment, Decision decision, Invocation invocation);
}
