package dev.ironlint.harness;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.Edit;
import dev.ironlint.gate.Decision;
import dev.ironlint.gate.Moment;
import dev.ironlint.gate.ToolCall;
import dev.ironlint.json.Json;
import dev.ironlint.testing.Result;
import dev.ironlint.testing.Sandbox;

/** Calls an adapter as the hook command does. */
public final class Hooks {
  private Hooks() {}

  public static Json json(String text) {
    return new Result(0, text, "").json();
  }

  static Moment moment(Sandbox box, Agent agent, Json payload) {
    return Harnesses.of(agent).read(payload, box.invocation()).moment();
  }

  /** What a call that has not run yet is going to do. */
  static ToolCall.Action action(Sandbox box, Agent agent, Json payload) {
    return ((Moment.Before) moment(box, agent, payload)).call().action();
  }

  static Edit edit(Sandbox box, Agent agent, Json payload) {
    return ((ToolCall.EditFiles) action(box, agent, payload)).edit();
  }

  static Reply reply(Sandbox box, Agent agent, Json payload, Decision decision) {
    return Harnesses.of(agent)
        .reply(payload, moment(box, agent, payload), decision, box.invocation());
  }
}
