package dev.ironlint.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.ironlint.text.Bytes;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequiredTextTest {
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
    assertThat(RequiredText.of(pattern).choices()).hasToString(choices);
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
            "é")
        .list()
        .ofMaxSize(7)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "11", tries = 4000, maxDiscardRatio = 20)
  void neverRulesOutAMatch(@ForAll("patterns") String pattern, @ForAll long seed) {
    Pattern compiled;
    try {
      compiled = Pattern.compile(pattern, Pattern.MULTILINE);
    } catch (PatternSyntaxException invalid) {
      Assume.that(false);
      return;
    }
    RequiredText required = RequiredText.of(pattern);
    Random random = new Random(seed);
    for (int i = 0; i < 30; i++) {
      String text =
          random
              .ints(random.nextInt(6), 0, 11)
              .mapToObj(at -> "\naabbA.{é]\u212a".substring(at, at + 1))
              .collect(Collectors.joining());

      if (compiled.matcher(text).find()) {
        assertThat(required.mayBeIn(Bytes.of(text), line -> compiled.matcher(line).find()))
            .as("%s in %s", pattern, text)
            .isTrue();
      }
    }
  }
}
