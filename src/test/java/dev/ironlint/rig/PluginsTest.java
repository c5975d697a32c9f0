package dev.ironlint.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.agent.Agent;
import dev.ironlint.harness.Hooks;
import dev.ironlint.os.Disk;
import dev.ironlint.os.Environment;
import dev.ironlint.setup.agents.PluginSource;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.RealTools;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Resources;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The two plugins in their real agents, with a shell script in the place of IronLint. */
@Tag("real")
class PluginsTest extends InSandbox {
  @Test
  void bothTypeCheckStrictlyAsSourcesAndAsInstalled() {
    RealTools.equip(box);
    for (String name :
        List.of("tsconfig.json", "hook.ts", "pi/ironlint.ts", "opencode/ironlint.ts")) {
      box.write(name, Resources.read("plugins/" + name));
    }

    assertThat(box.sh("node_modules/.bin/tsc -p .")).isEmpty();
    for (Agent agent : List.of(Agent.PI, Agent.OPENCODE)) {
      install(agent, file(agent.id() + "/ironlint.ts"), 600);
    }
    assertThat(box.sh("rm hook.ts; node_modules/.bin/tsc -p .")).as("as installed").isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"PI", "OPENCODE"})
  void inBothScopesEachEventIsForwardedOnceAndEachTextDelivered(Agent agent) {
    var real = new RealAgent(agent, box);
    install(agent, agent.projectHookFile(box.project), 600);
    install(agent, agent.userHookFile(new Environment(box.env)), 600);
    box.script(
        "../gate",
        """
        #!/bin/sh
        payload=$(cat)
        printf '%s\\n' "$payload" >> "$HOME/log"
        case $payload in
          *'"before"'*BAD*) echo refused >&2; exit 2 ;;
          *'"before"'*) echo '{"forAgent": "early note", "forPerson": "for the person"}' ;;
          *'"start"'* | *'"prompt"'* | *'"end"'*) ;;
          *'"after"'*) echo 'late finding' >&2; exit 2 ;;
          *) [ -e "$HOME/held" ] || { touch "$HOME/held"; echo 'keep going' >&2; exit 2; } ;;
        esac
        """);

    Transcript run =
        real.run(
            Turn.of(Tools.create(agent, file("a"), "BAD")),
            Turn.of(Tools.create(agent, file("b"), "good")));

    assertThat(box.read("../log").lines().map(line -> Hooks.json(line).string("event")))
        .containsExactly("start", "prompt", "before", "before", "after", "stop", "stop", "end");
    assertThat(file("a")).doesNotExist();
    assertThat(run.answerTo(0)).contains("refused");
    assertThat(run.answerTo(1)).contains("early note", "late finding").doesNotContain("the person");
    assertThat(run.answerTo(2)).contains("keep going");
    assertThat(run.shown()).contains("for the person");
  }

  @ParameterizedTest
  @CsvSource({
    "PI, '', ENOENT", "PI, 'echo broken >&2; exit 1', broken", "PI, exec sleep 60, no answer",
    "OPENCODE, '', ENOENT", "OPENCODE, 'kill -9 $$', SIGKILL", "OPENCODE, exec sleep 60, no answer"
  })
  void withoutAnAnswerEditsAreRefusedAndTheShellStillWorks(
      Agent agent, String script, String cause) {
    var real = new RealAgent(agent, box);
    install(agent, agent.projectHookFile(box.project), script.contains("sleep") ? 1 : 600);
    if (!script.isEmpty()) {
      box.script("../gate", "#!/bin/sh\n" + script + "\n");
    }

    Transcript run =
        real.run(
            Turn.of(Tools.create(agent, file("a"), "good")),
            Turn.of(Tools.shell(agent, "touch b")));

    assertThat(file("a")).doesNotExist();
    assertThat(file("b")).exists();
    assertThat(run.answerTo(0)).contains("IronLint could not run", cause);
    assertThat(run.shown()).contains("IronLint could not run");
  }

  private void install(Agent agent, Path file, int timeoutSeconds) {
    String source =
        PluginSource.calling(agent, box.home.resolve("gate"))
            .replace("TIMEOUT_SECS = 600", "TIMEOUT_SECS = " + timeoutSeconds);
    Disk.replace(file, Bytes.of(source));
  }

  private Path file(String name) {
    return box.project.resolve(name);
  }
}
