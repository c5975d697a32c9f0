package dev.ironlint.guard.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.guard.Objection;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnreadConfigsTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          .pylintrc          | disable=C                     | disable=all                        | pylint
          .yamllint.yml      | {rules: {a: 1}}               | {rules: {a: 2}}                    | yamllint
          .yamllint.yml      | {rules: {a: 1}}               | rules: {a: 1} # note               |
          pyproject.toml     | tool.black.line-length = 88   | tool.black.line-length = 200       | black
          pyproject.toml     | tool.black.line-length = 88   | tool.black.line-length = 88\\nx = 1 |
          setup.cfg          | [flake8]\\nignore = E1        | [flake8]\\nignore = E1,F           | flake8
          package.json       | {"stylelint": {"rules": {}}}  | {}                                 | stylelint
          package.json       | {"name": "a"}                 | {"name": "b"}                      |
          """)
  void aChangeToTheSettingsOfAToolWithNoReaderIsListed(
      String file, String before, String after, @Nullable String tool) {
    List<Objection> objections =
        Project.review(
            Project.change(
                scratch,
                Map.of(file, before.translateEscapes()),
                Map.of(file, after.translateEscapes()),
                Map.of()));

    assertThat(objections)
        .hasSize(tool == null ? 0 : 1)
        .allMatch(
            it -> it.answer() == Objection.Answer.LIST && it.message().contains(" " + tool + " "));
  }
}
