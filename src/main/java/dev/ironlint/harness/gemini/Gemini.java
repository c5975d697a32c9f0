package dev.ironlint.harness.gemini;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.Edit;
import dev.ironlint.edit.AgentPaths;
import dev.ironlint.edit.GeminiEdits;
import dev.ironlint.edit.Replacement;
import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.harness.ForeignTools;
import dev.ironlint.harness.Harness;
import dev.ironlint.harness.Messages;
import dev.ironlint.harness.Payloads;
import dev.ironlint.harness.Reply;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonReader;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Invocation;
import java.nio.file.Path;
import java.util.Set;

/** Gemini CLI's hooks. */
public final class Gemini implements Harness {
  private static final Set<String> HARMLESS = Agent.GEMINI.profile().tools().harmless();

  @Override
  public AgentEvent read(Json payload, Invocation invocation) {
    Payloads.require(payload, Agent.GEMINI, "hook_event_name");
    Path directory = Payloads.directory(payload, invocation);
    Moment moment =
        switch (payload.string("hook_event_name")) {
          case "BeforeTool" -> new Moment.Before(call(payload, directory, invocation));
          case "AfterTool" -> new Moment.After(call(payload, directory, invocation));
          case "AfterAgent" -> new Moment.Stop();
          case "BeforeAgent" -> Payloads.prompt(payload.string("prompt"));
          default -> Payloads.claudeStyleMoment(payload);
        };
    // In every approval mode a question goes to the person, and without one the call is denied.
    return new AgentEvent(
        Agent.GEMINI, payload.string("session_id"), "", directory, moment, "", () -> true);
  }

  private static ToolCall call(Json payload, Path directory, Invocation invocation) {
    String tool = payload.string("tool_name");
    Json input = payload.get("tool_input");
    ToolCall.Action action =
        switch (tool) {
          case "run_shell_command" ->
              new ToolCall.RunShell(
                  input.string("command"),
                  AgentPaths.resolve(directory, input.string("dir_path")),
                  input.get("is_background").isTrue());
          case "write_file" -> {
            Path file = GeminiPaths.resolve(directory, input.string("file_path"));
            yield new ToolCall.EditFiles(GeminiEdits.write(file, input.string("content")), false);
          }
          case "replace" -> new ToolCall.EditFiles(replace(input, directory, invocation), false);
          default -> ForeignTools.action(tool, input, directory, HARMLESS);
        };
    return new ToolCall("", action);
  }

  private static Edit replace(Json input, Path directory, Invocation invocation) {
    var asked =
        new Replacement(
            input.string("old_string"),
            input.string("new_string"),
            input.get("allow_multiple").isTrue());
    String name = input.string("file_path");
    Path file =
        asked.oldText().isEmpty()
            ? GeminiPaths.resolve(directory, name)
            : GeminiPaths.find(directory, name);
    return GeminiEdits.replace(
        file,
        asked,
        () ->
            turnsCorrectionOn(Agent.GEMINI.projectHookFile(directory))
                || turnsCorrectionOn(Agent.GEMINI.userHookFile(invocation.environment())));
  }

  private static boolean turnsCorrectionOn(Path settings) {
    return JsonReader.settingsOrEmpty(Disk.read(settings))
        .get("tools")
        .get("disableLLMCorrection")
        .isFalse();
  }

  @Override
  public Reply word(Json payload, Moment moment, Decision decision, Invocation invocation) {
    if (moment instanceof Moment.After(ToolCall call)
        && !(decision.objects() && call.action() instanceof ToolCall.EditFiles)) {
      // A note has its angle brackets escaped, but leaves a command's output in place. An edit has
      // no output to lose, so there a denial carries the findings unchanged.
      return Messages.notes("AfterTool", decision.forAgent(), decision.forPerson());
    }
    if (moment.isBetweenTurns()) {
      return Messages.notes(
          payload.string("hook_event_name"), decision.forAgent(), decision.forPerson());
    }
    if (decision instanceof Decision.Ask) {
      return new Reply(
          0, Messages.json("decision", "ask", "systemMessage", Messages.question(decision)), "");
    }
    if (decision.objects()) {
      String reason =
          (moment instanceof Moment.Stop ? Messages.HELD : "") + Messages.reason(decision);
      return new Reply(
          2,
          Messages.json(
              "decision", "deny", "reason", reason, "systemMessage", decision.forPerson()),
          Messages.line(reason));
    }
    return new Reply(0, Messages.json("systemMessage", Messages.forPersonAlone(decision)), "");
  }
}
