package dev.ironlint.setup.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.json.Json;
import dev.ironlint.rig.RealAgent;
import dev.ironlint.rig.Tools;
import dev.ironlint.rig.Transcript;
import dev.ironlint.rig.Turn;
import dev.ironlint.testing.Installed;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What set-up assumes of the agents, held against the real ones. */
@Tag("real")
class RealAgentsIT extends InDoctor {
  @Override
  protected Sandbox newSandbox(Path scratch) {
    return new Installed(scratch);
  }

  private RealAgent start(Agent agent) {
    init("--no-hook");
    box.commit();
    // Doctor runs the codex on PATH, which like every real agent here gets no network.
    box.script(
        "../bin/codex",
        "#!/bin/sh\nexec unshare -rn '"
            + RealTools.nodeModules().resolve(".bin/codex")
            + "' \"$@\"\n");
    box.env.put("PATH", box.home.resolve("bin") + ":" + box.env.get("PATH"));
    return new RealAgent(agent, box);
  }

  private RealAgent withPlugin(Agent agent, String verb, String plugin) {
    RealAgent real = start(agent);
    box.sh(
        "mkdir ~/market; cp -R '"
            + Path.of("").toAbsolutePath()
            + "'/{.claude-plugin,plugins} ~/market");
    real.command("plugin", "marketplace", "add", box.home.resolve("market").toString());
    real.command("plugin", verb, plugin + "@ironlint");
    return real;
  }

  private void assertGated(Agent agent, RealAgent real) {
    Transcript run =
        real.run(
            Turn.of(Tools.create(agent, box.project.resolve("bad.txt"), "<<<<<<< a")),
            Turn.of(Tools.create(agent, box.project.resolve("good.txt"), "fine")));

    assertThat(run.answerTo(0)).contains("no-merge-markers");
    assertThat(box.project.resolve("bad.txt")).doesNotExist();
    assertThat(box.project.resolve("good.txt")).hasContent("fine");
  }

  /** Stores each hook's hash, as Codex's review does. */
  private void approveCodexHooks() {
    StringBuilder config = new StringBuilder(box.read("../.codex/config.toml"));
    for (Json hook : CodexHooks.list(box.project, box.invocation()).orElseThrow()) {
      config.append(
          "\n[hooks.state.\"%s\"]\ntrusted_hash = \"%s\"\n"
              .formatted(hook.string("key"), hook.string("currentHash")));
    }
    box.write("../.codex/config.toml", config.toString());
  }

  @Test
  void doctorFollowsCodexsApprovalAndInitDoesNotVoidIt() {
    start(Agent.CODEX);
    wire("codex");
    assertThat(row("codex")).startsWith("fail").contains("untrusted", "/hooks");

    approveCodexHooks();
    wire("codex");
    assertThat(row("codex")).startsWith("pass").contains("Codex has approved");

    box.write(
        "../.codex/config.toml",
        box.read("../.codex/config.toml").replace("\"trusted\"", "\"untrusted\""));
    assertThat(row("codex")).startsWith("fail").contains("trust the project");
  }

  @Test
  void thePluginGatesCodexThroughCodexsAdapter() {
    assertGated(Agent.CODEX, withPlugin(Agent.CODEX, "add", "ironlint"));

    assertThat(row("codex")).contains("the plugin hook refused", "last real call");
  }

  @Test
  void doctorProvesClaudeCodesPlugin() {
    withPlugin(Agent.CLAUDE_CODE, "install", "ironlint");

    assertThat(row("claude-code")).startsWith("pass: the plugin hook refused");
  }

  @Test
  void theOxlintGuardPluginLintsWhatClaudeCodeWrote() {
    RealAgent claude = withPlugin(Agent.CLAUDE_CODE, "install", "oxlint-guard");
    RealTools.equip(box);
    Path config = box.write(".oxlintrc.json", "{\"rules\": {\"no-debugger\": \"error\"}}\n");

    Transcript run =
        claude.run(
            Turn.of(Tools.create(Agent.CLAUDE_CODE, box.project.resolve("a.js"), "debugger;")),
            Turn.of(
                Tools.create(
                    Agent.CLAUDE_CODE,
                    config,
                    box.read(".oxlintrc.json").replace("error", "off"))));

    assertThat(run.answerTo(0)).contains("no-debugger");
    assertThat(config).content().contains("\"error\"");
  }

  @ParameterizedTest
  @EnumSource(names = {"CODEX", "PI", "OPENCODE"})
  void aCommittedHookFindsAnInstallThatIsNotOnPath(Agent agent) {
    RealAgent real = start(agent);
    box.env.put("PATH", box.env.get("PATH").replace(box.program().getParent() + ":", ""));

    assertThat(wire(agent.id())).contains("is not on PATH");
    assertGated(agent, real);
  }
}
