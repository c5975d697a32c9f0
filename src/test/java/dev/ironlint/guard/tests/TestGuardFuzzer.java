package dev.ironlint.guard.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.guard.Objection;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.Map;

/**
 * In every language, any text gets a review, and a file that only gains a line break is not
 * refused.
 */
public final class TestGuardFuzzer {
  private TestGuardFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String text = Bytes.wrap(input).text();
    for (String name :
        List.of("a.test.ts", "test_a.py", "src/test/ATest.java", "a_test.go", "tests/a.rs")) {
      Shortcut.review(Map.of(name, text), Map.of(name, text.substring(0, text.length() / 2)));
      assertThat(Shortcut.review(Map.of(name, text), Map.of(name, text + "\n")))
          .noneMatch(each -> each.answer() == Objection.Answer.REFUSE);
    }
  }
}
