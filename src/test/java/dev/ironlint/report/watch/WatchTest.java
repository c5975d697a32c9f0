package dev.ironlint.report.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Result;
import dev.ironlint.trust.Policies;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class WatchTest extends InSandbox {
  @Test
  void needsATerminalAndPointsToReview() {
    Result result = box.run("watch");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("needs a terminal", "ironlint review");
  }

  @Test
  void troubleWithThePolicyComesAndGoes() {
    var policies = new Policies(Map.of());
    try (var feed = new Feed(box.project, policies, box.invocation())) {
      Supplier<List<String>> trouble =
          () -> {
            feed.readPolicyAndDebts();
            return feed.snapshot().trouble();
          };
      assertThat(trouble.get()).singleElement().asString().contains("ironlint init");

      box.write(".ironlint.yml", "checks: {c: {files: '*', run: 'true'}}");
      assertThat(trouble.get()).singleElement().asString().contains("ironlint trust");

      box.policy(box.read(".ironlint.yml"));
      assertThat(trouble.get()).isEmpty();
      assertThat(feed.snapshot().checks()).hasSize(1);
    }
  }
}
