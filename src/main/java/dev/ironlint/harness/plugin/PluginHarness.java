package dev.ironlint.harness.plugin;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.harness.Harness;
import dev.ironlint.harness.Messages;
import dev.ironlint.harness.Payloads;
import dev.ironlint.harness.Reply;
import dev.ironlint.json.Json;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Invocation;
import java.nio.file.Path;

/** The wire format of IronLint's own plugins, for the agents that have no hook commands. */
public abstract class PluginHarness implements Harness {
  private final Agent agent;

  protected PluginHarness(Agent agent) {
    this.agent = agent;
  }

  protected abstract ToolCall.Action action(
      String tool, Json arguments, Path directory, Environment environment);

  @Override
  public AgentEvent read(Json payload, Invocation invocation) {
    Payloads.require(payload, agent, "event", "tool");
    Path directory = Payloads.directory(payload, invocation);
    Moment moment =
        switch (payload.get("event").text().orElse("before")) {
          case "before" -> new Moment.Before(call(payload, directory, invocation));
          case "after" -> new Moment.After(call(payload, directory, invocation));
          case "stop" -> new Moment.Stop();
          case "start" -> new Moment.SessionStart();
          case "prompt" -> new Moment.Prompt();
          case "end" -> new Moment.SessionEnd();
          default -> new Moment.Other();
        };
    return new AgentEvent(
        agent, payload.string("session"), "", directory, moment, "", payload.get("canAsk")::isTrue);
  }

  private ToolCall call(Json payload, Path directory, Invocation invocation) {
    return new ToolCall(
        payload.string("id"),
        action(payload.string("tool"), payload.get("args"), directory, invocation.environment()));
  }

  @Override
  public Reply word(Json payload, Moment moment, Decision decision, Invocation invocation) {
    String note = decision.objects() ? "" : decision.forAgent();
    String notes =
        decision instanceof Decision.Ask
            ? Messages.json("question", Messages.question(decision))
            : Messages.json("forAgent", note, "forPerson", decision.forPerson());
    return decision.objects()
        ? new Reply(2, notes, Messages.line(Messages.reason(decision)))
        : new Reply(0, notes, "");
  }
}
