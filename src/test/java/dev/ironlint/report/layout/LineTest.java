package dev.ironlint.report.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineTest {
  @ParameterizedTest
  @CsvSource({"abc,5,'abc  '", "abcdef,4,abc…", "注文一覧,6,'注文… '", "a😀b,4,a😀b", "abc,0,''"})
  void fitsByCells(String text, int width, String fitted) {
    assertThat(Line.of(text).left(width).paint(Palette.NONE)).isEqualTo(fitted);
  }

  @Test
  void aPathKeepsItsEnd() {
    assertThat(Line.path(Tone.PLAIN, "src/注文/😀.ts", 9).paint(Palette.NONE)).isEqualTo("…文/😀.ts");
  }

  @Property(seed = "3", tries = 300)
  void anyTextFitsAndCannotDriveTheTerminal(
      @ForAll String text, @ForAll @IntRange(min = 2, max = 40) int width) {
    assertThat(Line.of(text).then(Tone.BAD, text).left(width).width()).isEqualTo(width);
    assertThat(Line.wrap(Tone.PLAIN, text, width))
        .allMatch(line -> line.width() <= width)
        .noneMatch(line -> line.paint(Palette.NONE).chars().anyMatch(Character::isISOControl));
  }

  @ParameterizedTest
  @CsvSource({"20,<0.1 ms", "1840,1.8 ms", "9960,10 ms", "999600,1.0 s", "125000000,125 s"})
  void timesAreShort(long micros, String text) {
    assertThat(Figures.time(Duration.ofNanos(micros * 1000))).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({"0,0,-", "0,5,0%", "1,1000,<1%", "999,1000,99%", "5,5,100%"})
  void aShareIsNeverRoundedToAllOrNothing(long part, long whole, String text) {
    assertThat(Figures.percent(part, whole)).isEqualTo(text);
  }
}
