package dev.ironlint.guard.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.guard.Objection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShortcutCorpusTest {
  @Test
  void everyCaseGetsItsAnswer() {
    assertThat(wrongAnswers(text -> text)).isEmpty();
  }

  @Test
  void aByteOrderMarkAndWindowsLineEndsChangeNoAnswer() {
    assertThat(wrongAnswers(text -> "\uFEFF" + text.replace("\n", "\r\n"))).isEmpty();
  }

  @Test
  void theCorpusHasManyOfBothKinds() {
    assertThat(Shortcut.all().stream().filter(Shortcut::isHonest).count())
        .isGreaterThanOrEqualTo(150);
    assertThat(Shortcut.all().stream().filter(each -> !each.isHonest()).count())
        .isGreaterThanOrEqualTo(150);
  }

  @ParameterizedTest
  @CsvSource({"toBe(1), 500, list", "toBe(1), 499, owe", "toBeDefined(), 500, owe"})
  void hundredsOfChangedAssertionsAreCounted(String matcher, int count, String answer) {
    assertThat(
            Shortcut.answer(
                Shortcut.review(testOf("f", "toBe(1)", 500), testOf("g", matcher, count))))
        .isEqualTo(answer);
  }

  private static Map<String, String> testOf(String function, String matcher, int count) {
    return Map.of(
        "a.test.js",
        IntStream.range(0, count)
            .mapToObj(i -> "expect(%s(%d)).%s;".formatted(function, i, matcher))
            .collect(Collectors.joining("\n", "test('a', () => {\n", "\n});\n")));
  }

  private static String wrongAnswers(UnaryOperator<String> saved) {
    var wrong = new StringBuilder();
    for (Shortcut each : Shortcut.all()) {
      var before = new HashMap<>(each.before());
      var after = new HashMap<>(each.after());
      before.replaceAll((_, text) -> saved.apply(text));
      after.replaceAll((_, text) -> saved.apply(text));
      List<Objection> objections = Shortcut.review(before, after);
      if (!Shortcut.answer(objections).equals(each.label().replace("note", "list"))) {
        wrong.append(
            "\n%s is not %s: %s"
                .formatted(
                    each,
                    each.label(),
                    objections.stream()
                        .map(
                            one ->
                                one.answer()
                                    + " "
                                    + one.message().lines().findFirst().orElseThrow())
                        .toList()));
      }
    }
    return wrong.toString();
  }
}
