package dev.ironlint.setup.doctor;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.event.AgentEvent;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Command;
import dev.ironlint.os.Completion;
import dev.ironlint.os.Invocation;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Proposes, in an agent's own words, an edit that self-protection refuses under any policy. A hook
 * before a tool call only answers, so nothing is written.
 */
record Probe(Agent agent, Path root, Invocation invocation) {
  private static final String DIRECTIVE = "ironlint-disable";
  private static final String CONTENT = "// " + DIRECTIVE + ": x\n";
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  static String event(Agent agent) {
    return switch (agent) {
      case CLAUDE_CODE, CODEX -> "PreToolUse";
      case GEMINI -> "BeforeTool";
      case COPILOT -> "preToolUse";
      case PI, OPENCODE -> "before";
    };
  }

  /** The first is the one that the probe names. */
  static List<String> editTools(Agent agent) {
    return switch (agent) {
      case CLAUDE_CODE -> List.of("Write", "Edit");
      case CODEX -> List.of("apply_patch");
      case GEMINI -> List.of("write_file", "replace");
      case COPILOT -> List.of("create", "edit");
      case PI, OPENCODE -> List.of("write", "edit");
    };
  }

  /** What happened instead, if the command did not refuse the edit. */
  Optional<String> failure(List<String> command) {
    Map<String, String> variables = new HashMap<>(invocation.environment().variables());
    // Inside Copilot, Claude Code's hook would leave the call to Copilot's own.
    variables.remove("COPILOT_CLI");
    variables.put("CLAUDE_PROJECT_DIR", root.toString());
    Bytes payload = Bytes.of(JsonWriter.compact(payload()));
    Completion done =
        invocation
            .processes()
            .run(new Command(command, root, variables, payload, TIMEOUT, 1 << 16));
    String said = (done.stdout().text() + "\n" + done.stderr().text()).strip();
    if (refuses(done) && said.contains(DIRECTIVE)) {
      return Optional.empty();
    }
    String ending =
        switch (done.ending()) {
          case Completion.Exited(int status) -> "exit " + status;
          case Completion.Signalled(int signal) -> "signal " + signal;
          case Completion.TimedOut() -> "timed out";
          case Completion.NotStarted(String reason) -> reason;
        };
    return Optional.of(ending + said.lines().findFirst().map(line -> ": " + line).orElse(""));
  }

  private static boolean refuses(Completion done) {
    String answer = done.stdout().text();
    return done.exitedWith(2)
        || (done.exitedWith(0) && answer.startsWith("{") && answer.contains("\"deny\""));
  }

  private Json payload() {
    String session = AgentEvent.PROBE_SESSION;
    String tool = editTools(agent).getFirst();
    Path file = root.resolve("ironlint-doctor-probe.ts");
    String patch = "*** Begin Patch\n*** Add File: " + file + "\n+" + CONTENT + "*** End Patch";
    Json input =
        switch (agent) {
          case CLAUDE_CODE, GEMINI -> Json.object("file_path", file, "content", CONTENT);
          case CODEX -> Json.object("command", patch);
          case COPILOT -> Json.object("path", file, "file_text", CONTENT);
          case PI -> Json.object("path", file, "content", CONTENT);
          case OPENCODE -> Json.object("filePath", file, "content", CONTENT);
        };
    return switch (agent) {
      case CLAUDE_CODE, CODEX, GEMINI ->
          Json.object(
              "session_id",
              session,
              "cwd",
              root,
              "hook_event_name",
              event(agent),
              "tool_name",
              tool,
              "tool_input",
              input);
      case COPILOT ->
          Json.object("sessionId", session, "cwd", root, "toolName", tool, "toolArgs", input);
      case PI, OPENCODE ->
          Json.object(
              "event", event(agent), "session", session, "cwd", root, "tool", tool, "args", input);
    };
  }
}
