package dev.ironlint.guard.suppression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.ironlint.change.FileChange;
import dev.ironlint.policy.Guards.Suppressions;
import dev.ironlint.text.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the model-labelled table, each case also with CRLF and a byte-order mark. */
class SuppressionCasesTest {
  @TestFactory
  Stream<DynamicTest> everyCaseGetsItsVerdict() throws IOException {
    try (InputStream table = getClass().getResourceAsStream("cases.txt")) {
      return new String(table.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(line -> dynamicTest(line, () -> check(line)));
    }
  }

  private static void check(String line) {
    String[] fields = line.split(" +", 3);
    String[] sides = fields[2].split(" ==> ", -1);
    String before = sides.length == 2 ? sides[0] : "";
    for (String lineBreak : List.of("\n", "\r\n")) {
      String mark = lineBreak.length() == 2 ? "\uFEFF" : "";
      var change =
          new FileChange(
              Path.of("/project", fields[1]),
              Bytes.of(before.replace("¶", "\n")),
              Bytes.of(mark + sides[sides.length - 1].replace("¶", lineBreak)));

      assertThat(verdict(change, Suppressions.EXPLAINED)).isEqualTo(fields[0]);
      assertThat(verdict(change, Suppressions.REFUSE))
          .isEqualTo(fields[0].equals("pass") ? "pass" : "refuse");
      assertThat(verdict(change, Suppressions.ALLOW)).isEqualTo("pass");
    }
  }

  private static String verdict(FileChange change, Suppressions level) {
    var review = SuppressionGuard.review(List.of(change), level);
    if (!review.objections().isEmpty()) {
      return "refuse";
    }
    return review.accepted().isEmpty() ? "pass" : "accept";
  }
}
