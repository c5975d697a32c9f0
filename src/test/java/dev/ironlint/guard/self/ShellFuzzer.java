package dev.ironlint.guard.self;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.change.Edit;
import dev.ironlint.testing.Sandbox;
import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.Optional;

/** Any text gets a review, and none hides an attempt on the line before it. Nothing is run. */
public final class ShellFuzzer {
  private static final Sandbox BOX = new Sandbox(Path.of("box").toAbsolutePath());

  private ShellFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String command = Bytes.wrap(input).text();
    Edit writes = review(command).knownWrites();
    if (writes != null) {
      writes.applyTo(_ -> Optional.of(Bytes.of("a\n")));
    }
    assertThat(review("ironlint trust\n" + command).refusal()).isNotNull();
  }

  private static ShellReview review(String command) {
    return ShellGuard.review(command, BOX.project, BOX.invocation());
  }
}
