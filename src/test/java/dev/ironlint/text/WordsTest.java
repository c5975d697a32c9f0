package dev.ironlint.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class WordsTest {
  @Property(seed = "5", tries = 3000)
  void findsTheFirstWordAsAPlainSearchDoes(
      @ForAll @Size(max = 3)
          List<@Chars({'a', 'b', 'B', '@'}) @StringLength(min = 1, max = 24) String> words,
      @ForAll @Chars({'a', 'A', 'b', 'B', '@', '`'}) @StringLength(max = 60) String head,
      @ForAll @Chars({'a', 'b'}) @StringLength(max = 5) String tail,
      @ForAll boolean planted,
      @ForAll boolean anyCase) {
    String text = head + (planted && !words.isEmpty() ? words.getLast() : "") + tail;
    int expected =
        IntStream.range(0, text.length())
            .filter(
                at ->
                    words.stream()
                        .anyMatch(word -> text.regionMatches(anyCase, at, word, 0, word.length())))
            .findFirst()
            .orElse(-1);

    assertThat(new Words(words, anyCase).find(Bytes.of(text), 0)).isEqualTo(expected);
  }
}
