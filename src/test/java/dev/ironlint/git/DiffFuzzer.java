package dev.ironlint.git;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;

/** A diff gives the names of files, or a clear refusal. */
public final class DiffFuzzer {
  private DiffFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    try {
      assertThat(DiffPaths.in(Bytes.wrap(input), "input")).doesNotContainNull();
    } catch (Problem refused) {
      assertThat(refused.getMessage()).contains("input");
    }
  }
}
