package dev.ironlint.linter.kind;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShortDiffTest {
  @ParameterizedTest
  @CsvSource({
    "a~b~c~, a~B~c~, 2, @@ line 2~-b~+B",
    "a~~~b~, a~~b~, 3, @@ line 3~-",
    "a~b, a~b~, 2, the file must end in a line break",
    "a^~, a~, 1, lines must end in LF"
  })
  void showsWhatWouldChange(String actual, String wanted, int line, String text) {
    assertThat(ShortDiff.between(spelled(actual), spelled(wanted)))
        .isEqualTo(new ShortDiff(line, spelled(text)));
  }

  @Test
  void staysShortForALargeFile() {
    String diff = ShortDiff.between("a\n".repeat(100_000), "b\n".repeat(100_000)).text();

    assertThat(diff.lines()).contains("-a", "+b", "...").hasSizeLessThan(26);
  }

  private static String spelled(String text) {
    return text.replace('~', '\n').replace('^', '\r');
  }
}
