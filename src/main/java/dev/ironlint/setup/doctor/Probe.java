package dev.ironlint.setup.doctor;

import dev.ironlint.agent.Agent;
import dev.ironlint.agent.Announcements;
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

  /** What happened instead, if the command did not refuse the edit. */
  Optional<String> failure(List<String> command) {
    Map<String, String> variables = new HashMap<>(invocation.environment().variables());
    // Inside Copilot, Claude Code's hook would leave the call to Copilot's own.
    variables.remove("COPILOT_CLI");
    Optional.ofNullable(agent.profile().startVariable())
        .ifPresent(name -> variables.put(name, root.toString()));
    // With "lint" in its name, the file would be taken for a config, and cost a look at them all.
    Path file = root.resolve("doctor-probe.ts");
    Json edit = Announcements.of(agent, AgentEvent.PROBE_SESSION, root, file, CONTENT);
    Bytes payload = Bytes.of(JsonWriter.compact(edit));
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
}
