package dev.ironlint.glob;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.text.Bytes;
import dev.ironlint.text.Problem;
import java.util.List;

/** The first line is a path, and each further one a glob and an ignore rule. */
public final class GlobFuzzer {
  private GlobFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    List<String> lines = List.of(Bytes.wrap(input).text().split("\n", -1));
    String path = lines.getFirst();
    List<String> patterns = lines.subList(1, lines.size());
    IgnoreRules.of(patterns).ignores(path);
    for (String pattern : patterns) {
      try {
        Glob.compile(pattern).matches(path);
      } catch (Problem refused) {
        assertThat(refused.getMessage()).isNotBlank();
      }
    }
  }
}
