package dev.ironlint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.os.Command;
import dev.ironlint.os.Completion;
import dev.ironlint.os.Journal;
import dev.ironlint.os.Processes;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.text.Bytes;
import dev.ironlint.text.Resources;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs Jazzer on each parser of our own, from the inputs in {@code fuzz/}. The run is short and
 * seeded, unless {@code -Dfuzz.seconds} asks for a long one. Only that is guided by coverage:
 * instrumenting the classes takes several seconds for each target.
 */
@Tag("real")
class FuzzIT extends InSandbox {
  private static final int SECONDS = Integer.getInteger("fuzz.seconds", 0);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "glob.GlobFuzzer",
        "linter.output.OutputFuzzer",
        "guard.self.ShellFuzzer",
        "edit.PatchFuzzer",
        "git.DiffFuzzer",
        "guard.config.module.ModuleFuzzer",
        "guard.verdicts.VerdictFuzzer",
        "check.ForbidPatternFuzzer",
        "guard.suppression.SuppressionFuzzer",
        "guard.tests.TestGuardFuzzer",
        "server.WireFuzzer"
      })
  void findsNothing(String target) {
    String name = target.substring(target.lastIndexOf('.') + 1);
    String[] seeds = Resources.read("fuzz/" + name + ".txt").split("\n====\n");
    for (int i = 0; i < seeds.length; i++) {
      box.write("corpus/" + i, seeds[i]);
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin/java").toString());
    command.addAll(
        List.of(
            "-Xmx512m",
            "-Xss4m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:+EnableDynamicAgentLoading",
            "--enable-native-access=ALL-UNNAMED",
            "-Djava.io.tmpdir=" + box.env.get("TMPDIR"),
            "-cp",
            classPath(),
            "com.code_intelligence.jazzer.Jazzer",
            "--target_class=dev.ironlint." + target,
            "--instrumentation_includes=dev.ironlint.**",
            "--custom_hook_includes=dev.ironlint.**",
            "-timeout=60",
            "-max_len=2048",
            "corpus"));
    command.addAll(
        SECONDS == 0
            ? List.of("--nohooks", "-seed=1", "-runs=2000")
            : List.of("-max_total_time=" + SECONDS));

    try (Processes processes = new Processes(Journal.NONE)) {
      Completion run =
          processes.run(
              new Command(
                  command,
                  box.project,
                  box.env,
                  Bytes.EMPTY,
                  Duration.ofSeconds(SECONDS + 300L),
                  1 << 24));

      String report = run.stderr().text().replaceAll("(?m)^(#\\d|INFO|WARN).*\n", "");
      assertThat(run.exitedWith(0)).as(report).isTrue();
      assertThat(report).containsPattern("Done \\d{3,} runs");
    }
  }

  private static String classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(entry -> Path.of(entry).toAbsolutePath().toString())
        .collect(Collectors.joining(File.pathSeparator));
  }
}
