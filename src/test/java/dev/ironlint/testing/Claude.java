package dev.ironlint.testing;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Sends Claude Code's hook events to a sandbox, and does what the real one would do in between. */
public final class Claude {
  private final Sandbox box;
  private final String session;
  private final List<String> command;
  private int calls;

  public Claude(Sandbox box) {
    this(box, "session-1");
  }

  public Claude(Sandbox box, String session, String... options) {
    this.box = box;
    this.session = session;
    command = Stream.concat(Stream.of("hook", "claude-code"), Stream.of(options)).toList();
  }

  /** Both hooks' answers to one tool call. `after` is null if the call was refused. */
  public record Call(Result before, Result after) {
    public boolean refused() {
      return after == null;
    }

    public boolean reported() {
      return after != null && after.status() == 2;
    }

    public boolean silent() {
      return before.equals(SILENCE) && SILENCE.equals(after);
    }
  }

  public static final Result SILENCE = new Result(0, "", "");

  /** Only asks; nothing is written. */
  public Result propose(String file, String content) {
    return event(
        "PreToolUse",
        "Write",
        Json.object("file_path", box.project.resolve(file), "content", content));
  }

  public Call write(String file, String content) {
    return call(
        "Write",
        Json.object("file_path", box.project.resolve(file), "content", content),
        () -> box.write(file, content));
  }

  public Call edit(String file, String old, String replacement) {
    return call(
        "Edit",
        Json.object(
            "file_path", box.project.resolve(file), "old_string", old, "new_string", replacement),
        () -> box.write(file, box.read(file).replace(old, replacement)));
  }

  public Call bash(String script) {
    return call("Bash", Json.object("command", script), () -> box.sh(script));
  }

  public Call call(String tool, Json input, Runnable effect) {
    calls++;
    Result before = event("PreToolUse", tool, input);
    if (before.status() == 2) {
      return new Call(before, null);
    }
    effect.run();
    return new Call(before, event("PostToolUse", tool, input));
  }

  public Result stop() {
    return event("Stop", null, null);
  }

  public Result event(String name, String tool, Json input, Object... more) {
    return box.feed(payload(name, tool, input, more), command.toArray(String[]::new));
  }

  public String payload(String name, String tool, Json input, Object... more) {
    Map<String, Json> members =
        new LinkedHashMap<>(
            Json.object(
                    "session_id",
                    session,
                    "cwd",
                    box.directory,
                    "hook_event_name",
                    name,
                    "tool_name",
                    tool,
                    "tool_input",
                    input,
                    "tool_use_id",
                    "call-" + calls)
                .members());
    members.putAll(Json.object(more).members());
    return JsonWriter.compact(new Json.Obj(members));
  }

  /** What an answer tells the person. */
  public static String forPerson(Result answer) {
    return answer.out().isEmpty() ? "" : answer.json().string("systemMessage");
  }

  /** The note that an answer passes to the model. */
  public static String note(Result answer) {
    return answer.out().isEmpty()
        ? ""
        : answer.json().get("hookSpecificOutput").string("additionalContext");
  }

  public Result prompt() {
    return event("UserPromptSubmit", null, null, "prompt", "go on");
  }

  /** Reports a command's start and nothing more, as on an interrupt or a denial. */
  public Result start(String command, Object... more) {
    calls++;
    return event("PreToolUse", "Bash", Json.object("command", command), more);
  }
}
