package dev.ironlint.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.os.Disk;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What must hold alike in-process, through the server, and in a one-off JVM. */
public abstract class EditScenarios extends InProject {
  @Test
  void refusesABadEditInTheSturdiestFormAndLetsAGoodOneLand() {
    Result refusal = claude.edit("src/a.js", "1;", "1; debugger;").before();

    assertObjects(refusal, "[no-debugger] src/a.js", "1:let a = 1; debugger;");
    assertThat(refusal.json().get("hookSpecificOutput").string("permissionDecision"))
        .isEqualTo("deny");
    assertSilent(claude.edit("src/a.js", "1", "2"));
    assertSilent(claude.stop());
  }

  @Test
  void holdsTheStopForAShellWriteUntilItIsFixed() {
    assertObjects(claude.bash("sed -i '1i debugger;' src/a.js").after(), "has landed", "src/a.js");
    assertObjects(claude.stop(), "cannot end", "src/a.js");
    assertSilent(claude.edit("src/a.js", "debugger;\n", ""));
    assertSilent(claude.stop());
  }

  @Test
  void aChangeOfPolicyOrApprovalCountsOnTheVeryNextCall() {
    assertSilent(claude.propose("README.md", "x"));
    box.write(".ironlint.yml", NO_DEBUGGER.replace("-n", "-i"));
    assertObjects(claude.propose("README.md", "x"), "ironlint trust");
    box.write(".ironlint.yml", "checks: [");
    assertObjects(claude.propose("README.md", "x"), ".ironlint.yml:1");
    assertThat(claude.propose(".ironlint.yml", NO_DEBUGGER).status()).isZero();
    box.write(".ironlint.yml", NO_DEBUGGER);
    assertSilent(claude.propose("README.md", "x"));
    box.run("untrust");
    assertObjects(claude.propose("README.md", "x"), "ironlint trust");
  }

  @Test
  void takesALargePayload() {
    String content = "let é = 1;\n".repeat(300_000);

    assertObjects(claude.propose("big.js", content + "debugger"), "300001:debugger");
  }

  @Test
  void handsAnyBytesToTheCheckUnchanged() {
    check("cat > ../seen");
    for (int size : List.of(0, 3, 1023, 1024, 1025, 32768, 200_000)) {
      byte[] content = new byte[size];
      new Random(size).nextBytes(content);

      assertThat(box.feed(Bytes.wrap(content), "check", "--file", "a.bin", "--content", "-").out())
          .isEqualTo("pass\n");
      assertThat(Disk.read(box.home.resolve("seen"))).contains(Bytes.wrap(content));
    }
  }

  @Test
  void nonAsciiPathsWorkInTheCLocale() {
    check("echo \"$IRONLINT_FILE $LANG ${LC_ALL-unset}\"; exit 1");
    box.env.put("LANG", "C");

    assertObjects(claude.propose("données/你好.js", "x"), box.project + "/données/你好.js C unset");
  }

  @Test
  void aCheckSeesOnlyTheCallersHarmlessAndNamedVariables() {
    check("env; printf 'odd=[%s]' \"$ODD\"; exit 1", "env", List.of("ODD", "JAVA_TOOL_OPTIONS"));
    box.env.putAll(
        Map.of(
            "API_KEY",
            "canary-secret",
            "ODD",
            "a\"b $c \\ é\n'd'\t`",
            "JAVA_TOOL_OPTIONS",
            "-Xlog:gc -verbose:class",
            "TZ",
            "Asia/Tokyo"));

    Result refusal = claude.propose("a.txt", "x");

    assertObjects(
        refusal,
        "TZ=Asia/Tokyo",
        "JAVA_TOOL_OPTIONS=-Xlog:gc",
        "odd=[a\"b $c \\ é\n  'd'\t`]",
        "IRONLINT_BIN=" + box.program());
    assertThat(refusal.json().has("hookSpecificOutput")).isTrue();
    assertThat(refusal.all() + log()).doesNotContain("canary-secret");
    assertThat(log()).doesNotContain("-verbose:class");
  }

  @Test
  void aProjectReachedThroughASymlinkHasTheSamePolicy() {
    box.sh("ln -s project ../link");
    box.directory = box.home.resolve("link");

    assertObjects(claude.propose("../link/src/a.js", "debugger"), "[no-debugger] src/a.js");
    assertThat(box.run("check", "--file", "src/b.js", "--content", "debugger").status())
        .isEqualTo(2);
  }

  @Test
  void usageErrorsExitOneAndGateBashKeepsItsContract() {
    assertThat(box.run("check", "--nonsense").status()).isEqualTo(1);
    assertThat(box.run("hook", "nobody").status()).isEqualTo(1);
    assertThat(box.run().status()).isEqualTo(1);
    assertThat(box.feed("ls\nironlint trust", "gate-bash").status()).isEqualTo(2);
    assertSilent(box.feed("ls", "gate-bash"));
  }
}
