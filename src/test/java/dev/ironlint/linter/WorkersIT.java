package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Eventually;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Installed;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Workers in the installed server. */
@Tag("real")
class WorkersIT extends InSandbox {
  @Override
  protected Sandbox newSandbox(Path scratch) {
    return Installed.withServer(scratch);
  }

  @Test
  void theyStartWithATrustedSessionShowInTheStatusAndDieWithTheServer() {
    RealTools.equipWith(box, "typed-9");
    box.write(".gitignore", "node_modules\n");
    box.write("a.js", "export const a = 1;\n");
    box.write(".ironlint.yml", "checks: {format: {uses: prettier, files: '*.js'}}");
    box.commit();
    Claude claude = new Claude(box);
    claude.event("SessionStart", null, null, "source", "startup");
    claude.propose("a.js", "export const a = 2;\n");
    assertThat(box.home.resolve(".cache/ironlint")).doesNotExist();
    box.run("trust");

    claude.event("SessionStart", null, null, "source", "startup");

    Eventually.holds("it is listed", () -> status().contains("prettier: pid"));
    List<Long> pids =
        Pattern.compile("pid (\\d+)")
            .matcher(status())
            .results()
            .map(it -> Long.valueOf(it.group(1)))
            .toList();
    box.sh("kill -STOP " + pids.get(1) + "; kill -KILL " + pids.get(0));
    Eventually.holds("both have ended", () -> pids.stream().noneMatch(Eventually::isRunning));
  }

  @Test
  void anEditSetsTheTypeCheckerToWorkBeforeTheStop() {
    RealTools.equipWith(box, "typed-9");
    box.write(".gitignore", "node_modules\n");
    box.write("tsconfig.json", "{\"compilerOptions\": {\"lib\": [\"es5\"], \"types\": []}}");
    box.write("a.ts", "export const a = 1;\n");
    box.policy("checks: {types: {uses: tsc}}");
    box.commit();
    Claude claude = new Claude(box);

    claude.write("a.ts", "export const a: string = 1;\n");

    Eventually.holds("it is listed", () -> status().contains("tsc: pid"));
    assertThat(claude.stop().toString()).contains("TS2322");
  }

  private String status() {
    return box.run("server", "status").out();
  }
}
