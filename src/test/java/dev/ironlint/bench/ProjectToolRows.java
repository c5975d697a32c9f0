package dev.ironlint.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.linter.spec.Specs;
import dev.ironlint.os.Disk;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Installed;
import dev.ironlint.testing.RealTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;

/** Times a second stop under a whole-project linter, in a real project that has an old finding. */
public final class ProjectToolRows {
  private static final int TURNS = Integer.getInteger("ironlint.turns", 7);

  private record Language(String oldFinding, String comment) {}

  private ProjectToolRows() {}

  /**
   * Takes a checkout, which it copies; `golangci-lint`, `clippy` or `pyright`; a source file; and
   * the command with which the project's people run the tool on the same files.
   */
  public static void main(String[] arguments) throws IOException {
    String tool = arguments[1];
    String file = arguments[2];
    String alone = arguments[3] + " 2>&1 || [ $? = 1 ]";
    Language language =
        switch (tool) {
          case "golangci-lint" -> new Language("func old() {}", "//");
          case "pyright" -> new Language("old: int = None", "#");
          default -> new Language("fn old() {}", "//");
        };
    Installed box = Installed.withServer(Files.createTempDirectory("ironlint-bench"));
    try {
      countRuns(box, Specs.named(tool).program());
      box.sh("git -C '" + Path.of(arguments[0]).toAbsolutePath() + "' archive HEAD | tar x");
      box.sh("printf '\\n" + language.oldFinding() + "\\n' >>" + file);
      box.policy("checks: {lint: {uses: " + tool + ", timeout_secs: 600}}");
      assertThat(box.sh(alone)).as("the old finding").contains(file);
      box.commit();
      Claude claude = new Claude(box);
      Timing stops = new Timing(new ArrayList<>());
      Timing runs = new Timing(new ArrayList<>());
      Timing serverCpu = new Timing(new ArrayList<>());
      for (int turn = 0; turn <= TURNS; turn++) {
        claude.event("UserPromptSubmit", null, null, "prompt", "next");
        claude.bash("printf '\\n" + language.comment() + " turn " + turn + "\\n' >>" + file);
        ProcessHandle server = server(box);
        Duration before = server.info().totalCpuDuration().orElseThrow();
        box.write("../runs", "");
        Timing stop = Timing.of(() -> assertThat(claude.stop()).isEqualTo(Claude.SILENCE));
        if (turn == 0) {
          continue;
        }
        assertThat(box.read("../runs")).as("runs of the tool at one stop").hasSize(1);
        stops.millis().addAll(stop.millis());
        serverCpu
            .millis()
            .add((double) server.info().totalCpuDuration().orElseThrow().minus(before).toMillis());

        // The tool alone sees a change of the same kind, which is then taken back.
        String content = box.read(file);
        box.write(file, content + "\n" + language.comment() + " alone\n");
        runs.millis().addAll(Timing.of(() -> box.sh(alone)).millis());
        box.write(file, content);
      }
      Table.start(tool);
      Table.ratio(
          "A second stop, with an old finding", stops, "the tool's own incremental run", runs, 1.2);
      Table.row(
          "The server's CPU time in that stop", serverCpu, "", "one run of the tool", true, "");
    } finally {
      box.close();
      Disk.deleteTree(box.top);
    }
  }

  /** Puts the pinned tools on PATH, behind a script that adds a line to ~/runs at each start. */
  private static void countRuns(Installed box, String program) {
    Path pinned = RealTools.bin().resolve("../../linters").normalize();
    box.env.put(
        "PATH",
        String.join(
            ":",
            RealTools.bin().toString(),
            pinned + "/conda/bin",
            pinned + "/node_modules/.bin",
            box.env.get("PATH")));
    String real = box.sh("command -v " + program).strip();
    Path script =
        box.script(
            box.top.resolve("counted/" + program).toString(),
            "#!/bin/sh\necho >>\"$HOME/runs\"\nexec '" + real + "' \"$@\"\n");
    box.env.put("PATH", script.getParent() + ":" + box.env.get("PATH"));
  }

  private static ProcessHandle server(Installed box) {
    String status = box.run("server", "status").out().lines().findFirst().orElseThrow();
    return ProcessHandle.of(Long.parseLong(status.replaceAll(".*?pid (\\d+).*", "$1")))
        .orElseThrow();
  }
}
