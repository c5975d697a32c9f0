package dev.ironlint.setup.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.testing.Installed;
import dev.ironlint.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DoctorIT extends InDoctor {
  @Override
  protected Sandbox newSandbox(Path scratch) {
    return new Installed(scratch);
  }

  @ParameterizedTest
  @ValueSource(strings = {"project", "user"})
  void itProvesEachAgentUnderAnyPolicyAndChangesNothing(String scope) {
    box.policy("checks: {}");
    init(scope.equals("user") ? "--global" : "--yes", "--harness", "all");
    String before = tree(box.project);

    assertThat(
            box.run("doctor")
                .out()
                .lines()
                .filter(line -> line.contains("the " + scope + " hook refused a planted")))
        .hasSize(Agent.withOwnHooks().size())
        .allMatch(line -> line.endsWith("no real call yet"));
    assertThat(tree(box.project)).isEqualTo(before);
  }

  @Test
  void itTellsWhenTheAgentLastCalled() {
    init("--harness", "pi");
    Json args = Json.object("path", "a.txt", "content", "fine");
    box.feed(
        JsonWriter.compact(
            Json.object("session", "s", "cwd", box.project, "tool", "write", "args", args)),
        "hook",
        "pi");

    assertThat(row("pi")).startsWith("pass").containsPattern("last real call \\d{4}-");
  }

  @Test
  void theGitHookRefusesABadCommitOnly() {
    box.commit();
    init("--git-hook", "--yes");
    box.write("a.txt", "<<<<<<< a\n");

    assertThat(box.sh("git add -A; ! git commit -m bad 2>&1")).contains("no-merge-markers");
    assertThat(box.sh("echo fine >a.txt; git commit -qam good; git log -1 --format=%s"))
        .isEqualTo("good\n");
  }
}
