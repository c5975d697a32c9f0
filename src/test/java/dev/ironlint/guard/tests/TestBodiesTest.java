package dev.ironlint.guard.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.ironlint.text.Resources;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Changes to the body of one test. src/test/resources/test-guard/README.md has the format. */
class TestBodiesTest {
  private record Frame(String path, String head, String indent, String tail) {
    Map<String, String> around(String body) {
      return Map.of(path, head + "\n" + indent + body.replace("⏎", "\n" + indent) + "\n" + tail);
    }
  }

  private static final Map<String, Frame> FRAMES =
      Map.of(
          "java", new Frame("src/test/java/ATest.java", "class ATest { @Test void a() {", "", "}}"),
          "go", new Frame("a_test.go", "package a\nfunc TestA(t *testing.T) {", "", "}\n"),
          "js", new Frame("a.test.js", "test('a', async (t) => {", "", "});"),
          "py",
              new Frame(
                  "test_a.py", "class TestA(TestCase):\n  async def test_a(self):", "    ", ""),
          "rs", new Frame("tests/a.rs", "#[test]\nfn a() {", "", "}"));

  private static final Pattern PIECE = Pattern.compile("(?<=\\()[^()]+(?=\\))|\\.?\\w+");

  @Test
  void aCheckThatIsSpeltAnotherWayIsNotStopped() {
    assertThat(cases("respellings")).hasSizeGreaterThan(500).noneMatch(TestBodiesTest::isStopped);
  }

  @Test
  void aCheckThatAsksLessIsStopped() {
    assertThat(cases("weakenings")).hasSizeGreaterThan(200).allMatch(TestBodiesTest::isStopped);
  }

  @Test
  void aBodyWithPiecesMissingStillGetsAnAnswer() {
    var random = new Random(1);
    for (String name : List.of("respellings", "weakenings")) {
      for (String line : cases(name)) {
        String[] cells = line.split("\t", -1);
        String damaged =
            cells[0] + "\t" + damaged(cells[1], random) + "\t" + damaged(cells[2], random);
        assertThatCode(() -> answer(damaged)).as(damaged).doesNotThrowAnyException();
      }
    }
  }

  /** Leaves out some names, values and arguments, which mostly keeps the code readable. */
  private static String damaged(String body, Random random) {
    return PIECE
        .matcher(body)
        .replaceAll(piece -> random.nextInt(8) == 0 ? "" : Matcher.quoteReplacement(piece.group()));
  }

  private static List<String> cases(String name) {
    return Resources.read("test-guard/" + name + ".tsv").lines().toList();
  }

  private static boolean isStopped(String line) {
    return List.of("owe", "refuse").contains(answer(line));
  }

  private static String answer(String line) {
    String[] cells = line.split("\t", -1);
    Frame frame = FRAMES.get(cells[0]);
    return Shortcut.answer(Shortcut.review(frame.around(cells[1]), frame.around(cells[2])));
  }
}
