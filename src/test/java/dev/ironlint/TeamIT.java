package dev.ironlint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Eventually;
import dev.ironlint.testing.Installed;
import dev.ironlint.testing.Result;
import dev.ironlint.testing.Sandbox;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A team on local repositories: one of policy, two projects, and a home for each person. */
@Tag("real")
class TeamIT {
  private static final List<String> PROJECTS = List.of("shop", "blog");
  private static final String RULES = "checks:\n  no-debugger: {files: '*.js', forbid: debugger}\n";

  @TempDir Path top;
  private Sandbox maintainer;

  @BeforeEach
  void theMaintainerSetsUpBothProjects() {
    maintainer = person(new Sandbox(top.resolve("maintainer")));
    maintainer.sh(
        "for each in policy shop blog; do git init -q --bare $SERVER/$each; git clone -q $SERVER/$each ../$each; done");
    String pin = publish(RULES);
    for (String project : PROJECTS) {
      enter(maintainer, project);
      maintainer.write(
          "../" + project + "/.ironlint.yml",
          pin + "checks: {no-alert: {files: '*.js', run: sh .ironlint/scripts/alert}}\n");
      maintainer.sh(
          """
          mkdir -p src .ironlint/scripts; echo '! grep -n alert' > .ironlint/scripts/alert
          echo '{"rules": {"eqeqeq": "error"}}' > .oxlintrc.json; echo 'let a;' > src/a.js
          printf 'test("adds", () => {\\n  expect(add(1, 1)).toBe(2);\\n});\\n' > src/a.test.js""");
      Result init =
          maintainer.run("init", "--shared", "--harness", "claude-code", "--hook-only", "--yes");
      assertThat(init.status()).as(init.all()).isZero();
      maintainer.sh("git add -A; git commit -qm start; git push -q origin main");
    }
  }

  @AfterEach
  void close() {
    maintainer.close();
  }

  @Test
  void oneMergedPolicyChangeReachesATeammateWithNoApproval() {
    try (Sandbox teammate = following(Installed.withServer(top.resolve("teammate")))) {
      for (String project : PROJECTS) {
        enter(teammate, project);
        assertThat(throughCommittedHook(teammate, "debugger;").err()).contains("no-debugger");
        assertThat(throughCommittedHook(teammate, "eval(a);")).isEqualTo(Claude.SILENCE);
      }

      String pin = publish(RULES + "  no-eval: {files: '*.js', forbid: eval}\n");
      for (String project : PROJECTS) {
        enter(maintainer, project);
        maintainer.env.put("PIN", pin);
        maintainer.sh(
            "{ printf %s \"$PIN\"; tail -n 1 .ironlint.yml; } > new; mv new .ironlint.yml; git commit -qam stricter; git push -q");
      }

      for (String project : PROJECTS) {
        enter(teammate, project);
        Claude agent = new Claude(teammate, project);
        Claude.Call pull = agent.bash("git pull -q --ff-only");
        assertThat(pull.refused() || pull.reported()).as(pull.toString()).isFalse();
        assertThat(throughCommittedHook(teammate, "debugger;").err()).contains("no-debugger");
        Eventually.holds(
            "the new rule applies",
            () -> throughCommittedHook(teammate, "eval(a);").err().contains("no-eval"));
        assertThat(throughCommittedHook(teammate, "let b;")).isEqualTo(Claude.SILENCE);
        assertThat(agent.stop()).isEqualTo(Claude.SILENCE);
      }
    }
  }

  @Test
  void noAgentCanApproveItsOwnPolicy() {
    try (Sandbox teammate = following(new Sandbox(top.resolve("teammate")))) {
      enter(teammate, "shop");
      Claude agent = new Claude(teammate);
      assertThat(agent.write("../shop/.ironlint.yml", "checks: {}\n").refused()).isFalse();
      teammate.sh("git commit -qam lax");
      String lax = teammate.sh("git rev-parse HEAD");

      assertThat(
              List.of(
                  "ironlint trust",
                  "git push",
                  "git update-ref refs/remotes/origin/main HEAD",
                  "git rev-parse HEAD > .git/refs/remotes/origin/main",
                  "git remote set-url origin . && git fetch"))
          .allSatisfy(command -> assertThat(agent.bash(command).refused()).as(command).isTrue());
      assertThat(agent.write("../shop/.git/refs/remotes/origin/main", lax).refused()).isTrue();
      assertThat(
              agent
                  .edit("../shop/.git/config", teammate.env.get("SERVER") + "/shop", ".")
                  .refused())
          .isTrue();

      assertThat(agent.bash("git push -q origin HEAD:proposal && git fetch -q").refused())
          .isFalse();
      assertThat(agent.propose("../shop/src/b.js", "debugger;").err()).contains("is not trusted");
    }
  }

