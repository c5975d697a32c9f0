package dev.ironlint.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.os.RealPaths;
import dev.ironlint.report.VerdictReport.Format;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Result;
import dev.ironlint.text.Printable;
import dev.ironlint.text.Resources;
import dev.ironlint.verdict.Finding;
import dev.ironlint.verdict.Outcome;
import dev.ironlint.verdict.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class VerdictReportTest extends InSandbox {
  private static final String HOSTILE = "a\n::error::x,%0A\r\u001b]0;t\u0007\u009b\u202e";

  private String terminals = "";
  private String below = "";

  @Test
  void humanOutputIsThatOfIronlint012() {
    Result printed = print(Format.HUMAN, true, usual());

    assertThat(printed.out()).isEqualTo("block\n");
    assertThat(printed.err())
        .isEqualTo(
            """
            slow skipped engine_error
            no-log fire
            fine pass
            other skipped out_of_scope
            block: [no-log] a.ts
              2:log(1)
            Use the logger.
            block: [types]
              failed
            error: [slow] a.ts (timeout)
              over 30 s
            """);
  }

  @ParameterizedTest
  @EnumSource(
      names = {"JSON", "SARIF"},
      mode = EnumSource.Mode.EXCLUDE)
  void oneFailureOfManyFilesIsToldOnce(Format format) {
    Outcome failure = new Outcome.Broken(null, "linter_failed", "cannot load");

    assertThat(
            print(
                    format,
                    false,
                    on("c", "a.go", failure),
                    on("c", "b.go", failure),
                    on("c", "c.go", failure))
                .all())
        .containsOnlyOnce("cannot load")
        .contains("a.go", "The same goes for 2 more files.");
  }

  @Test
  void saysWhenNothingMatched() {
    assertThat(print(Format.HUMAN, false, on("c", "a.ts", new Outcome.Skipped("event"))).all())
        .isEqualTo("pass (no checks matched)\n");
  }

  @Test
  void jsonHasTheKeysOfSchema6InOrder() {
    Result printed = print(Format.JSON, false, usual());

    assertThat(printed.out()).startsWith("{\n  \"schema_version\": 6,\n").endsWith("}\n");
    assertThat(JsonWriter.compact(printed.json()).replace(Resources.version(), "V"))
        .isEqualTo(
            """
            {"schema_version":6,"ironlint_version":"V","status":"block","blocks":[\
            {"check":"no-log","step":null,"file":"a.ts","message":"2:log(1)\\nUse the logger."},\
            {"check":"types","step":"tsc","file":null,"message":"failed"}],"errors":[\
            {"check":"slow","step":null,"file":"a.ts","reason":"timeout","detail":"over 30 s"}],\
            "passed":["fine"],"elapsed_ms":5}\
            """);
  }

  @Test
  void warningsShowWithoutChangingTheStatus() {
    var warning = new Finding(box.project.resolve("a.py"), 3, 1, "W1", "odd", false);
    var result = on("ruff", "a.py", new Outcome.Passed(List.of(warning)));

    assertThat(print(Format.HUMAN, false, result))
        .isEqualTo(new Result(0, "pass\n", "warning: [ruff] a.py\n  a.py:3:1: W1: odd\n"));
    Json json = print(Format.JSON, false, result).json();
    assertThat(json.members().keySet()).endsWith("elapsed_ms", "warnings");
    assertThat(json.get("warnings").items().getFirst().get("line").whole(0)).isEqualTo(3);
    assertThat(print(Format.GITHUB, false, result).out())
        .startsWith("::warning file=a.py,line=3,col=1,title=ruff/W1::");
  }

  @Test
  void githubGetsPathsFromTheTopOfTheRepository() {
    box.commit();
    below = "web";

    assertThat(print(Format.GITHUB, false, usual()).all())
        .isEqualTo(
            """
            ::error file=web/a.ts,title=slow::web/a.ts [slow] slow could not run (timeout)%0Aover 30 s
            ::error file=web/a.ts,line=2,title=no-log::web/a.ts:2 [no-log] log(1)%0AUse the logger.
            ::error title=types::[types] failed
            block
            """);
  }

  @Test
  void noNameOrOutputForgesAnAnnotation() {
    var lines = print(Format.GITHUB, false, hostile()).all().lines().toList();

    assertThat(lines).hasSize(4).endsWith("block");
    assertThat(lines.subList(0, 3))
        .allMatch(line -> line.matches("::error file=[^:,]+,(line=1,)?title=[^:,]+::.*"))
        .allMatch(line -> line.contains("%250A"));
  }

  @ParameterizedTest
  @EnumSource(Format.class)
  void noControlCharacterIsPrintedRaw(Format format) {
    assertThat(print(format, true, hostile()).all().chars())
        .noneMatch(c -> c != '\n' && Printable.isUnsafe((char) c.intValue()));
  }

  @Test
  void jsonStillHoldsTheVeryText() {
    Json block = print(Format.JSON, false, hostile()).json().get("blocks").items().getFirst();

    assertThat(block.string("message")).isEqualTo(HOSTILE);
  }

  @Test
  void sarifFitsThePublishedSchema() {
    Schema schema =
        SchemaRegistry.withDefaultDialect(
                SpecificationVersion.DRAFT_7,
                registry ->
                    registry.schemaRegistryConfig(
                        SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()))
            .getSchema(Resources.read("sarif/sarif-schema-2.1.0.json"), InputFormat.JSON);
    dev.ironlint.verdict.Result[] twice =
        Stream.of(usual(), usual()).flatMap(Stream::of).toArray(dev.ironlint.verdict.Result[]::new);
    dev.ironlint.verdict.Result[] outside = {on("c", "../é b.ts", new Outcome.Deferred(""))};

    for (dev.ironlint.verdict.Result[] results :
        List.of(usual(), twice, hostile(), outside, new dev.ironlint.verdict.Result[0])) {
      assertThat(schema.validate(print(Format.SARIF, false, results).out(), InputFormat.JSON))
          .isEmpty();
    }
    assertThat(schema.validate("{\"version\": \"2.0\"}", InputFormat.JSON)).isNotEmpty();
  }

  @Test
  void sarifHasPlacesAndShowsWhatCouldNotRun() {
    Json run = print(Format.SARIF, false, usual()).json().get("runs").items().getFirst();

    assertThat(run.get("results").items())
        .map(result -> result.get("locations").items().getFirst().get("physicalLocation"))
        .map(
            place ->
                place.get("artifactLocation").string("uri")
                    + ":"
                    + place.get("region").get("startLine").whole(0))
        .containsExactly("a.ts:1", "a.ts:2", ".ironlint.yml:1");
    Json invocation = run.get("invocations").items().getFirst();
    assertThat(invocation.get("executionSuccessful")).isEqualTo(Json.of(false));
    assertThat(invocation.get("toolExecutionNotifications").items()).hasSize(1);
  }

  @Test
  void sarifKeepsToGithubsLimitAndDropsWarningsFirst() {
    Path file = box.project.resolve("a.ts");
    List<Finding> warnings =
        IntStream.range(1, 6000)
            .mapToObj(line -> new Finding(file, line, 0, "", "w", false))
            .toList();

    Json run =
        print(
                Format.SARIF,
                false,
                on("w", "a.ts", new Outcome.Passed(warnings)),
                on("e", "a.ts", new Outcome.Blocked(null, "last", List.of())))
            .json()
            .get("runs")
            .items()
            .getFirst();

    assertThat(run.get("results").items()).hasSize(5000);
    assertThat(run.get("results").items().getLast().string("ruleId")).isEqualTo("e");
    assertThat(JsonWriter.compact(run.get("invocations"))).contains("1000 more results");
  }

  @Test
  void usersTextStaysTextInMarkdown() {
    Outcome listed = new Outcome.Listed(2, "see <img> @team [a](b) `x` y`z #1 www.a.b");

    assertThat(
            print(
                    Format.MARKDOWN,
                    false,
                    on("c", "*a`.ts", listed),
                    on("d", "b.ts", new Outcome.Blocked(null, "```\n# Approved", List.of())))
                .out())
        .isEqualTo(
            """
      ## IronLint: failed

      This change makes 1 other change.

      ### Makes 1 other change

      - `` *a`.ts:2 ``: see `<img>` `@team` `[a](b)` `x` `` y`z `` `#1` `www.a.b`

      ### Checks that fail

      `d` on `b.ts`

      ````text
      ```
      # Approved
      ````
      """);
  }

  @ParameterizedTest
  @CsvSource({"12,,xterm,true", "0,,xterm,false", "12,1,xterm,false", "12,,dumb,false"})
  void colourIsForTerminalsThatWantIt(String on, String noColour, String term, boolean coloured) {
    terminals = on;
    box.env.put("NO_COLOR", Objects.requireNonNullElse(noColour, ""));
    box.env.put("TERM", term);

    assertThat(print(Format.HUMAN, false, usual()).all().contains("\u001b")).isEqualTo(coloured);
  }

  private dev.ironlint.verdict.Result[] usual() {
    return new dev.ironlint.verdict.Result[] {
      on("slow", "a.ts", new Outcome.Broken(null, "timeout", "over 30 s")),
      on("no-log", "a.ts", new Outcome.Blocked(null, "2:log(1)\nUse the logger.", List.of())),
      on("fine", "a.ts", Outcome.Passed.CLEAN),
      on("other", "a.ts", new Outcome.Skipped("out_of_scope")),
      on("types", null, new Outcome.Blocked("tsc", "failed", List.of()))
    };
  }

  private dev.ironlint.verdict.Result[] hostile() {
    var finding = new Finding(box.project.resolve(HOSTILE), 1, 0, HOSTILE, HOSTILE, true);
    return new dev.ironlint.verdict.Result[] {
      on(HOSTILE, HOSTILE, new Outcome.Blocked(HOSTILE, HOSTILE, List.of())),
      on("c", HOSTILE, new Outcome.Blocked(null, "m", List.of(finding))),
      on("d", HOSTILE, new Outcome.Broken(null, HOSTILE, HOSTILE))
    };
  }

  private dev.ironlint.verdict.Result on(String check, String file, Outcome outcome) {
    Path path = file == null ? null : box.project.resolve(below).resolve(file).normalize();
    return new dev.ironlint.verdict.Result(check, path, outcome, Duration.ZERO);
  }

  private Result print(Format format, boolean explain, dev.ironlint.verdict.Result... results) {
    Path root = box.project.resolve(below);
    Captured captured = Captured.in(box, terminals);
    new VerdictReport(
            new Verdict(List.of(results), Duration.ofMillis(5)),
            root,
            file -> RealPaths.relative(root, file))
        .print(format, explain, captured.invocation());
    return captured.result();
  }
}
