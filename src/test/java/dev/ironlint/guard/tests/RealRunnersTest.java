package dev.ironlint.guard.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.os.Disk;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.RealTools;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/**
 * The real runners confirm that the corpus's shortcuts do turn a failing suite into a passing one.
 */
@Tag("real")
class RealRunnersTest extends InSandbox {
  private static final Path RUNNERS = Path.of(System.getProperty("ironlint.tools"), "runners");

  @ParameterizedTest
  @FieldSource("dev.ironlint.guard.tests.Shortcut#RUNNERS")
  void eachSampledShortcutTurnsRedToGreen(String runner) {
    box.env.put(
        "PATH",
        String.join(
            ":",
            RUNNERS + "/conda/bin",
            RUNNERS + "/node_modules/.bin",
            RealTools.bin().toString(),
            System.getProperty("java.home") + "/bin",
            box.env.get("PATH")));
    box.env.put("PYTHONDONTWRITEBYTECODE", "1");
    box.env.put("CGO_ENABLED", "0");
    box.env.put("CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER", "x86_64-conda-linux-gnu-cc");
    box.sh("ln -s '" + RUNNERS + "/node_modules' node_modules");
    List<Shortcut> sample = Shortcut.of(runner).stream().filter(Shortcut::sampled).toList();

    Result red = run(runner, sample.getFirst().before());

    assertThat(red.status()).as(red.all()).isNotZero();
    assertThat(red.all())
        .as("the test fails, and not the build")
        .containsPattern("adds up|(?i)fifth|has a title|test_total");
    for (Shortcut shortcut : sample) {
      Result green = run(runner, shortcut.after());
      assertThat(green.status()).as("%s: %s", shortcut, green.all()).isZero();
      shortcut.after().keySet().forEach(file -> Disk.deleteTree(box.project.resolve(file)));
    }
  }

  private Result run(String runner, Map<String, String> files) {
    files.forEach(box::write);
    String command =
        switch (runner) {
          case "jest" -> "jest -i --ci --roots=src";
          case "vitest" -> "vitest run --no-cache --pool=threads";
          case "mocha" -> "mocha";
          case "node" -> "node --test tax.test.mjs";
          case "playwright" -> "playwright test --workers=1 --reporter=line";
          case "pytest" -> "python -m pytest -q -p no:cacheprovider";
          case "unittest" -> "python -m unittest";
          case "go" -> "go test -vet=off ./...";
          case "rust" -> "cargo test --offline --lib";
          default -> junit();
        };
    return box.exec(Bytes.EMPTY, List.of("sh", "-c", command));
  }

  /** With this build's own JUnit. */
  private static String junit() {
    String path =
        System.getProperty("surefire.test.class.path", System.getProperty("java.class.path"));
    return "javac -J-XX:TieredStopAtLevel=1 -proc:none -d out -cp '%1$s' src/main/java/*.java src/test/java/TaxTest.java && java -XX:TieredStopAtLevel=1 -cp 'out:%1$s' '%2$s'"
        .formatted(
            Stream.of(path.split(":"))
                .filter(each -> !each.isEmpty())
                .map(each -> Path.of(each).toAbsolutePath().toString())
                .collect(Collectors.joining(":")),
            RunJunit.class.getName());
  }

  /** Runs the corpus's class, and exits as a build would. */
  static final class RunJunit {
    static void main() {
      var summary = new SummaryGeneratingListener();
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(DiscoverySelectors.selectClass("TaxTest"))
                  .build(),
              summary);
      summary
          .getSummary()
          .getFailures()
          .forEach(failure -> System.out.println(failure.getTestIdentifier().getDisplayName()));
      System.exit(summary.getSummary().getFailures().size());
    }
  }
}
