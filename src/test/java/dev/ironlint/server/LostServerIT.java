package dev.ironlint.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.resident.ServerFile;
import dev.ironlint.testing.Eventually;
import dev.ironlint.testing.Result;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The server or its caller is killed or suspended. */
@Tag("real")
class LostServerIT extends WithLauncher {
  /** More than a pipe and a loopback connection hold together. */
  private static final String FLOOD = " ".repeat(32 << 20);

  @ParameterizedTest
  @CsvSource({"HOOK, KILL", "CHECK, KILL", "HOOK, TERM", "CHECK, STOP"})
  void aServerLostDuringACheckIsReportedAndLeavesNothing(Served command, String signal)
      throws Exception {
    useSlowCheck();
    long server = startServer().pid();
    Running call = begin(command).feed(badInput(command));
    List<Long> check = slowCheck();

    signal(signal, server);

    assertCouldNotCheck(command, call.result());
    assertNothingStays(check);
  }

  @ParameterizedTest
  @CsvSource({"HOOK, KILL", "CHECK, KILL", "GATE_BASH, KILL", "HOOK, STOP"})
  void aServerLostDuringALongInputIsReported(Served command, String signal) throws Exception {
    long server = startServer().pid();
    Running call = begin(command);
    call.stdin().write(FLOOD.substring(0, 200_000).getBytes(UTF_8));
    List<Long> helpers =
        ProcessHandle.of(call.pid()).orElseThrow().children().map(ProcessHandle::pid).toList();

    signal(signal, server);

    assertCouldNotCheck(command, call.feed(FLOOD).result());
    assertNothingStays(helpers);
    assertRefuses(command);
  }

  @Test
  void aRequiredCheckThatWasLostRefusesTheEdit() throws Exception {
    useSlowCheck("on_error", "block");

    assertObjects(lostDuringItsCheck("a;"), "the check is required");
    assertThat(log()).contains("server_lost");
  }

  @Test
  void aRequiredCheckRefusesALostEditThatIsTooLongForTheLauncherToKeep() throws Exception {
    useSlowCheck("on_error", "block");

    assertObjects(lostDuringItsCheck("a".repeat(100_000)), "A check is required", "again");
  }

  @Test
  void theGuardsStillJudgeAnEditThatWasLost() throws Exception {
    useSlowCheck();

    assertObjects(lostDuringItsCheck("/* eslint-disable */"), "eslint-disable");
  }

  private Result lostDuringItsCheck(String content) throws Exception {
    long server = startServer().pid();
    Running call = begin(Served.HOOK).feed(edit(content));
    slowCheck();
    signal("KILL", server);
    return call.result();
  }

  @Test
  void failingClosedRefusesALongEditThatWasLost() throws Exception {
    box.env.put("IRONLINT_FAIL_CLOSED_ON_INTERNAL", "1");
    useSlowCheck();

    assertObjects(lostDuringItsCheck("a".repeat(100_000)), "could not check");
  }

  @ParameterizedTest
  @EnumSource
  void aSuspendedServerCostsNoVerdictAndIsWoken(Served command) {
    ServerFile server = startServer();
    signal("STOP", server.pid());

    assertRefuses(command);

    assertThat(server.answers()).isTrue();
  }

  @Test
  void onlyAHookReplacesADeadServer() {
    long dead = startServer().pid();
    signal("KILL", dead);

    assertRefuses(Served.CHECK, Served.GATE_BASH);
    assertThat(servers()).isEmpty();
    assertRefuses(Served.HOOK);

    assertThat(servers()).hasSize(1).doesNotContain(dead);
  }

