package dev.ironlint.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.json.Json;
import dev.ironlint.testing.Result;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Input far past each limit gets a clear refusal from a program that has little to spend. */
@Tag("real")
class LimitsIT extends WithLauncher {
  /** A gibibyte of memory and half a minute of processor time, for the server too. */
  private static final String CAP = "ulimit -d 1048576 -t 30; ";

  @ParameterizedTest
  @ValueSource(strings = {"on", "off"})
  void anEndlessInputIsRefused(String server) {
    use(server);

    assertPastLimit(capped("yes | " + Served.HOOK.line, ""), 2, "128 MiB");
    assertPastLimit(capped("yes | " + Served.CHECK.line, ""), 1, "128 MiB");
    assertPastLimit(capped("yes | " + Served.GATE_BASH.line, ""), 2, "MiB");
  }

  @Test
  void aPayloadPastALimitOfJsonIsRefusedForEveryAgent() {
    use("on");
    String deep = "[".repeat(100_000) + "]".repeat(100_000);

    for (Agent agent : Agent.values()) {
      assertPastLimit(capped("ironlint hook " + agent.id(), editWith(deep)), 2, "500");
    }
    assertPastLimit(capped(Served.HOOK.line + " --policy oxlint-guard", editWith(deep)), 2, "500");
    assertPastLimit(
        capped(Served.HOOK.line, editWith("[" + "0,".repeat(30_000_000) + "0]")), 2, "5000000");
    assertPastLimit(capped(Served.HOOK.line, editWith("1".repeat(1_000_000))), 2, "1000");
    assertRefusal(
        Served.HOOK, capped(Served.HOOK.line, editWith("[".repeat(499) + "]".repeat(499))));
  }

  @Test
  void aPolicyPastALimitIsAnErrorAndRefusesEdits() {
    use("on");
    StringBuilder laughs = new StringBuilder("a0: &a0 [lol, lol]\n");
    for (int i = 1; i < 24; i++) {
      laughs.append(
          "a%d: &a%d [*a%d, *a%d, *a%d, *a%d]\n".formatted(i, i, i - 1, i - 1, i - 1, i - 1));
    }
    Map<String, String> causes =
        Map.of(
            laughs.toString(),
            "aliases",
            "checks: " + "[".repeat(100_000),
            "32",
            "#".repeat(5 << 20),
            "4 MiB",
            "checks: {a: {run: a, files: '" + "{a,b}".repeat(100) + "'}}",
            "1024",
            "checks: {a: {run: a, files: '" + "{".repeat(2000) + "}".repeat(2000) + "'}}",
            "32",
            "checks: {a: {files: a, forbid: '(?i)[!-日]'}}",
            "U+1C80",
            "checks: {a: {files: a, forbid: '((a{1000}){1000}){1000}'}}",
            "100000");

    causes.forEach(
        (policy, cause) -> {
          box.write(".ironlint.yml", policy);
          assertPastLimit(capped("ironlint validate", ""), 1, cause);
          assertObjects(capped(Served.HOOK.line, edit("let a;")), ".ironlint.yml");
        });
  }

  @Test
  void aShellCommandPastALimitIsRefused() {
    use("on");

    for (String command :
        List.of(
            "$(".repeat(100_000) + ")".repeat(100_000),
            "eval ".repeat(5000) + "true",
            "echo" + " a".repeat(2_000_000),
            "a=aaaaaaaa;" + "a=$a$a;".repeat(100) + "$a")) {
      assertPastLimit(capped(Served.GATE_BASH.line, command), 2, "");
      assertPastLimit(
          capped(
              Served.HOOK.line,
              claude.payload("PreToolUse", "Bash", Json.object("command", command))),
          2,
          "");
    }
  }

  private void use(String server) {
    box.env.put("IRONLINT_SERVER", server);
    if (server.equals("on")) {
      box.sh(CAP + "ironlint server start");
    }
  }

  private Result capped(String script, String stdin) {
    return shell(CAP + script, stdin);
  }

  private String editWith(String extra) {
    return "{\"extra\":" + extra + "," + edit("debugger;").substring(1);
  }

  private static void assertPastLimit(Result answer, int status, String cause) {
    assertThat(answer.status()).as(answer.all()).isEqualTo(status);
    assertThat(answer.all())
        .contains(cause)
        .doesNotContain("could not check this", "Exception", "a fault in IronLint")
        .hasSizeBetween(20, 6000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"on", "off"})
  void aWriteJustWithinTheLimitIsJudged(String server) {
    use(server);

    assertRefusal(Served.HOOK, capped(Served.HOOK.line, edit(linesOf(100) + "debugger;")));
  }

  @Test
  void runningOutOfMemoryIsReportedInTheCallersTerms() {
    box.env.put("IRONLINT_SERVER", "off");
    box.script(
        "../small/ironlint",
        box.read(box.program().toString())
            .replace(" dev.ironlint.Main", " -Xmx48m dev.ironlint.Main"));
    String hook = "set -o pipefail; cat | ~/small/" + Served.HOOK.line;
    String content = linesOf(50);

    assertCouldNotCheck(Served.HOOK, shell(hook, edit(content)));
    assertThat(shell("~/small/" + Served.CHECK.line + " --format json", content).out())
        .contains("more memory", "\"status\":\"error\"");
    box.env.put("IRONLINT_FAIL_CLOSED_ON_INTERNAL", "1");
    assertObjects(shell(hook, edit(content)), "more memory");
  }

  private static String linesOf(int megabytes) {
    return ("a".repeat(99) + "\n").repeat(megabytes * 10_000);
  }
}
