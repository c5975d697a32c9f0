package dev.ironlint.linter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.ChangedFile;
import dev.ironlint.linter.run.LintResult;
import dev.ironlint.os.Invocation;
import dev.ironlint.os.Journal;
import dev.ironlint.os.Processes;
import dev.ironlint.testing.RealTools;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;

/** Asks a resident {@link Linters}, and counts how often it starts a tool's command line. */
abstract class WorkerCase extends LinterCase {
  protected final AtomicInteger commandLines = new AtomicInteger();

  @BeforeEach
  void keepWarm() {
    linters = new Linters(true);
  }

  @Override
  protected Invocation invocation() {
    Invocation plain = box.invocation();
    Journal counting =
        new Journal() {
          @Override
          public void opened(String leftover) {
            if (leftover.matches("\\d+")
                && ProcessHandle.of(Long.parseLong(leftover))
                    .flatMap(process -> process.info().commandLine())
                    .filter(line -> line.contains("/.bin/") || line.contains("bin/mypy"))
                    .isPresent()) {
              commandLines.incrementAndGet();
            }
          }
        };
    return new Invocation(
        plain.arguments(),
        plain.directory(),
        plain.environment(),
        plain.streams(),
        plain.program(),
        new Processes(counting));
  }

  /** What the command line alone makes of the subjects. */
  protected LintResult cold(String linter, ChangedFile... subjects) {
    Linters resident = linters;
    try (Linters once = new Linters(false)) {
      linters = once;
      return lint(linter, subjects);
    } finally {
      linters = resident;
    }
  }

  /** The findings, on which the worker and the command line must agree. */
  protected List<String> agreed(String linter, ChangedFile... subjects) {
    LintResult expected = cold(linter, subjects);
    commandLines.set(0);
    assertThat(lint(linter, subjects)).isEqualTo(expected);
    assertThat(commandLines).as("runs of the command line").hasValue(0);
    return found(linter, subjects);
  }

  /** Installs one of the pinned sets of tools in the project, in the place of the last. */
  protected void install(String set) {
    box.sh("rm -f node_modules .venv");
    if (!set.endsWith("conda")) {
      RealTools.equipWith(box, set);
    } else {
      box.sh("ln -s " + RealTools.bin().resolve("../../" + set).normalize() + " .venv");
    }
    box.write(".gitignore", "node_modules\n.venv\n");
  }

  protected long pid() {
    assertThat(linters.workers()).hasSize(1);
    return linters.workers().getFirst().pid();
  }
}
