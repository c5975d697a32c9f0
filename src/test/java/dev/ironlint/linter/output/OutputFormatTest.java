package dev.ironlint.linter.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.text.Bytes;
import dev.ironlint.verdict.Finding;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputFormatTest {
  private static List<String> read(OutputFormat format, String text) {
    return format.read(text, Path::of).orElseThrow().stream()
        .map(
            it ->
                it.file()
                    + ","
                    + it.line()
                    + ","
                    + it.column()
                    + ","
                    + it.rule()
                    + ","
                    + it.message()
                    + (it.fails() ? "" : "?"))
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          lines      | a.go:3:4: m                            | a.go,3,4,,m
          lines      | src/b c.py:3:m: n                      | src/b c.py,3,0,,m: n
          lines      | vet: ./a.go:3:4: m                     | ./a.go,3,4,,m
          lines      | Makefile:3: warning: m                 | Makefile,3,0,,warning: m?
          lines      | a.txt:3:42 is the answer               | a.txt,3,0,,42 is the answer
          lines      | 12:30:01 started                       |
          lines      | 2026-01-02T12:30:01Z started           |
          lines      | INFO 12:30:01 started                  |
          lines      | see https://example.org:80/a           |
          github     | ::error file=a,b.js,line=1,title=r::m%25 | a,b.js,1,0,r,m%
          github     | ::warning::m                           | ,0,0,,m?
          checkstyle | <checkstyle><file name="a"><error line="1" severity="info" source="r" message="&lt;"/></file></checkstyle> done | a,1,0,r,<?
          checkstyle | <checkstyle version="1"/>              |
          junit      | <testsuite name="s"><testcase classname="A" name="b"><error message="m"/></testcase><testcase name="c"><skipped/></testcase></testsuite> | ,0,0,A > b,m
          sarif      | {"runs":[{"results":[{"ruleId":"r","message":{"text":"m"},"locations":[{"physicalLocation":{"artifactLocation":{"uri":"file:///a%20b"},"region":{"startLine":2}}}]}]}]} | /a b,2,0,r,m
          sarif      | {"runs":[{"results":[{"ruleId":"r","suppressions":[{}]}]}]} |
          """)
  void readsAFindingAmongOtherText(String format, String text, @Nullable String finding) {
    for (String newline : List.of("\n", "\r\n")) {
      assertThat(read(OutputFormat.named(format), "[noise]" + newline + text + newline + "Done."))
          .isEqualTo(Stream.ofNullable(finding).toList());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sarif      | {"runs": [
          checkstyle | <checkstyle><file name="a">
          junit      | No tests ran.
          """)
  void aMissingOrCutDocumentIsNoPass(String format, String text) {
    assertThat(OutputFormat.named(format).read(text, Path::of)).isEmpty();
  }

  @Test
  void readsSeveralJunitReportsInARow() {
    String report =
        "<?xml version=\"1.0\"?>\n<testsuite name=\"%s\"><testcase name=\"t\"><failure>m</failure></testcase></testsuite>\n";

    assertThat(read(OutputFormat.named("junit"), report.formatted("a") + report.formatted("b")))
        .containsExactly(",0,0,a > t,m", ",0,0,b > t,m");
  }

  @Property(tries = 200, seed = "1")
  void anyMessageSurvivesJson(@ForAll String message) {
    String text =
        "{ noise\n" + JsonWriter.compact(Json.object("all", List.of(Json.object("m", message))));

    assertThat(
            OutputFormat.of(Json.object("json", "all", "message", "m"))
                .read(text, Path::of)
                .orElseThrow())
        .extracting(Finding::message)
        .containsExactly(Bytes.of(message).text().strip());
  }
}
