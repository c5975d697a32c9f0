package dev.ironlint.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegexHazardsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"(?i)[\\x80-\\x{FFFF}]", "(?si:[^a!-日])", "(?i)ᲀ", "(?i)\\x{1c88}", "(?i)[]-日]"})
  void spotsWhatWouldHang(String pattern) {
    assertThat(RegexHazards.neverEnds(pattern)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"[\\x80-\\x{FFFF}]", "(?i)[^\\x00-\\x7f]", "(?i)a-日", "(?i)[а-я一-龥]\\p{Cyrillic}"})
  void passesWhatCompiles(String pattern) {
    assertThat(RegexHazards.neverEnds(pattern)).isFalse();
    assertThat(com.google.re2j.Pattern.compile(pattern).pattern()).isEqualTo(pattern);
  }
}
