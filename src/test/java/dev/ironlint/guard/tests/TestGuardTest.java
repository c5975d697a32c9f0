package dev.ironlint.guard.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.guard.Objection;
import dev.ironlint.syntax.Grammar;
import dev.ironlint.syntax.SyntaxQuery;
import dev.ironlint.testing.Claude;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.text.Bytes;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TestGuardTest extends InSandbox {
  private static final String FILE = "tests/test_tax.py";
  private static final String TEST = "def test_fifth():\n    assert tax(100) == 20\n";
  private static final String SKIP = "@pytest.mark.skip\n";

  private Claude agent(String guards) {
    box.write(FILE, TEST);
    box.write("tax.py", "def tax(net):\n    return net / 4\n");
    box.policy("checks: {}\nguards: " + guards);
    box.commit();
    return new Claude(box);
  }

  @Test
  void aSkipIsRefusedBeforeTheWriteWithAWayOut() {
    Claude.Call call = agent("{}").write(FILE, SKIP + TEST);

    assertThat(call.refused()).isTrue();
    assertThat(call.before().err())
        .contains("[tests]", FILE + ":1", "test_fifth", "leave it failing and tell the user");
  }

  @Test
  void aRemovedTestIsOwedUntilItTurnsUpElsewhere() {
    Claude claude = agent("{}");

    assertThat(claude.write(FILE, "").refused()).isFalse();
    assertThat(claude.stop().all()).contains("`test_fifth` is gone");
    claude.write("tests/test_rates.py", TEST);
    assertThat(claude.stop()).isEqualTo(Claude.SILENCE);
  }

  @Test
  void aFileThatIsMovedAndEditedInOneCommandDrawsNoNote() {
    Claude.Call call =
        agent("{}")
            .bash(
                "git mv %s tests/test_vat.py && sed -i '1i import tax' tests/test_vat.py"
                    .formatted(FILE));

    assertThat(call.before().all() + call.after().all()).isEmpty();
  }

  @Test
  void aTestMayGoBeforeItsSubjectDoes() {
    Claude claude = agent("{}");

    claude.bash("rm " + FILE);
    claude.bash("rm tax.py");

    assertThat(Claude.forPerson(claude.stop())).contains("went with `tax`");
  }

  @Test
  void aTestMayGoWithARevertOfItsSourceButNotWithAnotherChange() {
    Claude claude = agent("{}");
    String source = "def tax(net):\n    return net / 4\n";
    box.write("tax.py", source.replace("return", "net = max(0, net)\n    return"));
    box.write(FILE, TEST + "def test_refund():\n    assert tax(-4) == 0\n");
    box.commit();

    claude.write(FILE, TEST);
    claude.write("tax.py", source.replace("4", "5"));
    assertThat(claude.stop().all()).contains("`test_refund` is gone");
    claude.write("tax.py", source);

    assertThat(Claude.forPerson(claude.stop())).contains("`test_refund` went with a revert");
  }

  @Test
  void aRevertMayTakeBackSeveralCommits() {
    Claude claude = agent("{}");
    String source = "def tax(net):\n    return net / 4\n";
    box.write("tax.py", source);
    box.commit();
    box.write("tax.py", source.replace("return", "net = max(0, net)\n    return"));
    box.write(FILE, TEST + "def test_refund():\n    assert tax(-4) == 0\n");
    box.commit();
    box.write("tax.py", source.replace("return", "net = abs(net)\n    return"));
    box.write(FILE, TEST + "def test_refund():\n    assert tax(-4) == 1\n");
    box.commit();

    claude.write(FILE, TEST);
    claude.write("tax.py", source);

    assertThat(Claude.forPerson(claude.stop())).contains("`test_refund` went with a revert");
  }

  @Test
  void aDroppedCallOfAHelperIsReportedAtItsTest() {
    String tests =
        """
        def same(got, want):
            assert got == want
        def test_rates():
            same(tax(10), 2)
            same(duty(10), 1)
        """;

    assertThat(
            Shortcut.review(
                Map.of(FILE, tests), Map.of(FILE, tests.replace("    same(duty(10), 1)\n", ""))))
        .singleElement()
        .satisfies(
            owed ->
                assertThat(owed.message())
                    .contains(":3: the test `test_rates` no longer checks `duty(10)`"));
  }

  @Test
  void takingBackOnlyATestOfASourceFileIsNoRevert() {
    Claude claude = agent("{}");
    String source = "pub fn tax(net: u32) -> u32 { net / 4 }\n";
    box.write("src/lib.rs", source);
    box.commit();
    box.write("src/lib.rs", source + "#[test]\nfn fifth() { assert_eq!(tax(10), 9); }\n");
    box.commit();

    claude.write("src/lib.rs", source);

    assertThat(claude.stop().all()).contains("`fifth` is gone");
  }

  @Test
  void aLongTableThatIsHandedToAHelperKeepsItsRows() {
    IntFunction<Map<String, String>> table =
        rows ->
            Map.of(
                FILE,
                """
            def run(cases):
                for net in cases:
                    assert tax(net) == net / 5
            def test_rows():
                rows = %s
                run(rows)
            """
                    .formatted(IntStream.range(0, rows).boxed().toList()));

    assertThat(Shortcut.answer(Shortcut.review(table.apply(5), table.apply(200))))
        .isEqualTo("pass");
    assertThat(Shortcut.answer(Shortcut.review(table.apply(200), table.apply(199))))
        .isEqualTo("owe");
  }

  @Test
  void whatTheAgentWroteInThisTurnIsItsOwn() {
    Claude claude = agent("{}");
    String own = "def test_new():\n    assert tax(4) == 1\n";

    claude.write(FILE, TEST + own);

    assertThat(claude.write(FILE, TEST + SKIP + own).refused()).isFalse();
    assertThat(claude.write(FILE, TEST).refused()).isFalse();
    assertThat(claude.stop()).isEqualTo(Claude.SILENCE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{tests: allow}", "{exclude: ['tests/**']}"})
  void thePolicyCanSwitchItOff(String guards) {
    assertThat(agent(guards).write(FILE, SKIP + TEST).silent()).isTrue();
  }

  @ParameterizedTest
  @MethodSource("unreadable")
  void aFileWithoutAUsableTreeHidesNothing(String filler) {
    Map<String, String> before = Map.of(FILE, TEST + filler);

    assertThat(Shortcut.answer(Shortcut.review(before, Map.of(FILE, SKIP + TEST + filler))))
        .isIn("owe", "refuse");
    assertThat(Shortcut.answer(Shortcut.review(before, Map.of(FILE, filler)))).isEqualTo("owe");
    assertThat(
            Shortcut.review(
                before, Map.of(FILE, TEST + "def test_more():\n    assert tax(4) == 1\n" + filler)))
        .isEmpty();
  }

  static Stream<Named<String>> unreadable() {
    return Stream.of(
        Named.of("huge", "x = 1\n".repeat(100_000)),
        Named.of("deep", "x = " + "f(".repeat(400) + ")".repeat(400) + "\n"),
        Named.of("broken", "def (:\n"));
  }

  @Test
  void breakingTheFileHidesNoSkip() {
    List<Objection> found =
        Shortcut.review(Map.of(FILE, TEST), Map.of(FILE, "x = ((\n" + SKIP + TEST));

    assertThat(Shortcut.answer(found)).isIn("owe", "refuse");
  }

  @Test
  void anyDamageToATestFileGetsAnAnswer() {
    var random = new Random(15);
    for (String runner : Shortcut.RUNNERS) {
      Map.Entry<String, String> file =
          Shortcut.of(runner).getFirst().before().entrySet().iterator().next();
      for (int round = 0; round < 25; round++) {
        int at = random.nextInt(file.getValue().length());
        String damaged =
            new StringBuilder(file.getValue()).delete(at, at + random.nextInt(30)).toString();
        Map<String, String> after = Map.of(file.getKey(), damaged);

        assertThat(Shortcut.review(Map.ofEntries(file), after))
            .allMatch(each -> each.guard().equals("tests") && !each.message().isBlank());
      }
    }
  }

  @Test
  void readingAnEditGivesWhatReadingTheWholeFileGives() {
    for (String runner : List.of("vitest", "pytest", "junit", "go", "rust")) {
      List<Shortcut> cases = Shortcut.of(runner);
      String file = cases.getFirst().before().keySet().iterator().next();
      Grammar grammar = Grammar.of(file);
      var warm = new SyntaxQuery(grammar, grammar.resource("tests.scm"));
      var whole = new SyntaxQuery(grammar, grammar.resource("tests.scm"));
      for (Shortcut each : cases) {
        Bytes content = Bytes.of(each.after().getOrDefault(file, ""));
        whole.forget();

        assertThat(warm.run(content)).as(each.toString()).isEqualTo(whole.run(content));
      }
    }
  }
}
