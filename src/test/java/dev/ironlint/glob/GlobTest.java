package dev.ironlint.glob;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ironlint.text.Problem;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GlobTest {
  private static final Map<String, String> AS_REGEX =
      Map.of(
          "a", "a",
          "b*", "b[^/]*",
          "a**b", "a.*b",
          "?", "[^/]",
          "[!a]", "[^a/]",
          "{a,ab,}b", "(a|ab|)b",
          "a/**/b", "a/(.*/)?b",
          "b/a", "b/a");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          *.ts            | a.ts src/x/a.ts .hidden.ts .ts /abs/a.ts | a.tsx a.ts/b A.TS
          **/*.ts         | a.ts src/x/a.ts                  | a.js
          src/*.ts        | src/a.ts                         | src/x/a.ts x/src/a.ts
          ./src/*.ts      | src/a.ts                         | src/x/a.ts x/src/a.ts
          /src/*.ts       | src/a.ts                         | x/src/a.ts
          ./*.ts          | a.ts                             | src/a.ts
          src/            | src/a.ts src/x/a.ts              | src srcs/a.ts x/src/a.ts
          ./              | a src/a                          |
          src/**          | src/a src/x/.a                   | src
          src/**/a.ts     | src/a.ts src/x/y/a.ts            | src/xa.ts
          src/**.ts       | src/a.ts src/x/a.ts              | a.ts
          **              | a .github/ci.yml                 |
          **/gen/**       | gen/a x/gen/y/a                  | gen regen/a
          Makefile        | Makefile x/Makefile              | xMakefile Makefile/x
          test_*.py       | test_a.py x/test_.py             | test_x/foo.py
          a?b             | axb aéb a😀b                     | ab a/b axxb
          *??             | ab                               | 😀
          a{,x}.ts        | a.ts ax.ts                       | axx.ts
          *.{js,{c,m}ts}  | a.js a.cts a.mts                 | a.ts
          {src,lib/**}/a  | src/a lib/a lib/x/a              | src/x/a
          [a-c][!a][^b]   | abc cba                          | dbc aac abb a/c
          []-][[:digit:]] | ]1 -2                            | a1 ]a
          [{,}]           | { ,                              | a
          app/\\[id\\]/*  | app/[id]/a                       | app/i/a
          """)
  void matchesAsDocumented(String pattern, String matching, @Nullable String others) {
    Glob glob = Glob.compile(pattern);

    assertThat(matching.split(" ")).allMatch(glob::matches);
    assertThat(others == null ? new String[0] : others.split(" ")).noneMatch(glob::matches);
  }

  @ParameterizedTest
  @ValueSource(strings = {"*", "**", "a?b", "a*b", "d/*"})
  void aNameMayHoldANewline(String pattern) {
    assertThat(Glob.compile(pattern).matches("d/a\nb")).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[ | not closed",
        "[] | not closed",
        "{a,b | not closed",
        "a} | nothing opens",
        "[z-a] | backwards",
        "a\\ | backslash"
      })
  void aMalformedPatternIsExplained(String pattern, String complaint) {
    assertThatThrownBy(() -> Glob.compile(pattern))
        .isInstanceOf(Problem.class)
        .hasMessageContainingAll(pattern, complaint);
  }

  @Test
  void sizeAndExpansionAreBounded() {
    assertThatThrownBy(() -> Glob.compile("{a,b}".repeat(40))).hasMessageContaining("1024");
    assertThatThrownBy(() -> Glob.compile("{".repeat(4000))).hasMessageContaining("32 deep");
    assertThatThrownBy(() -> Glob.compile("a".repeat(5000))).hasMessageContaining("4096");
  }

  @Test
  void manyStarsNeedNoBacktracking() {
    assertThat(Glob.compile("*a".repeat(200) + "[b]*").matches("a".repeat(2000))).isFalse();
  }

  @Property(seed = "1", tries = 2000)
  void agreesWithARegularExpression(
      @ForAll("pieces") List<String> pieces, @ForAll("paths") String path) {
    String regex = pieces.stream().map(AS_REGEX::get).collect(Collectors.joining());

    assertThat(Glob.compile("/" + String.join("", pieces)).matches(path))
        .isEqualTo(path.matches(regex));
  }

  @Property(seed = "2", tries = 2000)
  void anyTextCompilesOrIsExplained(@ForAll("noise") String pattern) {
    try {
      Glob glob = Glob.compile(pattern);
      assertThat(glob.matches("a/b")).isEqualTo(Glob.compile(glob.pattern()).matches("a/b"));
    } catch (Problem malformed) {
      assertThat(malformed).hasMessageContaining(pattern);
    }
  }

  @Provide
  Arbitrary<List<String>> pieces() {
    return Arbitraries.of(new TreeSet<>(AS_REGEX.keySet())).list().ofMinSize(1).ofMaxSize(3);
  }

  @Provide
  Arbitrary<String> paths() {
    return Arbitraries.strings().withChars("ab/").ofMinLength(1).ofMaxLength(6);
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.strings().withChars("ab./*?[]{},!-:\\").ofMaxLength(10);
  }
}
