package dev.ironlint.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.ironlint.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequiredTextTest {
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
    assertThat(new RequiredText(pattern).choices()).hasToString(choices);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[0-9a-f]{40}",
        "\\d{3}-\\d{4}",
        "[^\\x00-\\x7F]",
        "[ \\t]+$",
        "(?i)password\\s*="
      })
  void rulesContentOutWithoutAFixedTextToGoBy(String pattern) {
    Bytes content = Bytes.of("let word = 12-34 + 0xdeadbeef;\r\n");

    assertThat(new RequiredText(pattern).mayBeIn(content, _ -> true)).isFalse();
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
  void neverRulesOutAMatch(@ForAll("patterns") String pattern, @ForAll long seed) {
    Pattern compiled;
    try {
      compiled = Pattern.compile(pattern, Pattern.MULTILINE);
    } catch (PatternSyntaxException invalid) {
      Assume.that(false);
      return;
    }
    RequiredText required = new RequiredText(pattern);
    Random random = new Random(seed);
    for (int i = 0; i < 30; i++) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      random
          .ints(random.nextInt(7), 0, PIECES.size())
          .forEach(at -> bytes.writeBytes(PIECES.get(at)));
      Bytes content = Bytes.wrap(bytes.toByteArray());
      String text = content.textWithoutBom().replace("\r\n", "\n");

      if (compiled.matcher(text).find()) {
        assertThat(required.mayBeIn(content, line -> compiled.matcher(line).find()))
            .as("%s in %s", pattern, text)
            .isTrue();
      }
    }
  }
}
