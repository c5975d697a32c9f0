package dev.ironlint.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.testing.InSandbox;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessagePlacesTest extends InSandbox {
  @BeforeEach
  void writeFiles() {
    box.write("src/a.ts", "x\n".repeat(20));
    box.write("src/b (1).ts", "x\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          3:  log(1)                 | src/a.ts:3: log(1)
          3:7: bad                   | src/a.ts:3:7: bad
          12:40: bad                 | src/a.ts:12:40: bad
          3:{a:1:2}                  | src/a.ts:3: {a:1:2}
          ./src/a.ts:3:1: bad        | src/a.ts:3:1: bad
          src/a.ts:3:1 bad           | src/a.ts:3:1: bad
          src/b (1).ts:1:bad         | src/b (1).ts:1: bad
          src/a.ts(3,9): error TS1   | src/a.ts:3:9: error TS1
          (standard input):3:bad     | src/a.ts:3: bad
          12:30:45 build failed      |
          12:30 build failed         |
          09:30: build failed        |
          404: not found             |
          0: bad                     |
          localhost:80: refused      |
          ../.gitconfig:1: elsewhere |
          src:1: a directory         |
          99999999999999: many       |
          """)
  void findsAPlaceOnlyWhereItIsClear(String message, String expected) {
    assertThat(places("src/a.ts", message))
        .containsExactlyElementsOf(Stream.ofNullable(expected).toList());
  }

  @Test
  void aBareNumberMeansNothingForASet() {
    assertThat(places(null, "3: bad")).isEmpty();
    assertThat(places(null, "src/a.ts:3: bad")).containsExactly("src/a.ts:3: bad");
  }

  @Test
  void adviceGoesWithEveryPlace() {
    assertThat(places("src/a.ts", "1:a\n2:b\nUse c."))
        .containsExactly("src/a.ts:1: a\nUse c.", "src/a.ts:2: b\nUse c.");
  }

  @Test
  void longOutputIsSharedOutAndNotRepeated() {
    String frame = "~".repeat(400);

    assertThat(places("src/a.ts", "head\n1:a\n" + frame + "\n2:b\n" + frame))
        .containsExactly("src/a.ts:1: a\nhead\n" + frame, "src/a.ts:2: b\n" + frame);
  }

  private List<String> places(String checked, String message) {
    return new MessagePlaces(box.project, checked == null ? null : box.project.resolve(checked))
        .in(message).stream().map(finding -> finding.describe(box.project)).toList();
  }
}
