package dev.ironlint.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.ironlint.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ForbidPatternTest {
  private static final List<byte[]> PIECES =
      Stream.concat(
              "\n\n\raaabbAkS1.{é]\u212aſ😀\uFEFF"
                  .codePoints()
                  .mapToObj(point -> Bytes.of(Character.toString(point)).array()),
              Stream.of(new byte[] {'\r', '\n'}, new byte[] {(byte) 0xE2}))
          .toList();

  @ParameterizedTest
  @CsvSource(
      delimiter = '§',
      textBlock =
          """
      AKIA[0-9A-Z]{16} § [AKIA]
      \\b(TODO|FIXME)\\b § [TODO, FIXME]
      console\\.log\\( § [console.log(]
      colou?r § [colo]
      (?i)Debugger § [debugger]
      a|[0-9]+ § []
      (abc)?d § [d]
      x(a(?s)?)|y § []
      """)
  void findsWhatEveryMatchHolds(String pattern, String choices) {
    assertThat(new PatternShape(pattern).requiredTexts()).hasToString(choices);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {".{400,}", "^.{400,}$", "[^\\n]{400}", "(?:\\S|\\t){400,}", "(.{100}){4}"})
  void aPatternForLongLinesReadsNoShortLine(String pattern) {
    Bytes content = Bytes.of(("x".repeat(399) + "\n").repeat(2500));

    assertThat(compiled(pattern).matches(content, Duration.ZERO)).isEmpty();
  }

  @Test
  void stopsAtItsLimit() {
    assertThatThrownBy(
            () -> compiled("(?s).{900}[0-9]").matches(Bytes.of("x".repeat(1 << 20)), Duration.ZERO))
        .isInstanceOf(ForbidPattern.TimedOut.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void givesEachMatchItsLines(String end) {
    Bytes content = Bytes.of("a\n b\nc\nb\n".replace("\n", end));

    assertThat(compiled("b\\sc\\n|^b$").matches(content, Duration.ofHours(1)))
        .containsExactly(
            new ForbidPattern.Match("b\nc\n", 2, 2, 3), new ForbidPattern.Match("b", 4, 1, 4));
  }

  private static ForbidPattern compiled(String pattern) {
    return new ForbidPattern(Pattern.compile(pattern, Pattern.MULTILINE));
  }

  @Provide
  Arbitrary<String> patterns() {
    return Arbitraries.of(
            "a",
            "b",
            "ab",
            "A",
            "k",
            "|",
            "(",
            ")",
            "(?:",
            "(?i)",
            "(?i:",
            "?",
            "*",
            "+",
            "{0,2}",
            "{2}",
            "{",
            "[ab]",
            "[]a]",
            "[^a]",
            "[[:alpha:]|]",
            ".",
            "\\.",
            "\\x61",
            "\\141",
            "\\pL",
            "\\b",
            "$",
            "^",
            "\\s",
            "(?s)",
            "(?-m)",
            "\\A",
            "é",
            "\\d",
            "\\W",
            "\\n",
            "\\r",
            "\\z",
            "{2,}",
            "{1,2}",
            "{02}",
            "s",
            "\u212a",
            "😀",
            "[^\\x00-\\x7f]")
        .list()
        .ofMaxSize(7)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "11", tries = 10_000, maxDiscardRatio = 20)
  void findsWhatThePatternAloneFinds(@ForAll("patterns") String pattern, @ForAll long seed) {
    Pattern compiled;
    try {
      compiled = Pattern.compile(pattern, Pattern.MULTILINE);
    } catch (PatternSyntaxException invalid) {
      Assume.that(false);
      return;
    }

    Random random = new Random(seed);
    for (int i = 0; i < 30; i++) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      random
          .ints(random.nextInt(7), 0, PIECES.size())
          .forEach(at -> bytes.writeBytes(PIECES.get(at)));
      ForbidPatternFuzzer.assertSameAsPlainSearch(compiled, Bytes.wrap(bytes.toByteArray()));
    }
  }
}
