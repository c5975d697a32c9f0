package dev.ironlint.guard.suppression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.FileChange;
import dev.ironlint.policy.Guards;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.List;

/** In every language, a new text gets a review, and an unchanged one holds nothing new. */
public final class SuppressionFuzzer {
  private SuppressionFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    Bytes text = Bytes.wrap(input);
    for (String ending :
        List.of("tsx", "ts", "vue", "astro", "css", "py", "sh", "rs", "go", "java", "yml", "md")) {
      Path file = Path.of("/a." + ending);
      review(new FileChange(file, null, text));
      assertThat(review(new FileChange(file, text, text)).objections()).isEmpty();
    }
  }

  private static SuppressionGuard.Review review(FileChange change) {
    return SuppressionGuard.review(List.of(change), Guards.Suppressions.EXPLAINED);
  }
}
