package dev.ironlint.harness.cursor;

import dev.ironlint.agent.Agent;
import dev.ironlint.change.Edit;
import dev.ironlint.edit.Edits;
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
import dev.ironlint.os.RealPaths;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Cursor, as it calls the hooks of Claude Code. This follows its documentation and was never run.
 */
public final class Cursor implements Harness {
  private static final Set<String> HARMLESS =
      Set.of(
          "Read Grep Glob LS List Task TodoWrite WebFetch WebSearch SemanticSearch ReadLints"
              .split(" "));

  /** The event counts as Claude Code's, since that is the registration which was called. */
  @Override
  public AgentEvent read(Json payload, Invocation invocation) {
    List<Json> roots = payload.get("workspace_roots").items();
    Path directory =
        payload.string("cwd").isEmpty() && !roots.isEmpty()
            ? invocation.resolve(roots.getFirst().text().orElse(""))
            : Payloads.directory(payload, invocation);
    Moment moment =
        switch (payload.string("hook_event_name").toLowerCase(Locale.ROOT)) {
          case "pretooluse" -> new Moment.Before(call(payload, directory));
          case "posttooluse", "posttoolusefailure" -> new Moment.After(call(payload, directory));
          case "stop" -> new Moment.Stop();
          case "sessionstart" -> new Moment.SessionStart();
          // Whether a held stop's follow-up counts as a prompt is not documented, so none is read.
          case "sessionend" -> new Moment.SessionEnd();
          default -> new Moment.Other();
        };
    return new AgentEvent(
        Agent.CLAUDE_CODE, payload.string("conversation_id"), "", directory, moment);
  }

  private static ToolCall call(Json payload, Path directory) {
    String tool = payload.string("tool_name");
    Json input = payload.get("tool_input");
    String name = Payloads.firstOf(input, EditArguments.PATH_NAMES);
    ToolCall.Action action =
        switch (tool) {
          case "Shell", "Bash" ->
              new ToolCall.RunShell(
                  input.string("command"),
                  RealPaths.resolve(directory, input.string("cwd")),
                  input.get("is_background").isTrue(),
                  true);
          case String _ when !name.isEmpty() && tool.matches("Write|Edit|StrReplace|Delete") ->
              new ToolCall.EditFiles(edit(tool, RealPaths.resolve(directory, name), input), false);
          default -> ForeignTools.action(tool, input, directory, HARMLESS);
        };
    return new ToolCall(payload.string("tool_use_id"), action);
  }

  /** A search and replace is reported to come as a Write of the whole result. */
  private static Edit edit(String tool, Path file, Json input) {
    if (input.get("content") instanceof Json.Str(String content) && tool.equals("Write")) {
      return Edits.verbatim(file, content);
    }
    return input.has("old_string")
        ? EditArguments.replacements(file, input)
        : EditArguments.unreadable(file);
  }

  /** Cursor has no channel to the person but its output panel, which shows stderr. */
  @Override
  public Reply word(Json payload, Moment moment, Decision decision, Invocation invocation) {
    String shown = Messages.line(decision.forPerson());
    if (moment instanceof Moment.After || moment instanceof Moment.SessionStart) {
      return new Reply(0, Messages.json("additional_context", Messages.relayed(decision)), shown);
    }
    if (!decision.objects()) {
      return new Reply(0, "", Messages.line(Messages.forPersonAlone(decision)));
    }
    String reason = Messages.reasonForBoth(decision);
    if (moment instanceof Moment.Stop) {
      return new Reply(0, Messages.json("followup_message", reason), shown);
    }
    return new Reply(
        2,
        Messages.json("permission", "deny", "user_message", reason, "agent_message", reason),
        Messages.line(reason));
  }
}