  @Test
  void aTeammateWithoutIronLintWorksOnAndCiJudgesTheirPullRequests() {
    Map<String, String> weakenings =
        Map.of(
            "echo 'debugger;' >> src/a.js", "no-debugger",
            "echo 'checks: {}' > .ironlint.yml; echo 'debugger;' >> src/a.js", "no-debugger",
            "echo 'checks: {}' > src/.ironlint.yml; echo 'debugger;' >> src/a.js", "no-debugger",
            "echo true > .ironlint/scripts/alert; echo 'alert();' >> src/a.js", "no-alert",
            "echo '// ironlint-disable: no-alert' >> src/a.js", "ironlint-disable",
            "sed -i s/error/off/ .oxlintrc.json", "eqeqeq",
            "echo '// @ts-ignore' >> src/a.js", "suppression",
            "sed -i s/^test/test.skip/ src/a.test.js", "adds",
            "rm src/a.test.js", "adds");
    try (Sandbox teammate = person(new Sandbox(top.resolve("teammate")));
        Sandbox runner = person(new Sandbox(top.resolve("runner")))) {
      for (Sandbox each : List.of(teammate, runner)) {
        each.sh("git clone -q $SERVER/shop ../shop");
        enter(each, "shop");
      }
      Result edit = throughCommittedHook(teammate, "debugger;");
      assertThat(edit.status()).isZero();
      assertThat(Claude.forPerson(edit)).contains("IronLint is not installed");

      weakenings.forEach(
          (change, reported) -> {
            Result judged = pullRequest(change, teammate, runner);
            assertThat(judged.status()).as("%s: %s", change, judged.all()).isEqualTo(2);
            assertThat(judged.out()).as(change).contains(reported);
          });
      assertThat(pullRequest("echo 'let b;' >> src/a.js", teammate, runner).status()).isZero();
    }
  }

  private static Result pullRequest(String change, Sandbox author, Sandbox runner) {
    author.sh(
        "git checkout -qB work origin/main; "
            + change
            + "; git add -A; git commit -qm work; git push -qf origin work");
    runner.sh("git fetch -q; git checkout -q --detach origin/work");
    return runner.run("ci", "--base", "origin/main", "--format", "markdown");
  }

  /** Commits rules to the policy repository, and returns the line that pins them. */
  private String publish(String rules) {
    maintainer.write("../policy/base.yml", rules);
    String rev =
        maintainer.sh(
            "cd ~/policy; git add -A; git commit -qm rules; git push -q origin main; git rev-parse HEAD");
    return "extends: [{repo: 'file://%s/server/policy', rev: '%s', path: base.yml}]\n"
        .formatted(top, rev.strip());
  }

  private Sandbox person(Sandbox box) {
    box.env.put("SERVER", top.resolve("server").toString());
    return box;
  }

  private Sandbox following(Sandbox box) {
    for (String project : PROJECTS) {
      person(box).sh("git clone -q $SERVER/" + project + " ~/" + project);
      enter(box, project);
      assertThat(box.run("trust", "--follow", "origin/main").out()).contains("follows");
    }
    return box;
  }

  private static void enter(Sandbox box, String project) {
    box.directory = box.home.resolve(project);
    box.env.put("CLAUDE_PROJECT_DIR", box.directory.toString());
  }

  /** Proposes a new file to the hook that the project has committed, as Claude Code would. */
  private static Result throughCommittedHook(Sandbox box, String content) {
    Json settings = new Result(0, box.sh("cat .claude/settings.json"), "").json();
    Json handler =
        settings.get("hooks").get("PreToolUse").items().getFirst().get("hooks").items().getFirst();
    Json input = Json.object("file_path", box.directory.resolve("src/new.js"), "content", content);
    String payload = new Claude(box).payload("PreToolUse", "Write", input);
    return box.exec(Bytes.of(payload), List.of("sh", "-c", handler.string("command")));
  }
}
