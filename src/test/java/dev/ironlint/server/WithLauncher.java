package dev.ironlint.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.gate.InProject;
import dev.ironlint.json.Json;
import dev.ironlint.os.Scratch;
import dev.ironlint.resident.ServerFile;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Eventually;
import dev.ironlint.testing.Installed;
import dev.ironlint.testing.Result;
import dev.ironlint.testing.Sandbox;
import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A project whose calls go through the installed launcher. No server runs at first. */
abstract class WithLauncher extends InProject {
  /** The commands that the server takes, each with an input that it must refuse. */
  enum Served {
    HOOK("hook claude-code", 0),
    CHECK("check --file src/a.js --content -", 3),
    GATE_BASH("gate-bash", 2);

    final String line;
    final int couldNotCheck;

    Served(String arguments, int couldNotCheck) {
      line = "ironlint " + arguments;
      this.couldNotCheck = couldNotCheck;
    }
  }

  @Override
  protected Sandbox newSandbox(Path scratch) {
    return new Installed(scratch);
  }

  String edit(String content) {
    return claude.payload(
        "PreToolUse",
        "Write",
        Json.object("file_path", box.project.resolve("src/a.js"), "content", content));
  }

  String badInput(Served command) {
    return switch (command) {
      case HOOK -> edit("debugger;\n");
      case CHECK -> "debugger;\n";
      case GATE_BASH -> "ironlint trust";
    };
  }

  Running begin(Served command) throws IOException {
    return new Running(box, List.of("sh", "-c", "exec " + command.line));
  }

  Result shell(String script, String stdin) {
    return box.exec(Bytes.of(stdin), List.of("bash", "-c", script));
  }

  void assertRefuses(Served... commands) {
    for (Served command : commands) {
      assertRefusal(command, shell(command.line, badInput(command)));
    }
  }

  static void assertRefusal(Served command, Result answer) {
    assertThat(answer.status()).as("%s: %s", command, answer).isEqualTo(2);
    assertThat(answer.all())
        .contains(command == Served.GATE_BASH ? "trust" : "debugger")
        .doesNotContain("could not check this");
    if (command == Served.HOOK) {
      assertThat(answer.json().get("hookSpecificOutput").string("permissionDecision"))
          .isEqualTo("deny");
    }
  }

  static void assertCouldNotCheck(Served command, Result answer) {
    assertThat(answer.status()).as(answer.all()).isEqualTo(command.couldNotCheck);
    assertThat(command == Served.HOOK ? Claude.forPerson(answer) : answer.err())
        .contains("could not check");
  }

  ServerFile startServer() {
    assertThat(box.run("server", "start").out()).startsWith("running");
    return ServerFile.read(serverFile()).orElseThrow();
  }

  Path serverFile() {
    return Path.of(box.sh("ls -d ~/.local/state/ironlint/server/build-* | head -n 1").strip());
  }

  /** Every JVM that serves this sandbox. */
  List<Long> servers() {
    return ProcessHandle.allProcesses()
        .filter(process -> commandLine(process).contains("-Dironlint.serve=" + box.top))
        .map(ProcessHandle::pid)
        .toList();
  }

  /** A check that waits beside a scratch file in the project. */
  void useSlowCheck(Object... moreKeys) {
    check(
        "test -f \"$IRONLINT_TMPFILE\" && { sleep 100 & echo $$ $! > ~/started; wait; }", moreKeys);
  }

  /** The slow check's processes, once it runs. */
  List<Long> slowCheck() {
    Path started = box.home.resolve("started");
    Eventually.holds("the check runs", () -> started.toFile().length() > 0);
    assertThat(box.sh("ls src")).contains(Scratch.PREFIX);
    List<Long> pids =
        Stream.of(box.read("../started").strip().split(" ")).map(Long::valueOf).toList();
    Eventually.holds(
        "it is in the journal",
        () ->
            box.sh("cat ~/.local/state/ironlint/server/children/*")
                .contains(" " + pids.getFirst() + "\0"));
    return pids;
  }

  void assertNothingStays(List<Long> processes) {
    Eventually.holds(
        "the check has ended", () -> processes.stream().noneMatch(Eventually::isRunning));
    Eventually.holds(
        "its files are gone", () -> !box.sh("find . \"$TMPDIR\"").contains(Scratch.PREFIX));
  }

  void signal(String name, long pid) {
    box.sh("kill -" + name + " " + pid);
    if (name.equals("STOP")) {
      Eventually.holds(
          "each thread has stopped",
          () ->
              box.sh("cat /proc/" + pid + "/task/*/stat || true")
                  .lines()
                  .allMatch(thread -> thread.contains(") T ")));
    }
  }

  private static String commandLine(ProcessHandle process) {
    return process.info().commandLine().orElse("");
  }
}
