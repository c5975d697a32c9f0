package dev.ironlint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.ironlint.agent.Agent;
import dev.ironlint.gate.Activity;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonSyntaxException;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * What release 1.0.0 left in a home directory, in the middle of an agent's turn, must open whole in
 * every later one. Never edit the frozen file: a release that changes a format adds its own.
 */
class StoredFormatsTest extends InSandbox {
  private static final String CLEAN = "x = 1\n";
  private static final String ALLOWED = "x = 1  # noqa\n";
  private static final String OFFERED = "x = 2  # noqa\n";

  private FrozenFiles files;

  @BeforeEach
  void thaw() throws JsonSyntaxException {
    files =
        new FrozenFiles(
            "1.0.0",
            box,
            "project",
            "project/.ironlint.yml",
            "project/.gemini/settings.json",
            "project/owed.js",
            "project/held.py",
            "project/allowed.py",
            "project/offered.py");
    files.move(home -> change(home, "allowed.py", ALLOWED));
    files.move(home -> change(home, "allowed.py", ALLOWED).substring(0, 12));
    files.move(home -> change(home, "offered.py", OFFERED));
    files.move(home -> change(home, "offered.py", OFFERED).substring(0, 12));
    files.thaw();
    box.sh("chmod +x .ironlint/scripts/check");
  }

  @Test
  void theApprovalStillCountsAndKnowsItsTexts() {
    assertThat(box.run("check", "--file", "a.sh", "--content", "").out()).isEqualTo("pass\n");

    box.script(".ironlint/scripts/check", "#!/bin/sh\nexit 1\n");

    assertThat(box.run("check").status()).isEqualTo(4);
    assertThat(box.run("trust").out()).contains("-exit 0", "+exit 1");
  }

  @Test
  void everyLineOfTheLogIsRead() {
    Json review = box.run("review", "--format", "json").json();

    assertThat(review.get("caveats").items()).isEmpty();
    for (String key :
        List.of(
            "first",
            "last",
            "totals",
            "checks",
            "guard_refusals",
            "exceptions_granted",
            "suppressions_accepted")) {
      assertHolds(review.get(key), files.frozen.get("review").get(key));
    }
  }

  @Test
  void whatWasOwedStaysOwedAgainstTheOldBaseline() {
    assertThat(Activity.owed(box.project, box.invocation().environment()))
        .extracting(Activity.Owed::session, owed -> owed.debt().check(), owed -> owed.debt().file())
        .containsExactlyInAnyOrder(
            tuple("frozen", "no-todo", "owed.js"),
            tuple("frozen", "suppressions", "held.py"),
            tuple("frozen", "whole", ""));
    Claude claude = new Claude(box, "frozen");

    Result held = claude.stop();

    assertThat(held.status()).isEqualTo(2);
    assertThat(held.err())
        .contains("owed.js:2:", "held.py:1:", "[whole]")
        .doesNotContain("owed.js:1:");
    assertThat(held.all()).doesNotContain("state file");

    box.write("owed.js", "old() // TODO old\nfresh()\n");
    box.write("held.py", CLEAN);
    assertThat(claude.stop().status()).isZero();
  }

  @Test
  void aHeldChangeStillStopsTheCommit() {
    box.sh("git init -q && git add held.py");

    Result commit = box.run("check", "--staged");

    assertThat(commit.status()).isEqualTo(2);
    assertThat(commit.err()).contains("[suppressions] held.py");
  }

  @Test
  void aGrantStillPassesAndARefusalCanStillBeAllowed() {
    Claude claude = new Claude(box, "later");

    assertThat(box.run("allow", files.here("8bab7d7c0435")).out()).contains("offered.py");

    assertThat(claude.propose("allowed.py", OFFERED).status()).isEqualTo(2);
    assertThat(claude.propose("allowed.py", ALLOWED).status()).isZero();
    assertThat(claude.propose("offered.py", OFFERED).status()).isZero();
  }

  @Test
  void uninstallingStillRestoresTheSettings() {
    assertThat(box.run("init", "--uninstall", "--harness", "gemini").status()).isZero();

    assertThat(box.read(".gemini/settings.json")).isEqualTo("{\"hooks\": {\"AfterAgent\": []}}\n");
  }

  @Test
  void theLastCallIsStillKnown() {
    assertThat(Activity.lastCall(box.project, Agent.CLAUDE_CODE, box.invocation().environment()))
        .isPresent();
  }

  /** A later release may say more, but nothing less. */
  private void assertHolds(Json now, Json then) {
    switch (then) {
      case Json.Obj _ -> then.members().forEach((key, value) -> assertHolds(now.get(key), value));
      case Json.Arr(var items) -> {
        assertThat(now.items()).hasSameSizeAs(items);
        for (int i = 0; i < items.size(); i++) {
          assertHolds(now.items().get(i), items.get(i));
        }
      }
      default ->
          assertThat(JsonWriter.compact(now)).isEqualTo(files.here(JsonWriter.compact(then)));
    }
  }

  private static String change(String home, String file, String after) {
    String path = home + "/project/" + file;
    return Bytes.of(String.join("\0", path, Bytes.of(CLEAN).sha256(), Bytes.of(after).sha256()))
        .sha256();
  }
}
