package dev.ironlint.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.os.Disk;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.Installed;
import dev.ironlint.testing.RealTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;

/** Times a second stop under a whole-project linter, in a real project that has an old finding. */
public final class ProjectToolRows {
  private static final int TURNS = 7;

  private record Language(String oldFinding, String comment, String command) {}

  private ProjectToolRows() {}

  /**
   * Takes a checkout, which it clones, `golangci-lint`, `clippy` or `pyright`, and a source file.
   */
  public static void main(String[] arguments) throws IOException {
    Language language =
        switch (arguments[1]) {
          case "golangci-lint" -> new Language("func old() {}", "//", "golangci-lint run || true");
          case "pyright" -> new Language("old: int = None", "#", "pyright || true");
          default ->
              new Language(
                  "fn old() {}",
                  "//",
                  "cargo clippy -q --workspace --tests --examples -- --cap-lints warn 2>&1");
        };
    String file = arguments[2];
    Installed box = Installed.withServer(Files.createTempDirectory("ironlint-bench"));
    try {
      Path tools = RealTools.bin().resolve("../../linters/conda/bin").normalize();
      box.env.put(
          "PATH",
          RealTools.bin()
              + ":"
              + tools
              + ":"
              + tools.resolve("../../node_modules/.bin").normalize()
              + ":"
              + box.env.get("PATH"));
      box.sh("git -C '" + Path.of(arguments[0]).toAbsolutePath() + "' archive HEAD | tar x");
      box.sh("echo '" + language.oldFinding() + "' >>" + file);
      box.policy("checks: {lint: {uses: " + arguments[1] + ", timeout_secs: 600}}");
      String alone = language.command();
      box.sh(alone);
      box.commit();
      Claude claude = new Claude(box);
      Timing stops = new Timing(new ArrayList<>());
      Timing runs = new Timing(new ArrayList<>());
      for (int turn = 0; turn <= TURNS; turn++) {
        claude.event("UserPromptSubmit", null, null, "prompt", "next");
        claude.bash("printf '\\n" + language.comment() + " turn " + turn + "\\n' >>" + file);
        long start = System.nanoTime();
        String said = claude.stop().all();
        stops.millis().add((System.nanoTime() - start) / 1e6);
        assertThat(said).isEmpty();
        box.sh("echo '" + language.comment() + " alone' >>" + file);
        start = System.nanoTime();
        box.sh(alone);
        runs.millis().add((System.nanoTime() - start) / 1e6);
        box.sh("sed -i.old '$d' " + file + "; rm " + file + ".old");
      }
      stops.millis().removeFirst();
      Table.start(arguments[1]);
      Table.ratio(
          "A second stop, with an old finding", stops, "the tool's own incremental run", runs, 1.2);
    } finally {
      box.close();
      Disk.deleteTree(box.top);
    }
  }
}
