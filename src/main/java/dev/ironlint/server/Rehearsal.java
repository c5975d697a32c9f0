package dev.ironlint.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ironlint.agent.Agent;
import dev.ironlint.cli.Exit;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.Command;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.os.Journal;
import dev.ironlint.os.Processes;
import dev.ironlint.os.RealPaths;
import dev.ironlint.os.Streams;
import dev.ironlint.policy.Policy;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Plays the usual calls in a scratch project, so that the JVM can record its start-up cache. */
public final class Rehearsal {
  private static final String POLICY =
      """
      checks:
        no-debugger:
          files: ["*.{ts,js}", "src/**"]
          run: "! grep -n debugger"
        no-keys:
          files: "**"
          forbid: 'AKIA[0-9A-Z]{16}'
      """;

  private final Path project;
  private final Environment environment;

  private Rehearsal(Path scratch, String searchPath) {
    project = Disk.privateDirectory(scratch.resolve("project"));
    environment =
        new Environment(
            Map.of(
                "HOME",
                scratch.toString(),
                "TMPDIR",
                scratch.toString(),
                "PATH",
                searchPath,
                "IRONLINT_HOME",
                scratch.toString(),
                "IRONLINT_SERVER_FILE",
                scratch.resolve("server/file").toString()));
  }

  /**
   * Also proves that the build works.
   *
   * @throws Problem if a bad edit is not refused
   */
  public static void play(Path scratch, Environment environment) {
    new Rehearsal(RealPaths.of(scratch), environment.get("PATH").orElse("")).play();
  }

  private void play() {
    Path file = project.resolve("src/a.ts");
    Disk.replace(project.resolve(Policy.FILE_NAME), Bytes.of(POLICY));
    Disk.replace(file, Bytes.of("let a = 1;\n"));
    try (Processes processes = new Processes(Journal.NONE)) {
      processes.run(
          new Command(
              List.of("git", "init", "-q"),
              project,
              environment.variables(),
              Bytes.EMPTY,
              Policy.DEFAULT_TIMEOUT,
              0));
    }
    run("", "trust");
    if (hook(
            Agent.CLAUDE_CODE,
            "PreToolUse",
            "Write",
            Json.object("file_path", file, "content", "debugger;"))
        != Exit.BLOCKED) {
      throw new Problem("a trial edit was not refused");
    }
    String patch =
        "*** Begin Patch\n*** Update File: src/a.ts\n@@\n-let a = 1;\n+let a = 2;\n*** End Patch";
    for (String event : List.of("PreToolUse", "PostToolUse", "Stop")) {
      hook(
          Agent.CLAUDE_CODE,
          event,
          "Edit",
          Json.object("file_path", file, "old_string", "1", "new_string", "2"));
      hook(Agent.CLAUDE_CODE, event, "Bash", Json.object("command", "git status | head -n 3"));
      hook(Agent.CLAUDE_CODE, event, "Bash", Json.object("command", "echo 1 > src/b.ts && make"));
      hook(Agent.CODEX, event, "apply_patch", Json.object("command", patch));
      Disk.replace(project.resolve("src/b.ts"), Bytes.of(event));
    }
    run("debugger;", "check", "--file", file.toString(), "--content", "-", "--format", "json");
    run("", "check");
    run("", "check", "--staged");
    run("ls", "gate-bash");
  }

  private int hook(Agent agent, String event, String tool, Json input) {
    Json payload =
        Json.object(
            "session_id",
            "s",
            "cwd",
            project,
            "hook_event_name",
            event,
            "tool_name",
            tool,
            "tool_input",
            input);
    return run(JsonWriter.compact(payload), "hook", agent.id());
  }

  private int run(String stdin, String... arguments) {
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    Streams streams =
        new Streams(new ByteArrayInputStream(stdin.getBytes(UTF_8)), nowhere, nowhere, "");
    return new OneOff(
            List.of(arguments),
            project,
            environment,
            streams,
            project.resolveSibling("bin/ironlint"))
        .run("direct", "");
  }
}
