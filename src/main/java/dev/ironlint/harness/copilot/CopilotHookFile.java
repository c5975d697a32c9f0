package dev.ironlint.harness.copilot;

import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.harness.Harness;
import dev.ironlint.harness.Reply;
import dev.ironlint.harness.vscode.VsCode;
import dev.ironlint.json.Json;
import dev.ironlint.os.Invocation;

/** A hook in Copilot CLI's files. VS Code runs those too, with its own payloads. */
public final class CopilotHookFile implements Harness {

  @Override
  public AgentEvent read(Json payload, Invocation invocation) {
    return caller(payload, invocation).read(payload, invocation);
  }

  @Override
  public Reply word(Json payload, Moment moment, Decision decision, Invocation invocation) {
    return caller(payload, invocation).word(payload, moment, decision, invocation);
  }

  private static Harness caller(Json payload, Invocation invocation) {
    return VsCode.couldHaveSent(payload, invocation) ? new VsCode() : new Copilot();
  }
}
