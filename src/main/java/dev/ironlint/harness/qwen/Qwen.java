package dev.ironlint.harness.qwen;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.Edit;
import dev.ironlint.edit.AgentPaths;
import dev.ironlint.edit.QwenEdits;
import dev.ironlint.edit.Replacement;
import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.gate.event.Decision;
import dev.ironlint.gate.event.Moment;
import dev.ironlint.gate.event.ToolCall;
import dev.ironlint.harness.EditArguments;
import dev.ironlint.harness.ForeignTools;
import dev.ironlint.harness.Harness;
import dev.ironlint.harness.Messages;
import dev.ironlint.harness.Payloads;
import dev.ironlint.harness.Reply;
import dev.ironlint.json.Json;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.Platform;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;

/** Qwen Code's hooks. */
public final class Qwen implements Harness {
  private static final Set<String> HARMLESS = Agent.QWEN.profile().tools().harmless();

  /** Qwen Code takes a backslash out of a path where a shell would need it. */
  private static final Pattern ESCAPE = Pattern.compile("\\\\([ \t()\\[\\]{};|*?$`'\"#&<>!~,])");

  @Override
  public AgentEvent read(Json payload, Invocation invocation) {
    Payloads.require(payload, Agent.QWEN, "hook_event_name");
    Path directory = Payloads.directory(payload, invocation);
    Moment moment =
        switch (payload.string("hook_event_name")) {
          case "PreToolUse" -> new Moment.Before(call(payload, directory));
          case "PostToolUse", "PostToolUseFailure" -> new Moment.After(call(payload, directory));
          // It also reports each return of tools' results to the model, as a prompt without text.
          case "UserPromptSubmit" ->
              payload.string("prompt").isBlank()
                  ? new Moment.Other()
                  : Payloads.claudeStyleMoment(payload);
          default -> Payloads.claudeStyleMoment(payload);
        };
    // In every approval mode a question goes to the person, and without one the call is denied.
    return new AgentEvent(
        Agent.QWEN,
        payload.string("session_id"),
        payload.string("agent_id"),
        directory,
        moment,
        payload.string("prompt_id"),
        () -> true);
  }

  private static ToolCall call(Json payload, Path directory) {
    String tool = payload.string("tool_name");
    Json input = payload.get("tool_input");
    ToolCall.Action action =
        switch (tool) {
          case "run_shell_command", "monitor" ->
              new ToolCall.RunShell(
                  input.string("command"),
                  AgentPaths.resolve(directory, input.string("directory")),
                  tool.equals("monitor") || input.get("is_background").isTrue());
          case "write_file", "edit", "notebook_edit" ->
              new ToolCall.EditFiles(edit(tool, input, directory), false);
          default -> ForeignTools.action(tool, input, directory, HARMLESS);
        };
    return new ToolCall(payload.string("tool_use_id"), action);
  }

  private static Edit edit(String tool, Json input, Path directory) {
    String name = Payloads.firstOf(input, EditArguments.PATH_NAMES).strip();
    Path file =
        AgentPaths.resolve(
            directory,
            Platform.CURRENT == Platform.WINDOWS ? name : ESCAPE.matcher(name).replaceAll("$1"));
    return switch (tool) {
      case "write_file" -> QwenEdits.write(file, input.string("content"));
      case "edit" ->
          QwenEdits.replace(
              file,
              new Replacement(
                  input.string("old_string"),
                  input.string("new_string"),
                  input.get("replace_all").isTrue()));
      default -> EditArguments.unreadable(file);
    };
  }

  /** Qwen Code shows a `systemMessage` only at the stop, so elsewhere the model passes it on. */
  @Override
  public Reply word(Json payload, Moment moment, Decision decision, Invocation invocation) {
    if (moment instanceof Moment.Before(ToolCall call)
        && !decision.objects()
        && !decision.forPerson().isEmpty()) {
      CarriedNote.of(call, invocation.environment()).leave(decision.forPerson());
    }
    return answer(
        payload.string("hook_event_name"),
        moment,
        moment instanceof Moment.After(ToolCall call)
            ? CarriedNote.of(call, invocation.environment()).addedTo(decision)
            : decision);
  }

  private static Reply answer(String event, Moment moment, Decision decision) {
    if (decision instanceof Decision.Ask) {
      // Where nobody can be asked, the model reads this text as the reason for the denial.
      return new Reply(
          0,
          Messages.json(
              "hookSpecificOutput", Messages.permission("ask", Messages.question(decision))),
          "");
    }
    if (decision.objects() && moment instanceof Moment.After(ToolCall call)) {
      // A note has its angle brackets escaped, but leaves a command's output in place. An edit has
      // no output to lose, so there the findings take the result's place unchanged.
      return call.action() instanceof ToolCall.EditFiles && event.equals("PostToolUse")
          ? new Reply(
              0, Messages.json("continue", false, "stopReason", Messages.relayed(decision)), "")
          : Messages.notes(event, Messages.relayed(decision), "");
    }
    if (decision.objects()) {
      String held = moment instanceof Moment.Stop ? Messages.HELD : "";
      return new Reply(2, "", Messages.line(held + Messages.reasonForBoth(decision)));
    }
    return moment instanceof Moment.Stop
            || moment instanceof Moment.Other
            || moment instanceof Moment.SessionEnd
        ? Messages.notes(event, "", Messages.forPersonAlone(decision))
        : Messages.notes(event, Messages.relayed(decision), "");
  }
}
