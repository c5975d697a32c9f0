package dev.ironlint.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Eventually;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Disks that take nothing, and files that hold nonsense. */
@Tag("real")
class BadDiskIT extends WithLauncher {
  private static final String FULL = "cat /dev/zero > ../filler 2> /dev/null";
  private static final String READ_ONLY = "mount -o remount,ro,bind \"$TOP\" || exit 9";

  @ParameterizedTest
  @CsvSource({"true, true", "true, false", "false, true", "false, false"})
  void aDiskThatTakesNothingCostsNoVerdict(boolean full, boolean served) {
    box.env.put("TOP", box.top.toString());
    for (Served command : Served.values()) {
      box.write("../" + command, badInput(command));
    }
    box.write("../GOOD", edit("let a = 2;\n"));
    // The sandbox moves onto a small file system that only this script sees.
    String script =
        """
        cd "$TOP" && mount -t tmpfs -o size=2m small "$TOP" && cp -a . "$TOP" && cd ~/project || exit 9
        trap 'ironlint server stop > /dev/null 2>&1' EXIT
        %s
        %s
        for call in "HOOK %s" "CHECK %s" "GATE_BASH %s" "GOOD %3$s"; do
          ${call#* } < ~/"${call%%%% *}" 2>&1
          printf '\\0%%s\\0' $?
        done
        git status --short
        """
            .formatted(
                served ? "ironlint server start > /dev/null" : "",
                full ? FULL : READ_ONLY,
                Served.HOOK.line,
                Served.CHECK.line,
                Served.GATE_BASH.line);

    Result run = box.exec(Bytes.EMPTY, List.of("unshare", "-rm", "bash", "-c", script));

    String[] said = run.out().split("\0", -1);
    assertThat(said).as(run.all()).hasSize(9);
    assertThat(List.of(said[1], said[3], said[5], said[7]))
        .as(run.all())
        .containsExactly("2", "2", "2", "0");
    assertThat(List.of(said[0], said[2])).allMatch(answer -> answer.contains("1:debugger;"));
    assertThat(said[8]).as("files left in the project").isEmpty();
    Eventually.holds("no server is left", () -> servers().isEmpty());
  }

  @Test
  void aChangeThatCannotBeTrackedIsNotPassedInSilence() {
    box.env.put("XDG_STATE_HOME", box.write("../in-the-way", "").toString());

    Claude.Call call =
        claude.call("mcp__write", Json.object(), () -> box.write("src/b.js", "debugger;"));

    assertThat(Claude.forPerson(call.after())).contains("could not check");
  }

  @Test
  void aTornLogLineCostsOnlyItself() {
    assertRefuses(Served.HOOK);
    box.write(".ironlint/log.jsonl", log() + log().substring(0, 40));

    assertRefuses(Served.HOOK);

    assertThat(log().lines()).hasSize(3).element(1).asString().hasSize(40);
    assertThat(box.run("review").status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ": > \"$1\"; touch -d '1 hour ago' \"$1\"",
        "truncate -s 9 \"$1\"",
        "printf '\\377\\0{[ 1 2 3\\n' > \"$1\"",
        "echo '{\"version\":1}' > \"$1\""
      })
  void corruptStateCostsNoVerdictAndCorruptApprovalsRefuse(String damage) {
    startServer();
    assertSilent(claude.write("src/a.js", "let a = 2;\n"));
    assertThat(
            claude
                .call("mcp__write", Json.object(), () -> box.write("src/b.js", "debugger;"))
                .reported())
        .isTrue();

    damageAll(".local/state", damage);
    assertRefuses(Served.values());
    assertThat(claude.stop().all()).as("what was owed").isNotEmpty().doesNotContain("Exception");
    assertSilent(claude.write("src/c.js", "let c;\n"));

    damageAll(".config/ironlint", damage);
    assertObjects(claude.propose("src/c.js", "let c = 1;\n"), "ironlint trust");
    assertThat(box.run("check").status()).isEqualTo(4);
    box.policy(NO_DEBUGGER);
    assertRefuses(Served.HOOK);
  }

  private void damageAll(String directory, String damage) {
    box.env.put("DAMAGE", damage);
    box.sh("find ~/" + directory + " -type f -exec sh -c \"$DAMAGE\" sh {} ';'");
  }

  @ParameterizedTest
  @ValueSource(strings = {": > \"$1\"", "truncate -s 9 \"$1\""})
  void stateThatIsDamagedDuringACallIsReported(String damage) {
    startServer();

    Claude.Call call =
        claude.call(
            "mcp__write",
            Json.object(),
            () -> {
              box.write("src/b.js", "debugger;");
              damageAll(".local/state", damage);
            });

    assertThat(call.after().all()).containsAnyOf("could not check", "1:debugger;");
  }
}
