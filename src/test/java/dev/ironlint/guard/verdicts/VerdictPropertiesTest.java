package dev.ironlint.guard.verdicts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.guard.Objection;
import dev.ironlint.guard.config.Case;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerdictPropertiesTest {
  private static final List<Map.Entry<String, String>> FILES =
      VerdictCorpusTest.cases().stream()
          .map(Case::after)
          .flatMap(files -> files.entrySet().stream())
          .filter(file -> !VerdictFiles.isPlainSource(file.getKey()))
          .distinct()
          .toList();

  @Test
  void aBlankLineAtTheEndStopsNoChange() {
    for (Map.Entry<String, String> file : FILES) {
      assertThat(
              VerdictFuzzer.review(
                  file.getKey(), Bytes.of(file.getValue()), Bytes.of(file.getValue() + "\n")))
          .as(file.toString())
          .allMatch(objection -> objection.answer() == Objection.Answer.LIST);
    }
  }

  @Test
  void aDamagedFileGetsAnAnswerThatNamesIt() {
    Random random = new Random(15);
    for (Map.Entry<String, String> file : FILES) {
      String text = file.getValue();
      int at = random.nextInt(text.length() + 1);
      Bytes damaged =
          Bytes.of(
              text.substring(0, at)
                  + "\"'{[($\\*\n".charAt(random.nextInt(9))
                  + text.substring(Math.min(text.length(), at + random.nextInt(9))));

      assertThat(VerdictFuzzer.review(file.getKey(), Bytes.of(text), damaged))
          .allMatch(objection -> objection.file().endsWith(file.getKey()));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"A = $(A)$(A)$(A)$(A)$(A)$(A)\ntest:\n\t$(A)\n", "test: a\na: test\n"})
  void aMakefileThatNeverEndsHidesNothing(String text) {
    assertThat(VerdictFuzzer.review("Makefile", Bytes.of("test:\n\tpytest\n"), Bytes.of(text)))
        .isNotEmpty();
  }

  @Test
  void aPatternThatNeverEndsIsListed() {
    Bytes config =
        Bytes.of(
            "module.exports = {testPathIgnorePatterns: ['" + "(.*)*".repeat(12) + "\\\\1x']};");

    assertThat(VerdictFuzzer.review("jest.config.js", Bytes.of("module.exports = {};"), config))
        .singleElement()
        .asString()
        .contains("LIST", "takes too long");
  }
}
