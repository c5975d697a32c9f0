package dev.ironlint.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.ironlint.os.Invocation;
import dev.ironlint.testing.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreloaderTest {
  @TempDir Path top;

  @Test
  void aMachineWithNoThreadToSpareDoesWithout() {
    assertThatCode(
            () ->
                Preloader.begin(
                    calling("hook"),
                    _ -> {
                      throw new OutOfMemoryError("unable to create native thread");
                    }))
        .doesNotThrowAnyException();
  }

  /** A failure on its own thread is told to nobody. */
  @ParameterizedTest
  @CsvSource({"hook, 2", "ci, 1", "doctor, 0"})
  void itsWorkRunsToTheEnd(String command, int threads) {
    List<Runnable> works = new ArrayList<>();
    Preloader.begin(
        calling(command),
        work -> {
          works.add(work);
          return new Thread(() -> {});
        });

    assertThat(works).hasSize(threads).allSatisfy(Runnable::run);
  }

  private Invocation calling(String command) {
    Invocation plain = new Sandbox(top).invocation();
    return new Invocation(
        List.of(command),
        plain.directory(),
        plain.environment(),
        plain.streams(),
        plain.program(),
        plain.processes());
  }
}
