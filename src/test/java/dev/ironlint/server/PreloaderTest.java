package dev.ironlint.server;

import static org.assertj.core.api.Assertions.assertThatCode;

import org.junit.jupiter.api.Test;

class PreloaderTest {
  @Test
  void aMachineWithNoThreadToSpareDoesWithout() {
    assertThatCode(
            () ->
                Preloader.begin(
                    _ -> {
                      throw new OutOfMemoryError("unable to create native thread");
                    }))
        .doesNotThrowAnyException();
  }
}
