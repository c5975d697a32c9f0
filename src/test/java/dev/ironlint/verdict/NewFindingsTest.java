package dev.ironlint.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.text.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewFindingsTest {
  private static final Path FILE = Path.of("/p/a.js");
  private static final Pattern WRONG = Pattern.compile("console\\.log|debugger|==");

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          lines added above    | debugger~a()                     | x()~y()~debugger~a()                 |
          moved                | debugger~a()~b()                 | a()~b()~debugger                     |
          re-indented          | a()~debugger                     | if (x) {~  a()~  debugger~}          |
          split over lines     | a()~f(x, y == 1, z)~b()          | a()~f(~  x,~  y == 1,~  z,~);~b()    |
          joined               | a()~f(~x,~y == 1~)~b()           | a()~f(x, y == 1)~b()                 |
          moved and requoted   | console.log('a', 1)~a()~b()      | a()~b()~console.log(~"a",~1,~);      |
          edited on its line   | a()~console.log('helo')~b()      | a()~console.log('hello', x)~b()      |
          edited with its moved block | f() {~if (a == 1) x()~}~g()~h() | g()~h()~f() {~if (a == 1) y()~} |
          one of two removed   | debugger~a()~debugger            | a()~debugger                         |
          swapped for another  | a()~debugger                     | a()~console.log(1)                   | 2:1
          same rule elsewhere  | console.log(a)~b()~c()           | b()~c()~console.log(z)               | 3:1
          long call elsewhere  | console.log(~a~)~b()~c()         | b()~c()~console.log(~z~)             | 3:1
          another statement    | a()~if (a == b) go()~b()         | a()~return x.y == z.w + 1~b()        | 2:12
          copy below           | f() {~debugger~}                 | f() {~debugger~}~g() {~debugger~}    | 5:1
          copy above           | f() {~debugger~}                 | g() {~debugger~}~f() {~debugger~}    | 2:1
          new beside an edited | a()~console.log(user, 1)~b()     | a()~console.log(9)~console.log(user, 2)~b() | 2:1
          second on the line   | if (a == b) go()                 | if (x == y && a == b) go()           | 1:7
          """)
  void onlyWhatTheChangeAddsIsNew(String name, String before, String after, @Nullable String at) {
    assertThat(added(before.replace('~', '\n'), after.replace('~', '\n')))
        .map(finding -> finding.line() + ":" + finding.column())
        .isEqualTo(at == null ? List.of() : List.of(at));
  }

  @ParameterizedTest
  @CsvSource({
    "Redefinition of `a` from line 1, Redefinition of `a` from line 7, 0",
    "Line too long (91 > 88), Line too long (93 > 88), 0",
    "`a1` is unused, `a2` is unused, 1",
    "No magic number: 5, No magic number: 7, 1"
  })
  void aPlaceOrMeasureInAMessageIsSetAside(String before, String after, int added) {
    Bytes code = Bytes.of("a\n");

    assertThat(NewFindings.between(code, List.of(at(1, 1, before)), code, List.of(at(1, 1, after))))
        .hasSize(added);
  }

  @Test
  void aFileThatWasTooLongMayGrow() {
    assertThat(
            NewFindings.between(
                Bytes.of("a\nb\n"),
                List.of(at(2, 1, "File has too many lines (2).")),
                Bytes.of("a\nb\nc\n"),
                List.of(at(3, 1, "File has too many lines (3)."))))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
   File has too many lines (300). Maximum allowed is 200. | 300 | 330 | 331
   File length is 2,100 lines (max allowed is 2,000). | 2,100 | 2,200 | 21,000
   Function 'f2' has a complexity of 30. Maximum allowed is 20. | 30 | 12 | 34
   """)
  void aMeasureThatGrowsByMoreThanATenthIsGivenButDoesNotFail(
      String message, String was, String little, String much) {
    Bytes code = Bytes.of("a\n");
    List<Finding> old = List.of(at(1, 1, message));

    assertThat(
            NewFindings.addedOrGrown(
                code, old, code, List.of(at(1, 1, message.replace(was, little)))))
        .isEmpty();
    assertThat(
            NewFindings.addedOrGrown(
                code, old, code, List.of(at(1, 1, message.replace(was, much)))))
        .singleElement()
        .matches(it -> it.grown() && !it.fails());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
   def load(path): | load | def read(path): | read | 0
   def load(path): | load | def read(path, mode): | read | 0
   def load(path): | load | def other(path): | other | 1
   def load(path): | load | fresh = lambda a, b: a + b | fresh | 1
   from a import b | b | from a import c | c | 1
   """)
  void aFindingFollowsTheRenamingOfWhatItNames(
      String before, String was, String after, String is, int added) {
    assertThat(
            NewFindings.between(
                Bytes.of("other()\n" + before),
                List.of(at(2, 5, "No type for `" + was + "`")),
                Bytes.of("other()\n" + after),
                List.of(at(2, 5, "No type for `" + is + "`"))))
        .hasSize(added);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
   console.log("recieved it") | console.log("received it") | 0
   console.log(a) | console.log(total) | 0
   console.log(a) | console.log(a); console.log(b) | 1
   console.log("hi") | console.log(user.password, session.token) | 1
   KEY0123456789ABCDEF | KEY0123456789ABCDE0 | 1
   token = "kq83hdu2ls0x" | token = "zz71mma9pe4c" | 1
   """)
  void anEditedMatchIsOldUnlessItIsMostlyOtherText(String before, String after, int added) {
    assertThat(
            NewFindings.betweenMatches(
                Bytes.of("a()\n" + before),
                List.of(new Finding(FILE, 2, 1, before, "", true)),
                Bytes.of("a()\n" + after),
                List.of(new Finding(FILE, 2, 1, after, "", true))))
        .hasSize(added);
  }

  @Test
  void aLoneCarriageReturnEndsALine() {
    assertThat(
            NewFindings.onChangedLines(
                Bytes.of("a\rb\r"), Bytes.of("a\rnew\rb\r"), List.of(at(2, 1, "x"), at(3, 1, "y"))))
        .map(Finding::line)
        .containsExactly(2);
  }

  @Test
  void aFindingOnAnUntouchedLineIsNew() {
    Finding old = at(2, 1, "b is unused");
    Finding fresh = at(1, 1, "a is unused");

    assertThat(
            NewFindings.between(
                Bytes.of("let a\nlet b\nuse(a)\n"),
                List.of(old),
                Bytes.of("let a\nlet b\n"),
                List.of(fresh, old)))
        .containsExactly(fresh);
  }

  @Test
  void theOneNewFindingIsFoundAmongThousandsOnEditedLines() {
    String before = numbered("console.log(v%d, 1)\n");
    String after =
        numbered("console.log(v%d, 2)\n").replace("(v700, 2)\n", "(v700, 2)\nconsole.log()\n");

    assertThat(added(before, after)).map(Finding::line).containsExactly(702);
  }

  @Property(seed = "4", tries = 200)
  void shufflingAddsNothingAndOneMoreCopyAddsOne(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 150) int size) {
    Random random = new Random(seed);
    List<String> kinds = List.of("debugger", "}", "", "a == %d", "f(%d)", "console.log(%d)");
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      lines.add(kinds.get(random.nextInt(kinds.size())).formatted(random.nextInt(9)));
    }
    String before = String.join("\n", lines);
    Collections.shuffle(lines, random);
    assertThat(added(before, String.join("\r\n  ", lines))).isEmpty();

    lines.add(random.nextInt(size), "debugger");
    assertThat(added(before, String.join("\n", lines))).hasSize(1);
  }

  private static String numbered(String line) {
    return IntStream.range(0, 5000).mapToObj(line::formatted).collect(Collectors.joining());
  }

  private static List<Finding> added(String before, String after) {
    return NewFindings.between(Bytes.of(before), lint(before), Bytes.of(after), lint(after));
  }

  private static List<Finding> lint(String code) {
    List<String> lines = code.lines().toList();
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      for (Matcher match = WRONG.matcher(lines.get(i)); match.find(); ) {
        findings.add(at(i + 1, match.start() + 1, match.group()));
      }
    }
    return findings;
  }

  private static Finding at(int line, int column, String message) {
    return new Finding(FILE, line, column, "rule", message, true);
  }
}