  @ParameterizedTest
  @CsvSource({
    "HOOK, TERM, on",
    "CHECK, KILL, on",
    "HOOK, TERM, off",
    "CHECK, TERM, off",
    "HOOK, KILL, off",
    "CHECK, KILL, off"
  })
  void aCallerThatIsKilledTakesItsChecksWithIt(Served command, String signal, String server)
      throws Exception {
    useSlowCheck();
    box.env.put("IRONLINT_SERVER", server);
    if (server.equals("on")) {
      startServer();
    }
    Running call = begin(command).feed(badInput(command));
    List<Long> check = slowCheck();

    signal(signal, call.pid());

    assertThat(call.result().status()).isGreaterThan(128);
    assertNothingStays(check);
  }

  @Test
  void aCrashOfTheJvmLeavesNothingInTheProject() throws Exception {
    useSlowCheck();
    box.env.put("IRONLINT_SERVER", "off");
    String before = box.sh("ls -A");
    // A socket, as Node gives its children, cannot be opened again as /dev/stderr.
    String withSocket =
        "socketpair(A, B, 1, 1, 0); if (fork) { open STDERR, '>&A'; exec @ARGV } close A; 1 while <B>";
    Running call =
        new Running(box, List.of("perl", "-e", withSocket, "sh", "-c", "exec " + Served.CHECK.line))
            .feed("a");
    List<Long> check = slowCheck();

    signal("SEGV", call.pid());

    assertThat(call.result().status()).isNotZero();
    assertNothingStays(check);
    assertThat(box.sh("ls -A")).isEqualTo(before);
  }

  @Test
  void aCallerThatSeesOtherProcessIdsLeavesALiveCheckAlone() throws Exception {
    useSlowCheck();
    startServer();
    Running call = begin(Served.CHECK).feed("a");
    List<Long> check = slowCheck();

    box.sh("unshare -rpf --mount-proc ironlint --version");

    assertThat(slowCheck()).allMatch(Eventually::isRunning);
    signal("KILL", call.pid());
    assertNothingStays(check);
  }

  @ParameterizedTest
  @ValueSource(strings = {"KILL", "STOP"})
  void aServerLostWhileItAnswersLeavesNoHalfAnswer(String signal) throws Exception {
    check("seq 1 9000; exit 1");
    for (int i = 0; i < 100; i++) {
      box.write("src/" + i + ".js", "a");
    }
    long server = startServer().pid();

    // The signal goes out with the first byte of the answer.
    Result answer =
        shell(
            "ironlint check --format json | { head -c 1; kill -%s %d; cat; }; exit ${PIPESTATUS[0]}"
                .formatted(signal, server),
            "");

    assertThat(answer.json().string("status")).isEqualTo("block");
    assertThat(answer.status()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"PostToolUse", "Stop"})
  void aChangeWhoseCheckWasLostIsReportedAndJudgedAtTheNextStop(String event) throws Exception {
    check("test ! -e ~/slow || { touch ~/started; sleep 100; }; ! grep -n debugger");
    long server = startServer().pid();
    Json make = Json.object("command", "make");
    assertSilent(claude.event("PreToolUse", "Bash", make));
    box.write("src/b.js", "debugger;\n");
    box.write("../slow", "");
    Running call = begin(Served.HOOK).feed(claude.payload(event, "Bash", make));
    Eventually.holds("the check runs", () -> box.home.resolve("started").toFile().exists());

    signal("KILL", server);

    assertCouldNotCheck(Served.HOOK, call.result());
    box.sh("rm ~/slow");
    assertThat(claude.stop().all()).contains("1:debugger;");
  }

  /** Python's usual timeout does this, and until it has waited the launcher still has its id. */
  @Test
  void aCallerKilledDuringALongInputCanBeReadToItsEndBeforeItIsWaitedFor() {
    box.env.put(
        "AGENT",
        """
        use IPC::Open3; my $pid = open3(my $in, my $out, undef, @ARGV);
        print $in ' ' x 300000; sleep 1; kill 'KILL', $pid;
        alarm 20; 1 while <$out>; waitpid $pid, 0; print 'ended'""");
    startServer();

    assertThat(shell("perl -e \"$AGENT\" " + Served.HOOK.line + "; true", "").out())
        .isEqualTo("ended");
  }
}
