package dev.ironlint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ironlint.json.Json;
import dev.ironlint.json.JsonWriter;
import dev.ironlint.testing.InSandbox;
import dev.ironlint.testing.Result;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

class PolicyCommandsTest extends InSandbox {
  private static final String POLICY =
      """
      execution: {timeout_secs: 9}
      checks:
        lines:
          files: [./src/*.ts, lib/]
          exclude: "*.test.ts"
          run: "one\\n\\ttwo"
        steps:
          files: "*.md"
          on: [pre-commit, write]
          steps: [{name: first, run: a}, {run: b}]
      """;

  private Path policy;

  @BeforeEach
  void writePolicy() {
    policy = box.write(".ironlint.yml", POLICY);
  }

  @Test
  void validateCountsTheChecks() {
    assertThat(box.run("validate")).isEqualTo(new Result(0, "ok: 2 check(s)\n", ""));
    assertThat(box.run("validate", "--format", "json").out())
        .isEqualTo("{\"checks\":2,\"status\":\"ok\"}\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"validate", "trust", "show-resolved-config", "explain a.ts"})
  void everyCommandRejectsABadGlob(String command) {
    box.write(".ironlint.yml", "checks:\n  c: {files: '[', run: x}");
    Result result = box.run(command.split(" "));

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).startsWith("error: " + policy + ":2:14: the glob \"[\"");
  }

  @Test
  void aMistypedConfigPathIsAnError() {
    Result result = box.run("validate", "--config", "sub/.ironlint.yml", "--format", "json");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.json().string("reason")).contains("no policy file at", "sub/.ironlint.yml");
  }

  @Test
  void trustShowsWhatMatchesAndWhatChanged() {
    List.of("src/a.ts", "src/a.test.ts", "src/deep/b.ts").forEach(name -> box.write(name, ""));
    assertThat(box.run("trust").out()).doesNotContain("since the last approval");
    assertThat(box.run("trust").out()).contains("since the last approval: no change");
    box.write(".ironlint.yml", POLICY.replace("9", "10"));
    box.write(".ironlint/scripts/a.sh", "echo \u001b[2J\n");

    assertThat(
            box.run("trust")
                .out()
                .replaceFirst("[0-9a-f]{16}\n", "HASH\n")
                .replace(policy.toString(), "FILE"))
        .isEqualTo(
            """
            trusted: FILE
              config sha256: HASH
              checks: 2
                lines: 1 file
                steps: 0 files (is the glob right?)
              scripts: 1
                - a.sh
              scope: this config path
              since the last approval:
                changed: .ironlint.yml
                @@ -1,3 +1,3 @@
                -execution: {timeout_secs: 9}
                +execution: {timeout_secs: 10}
                 checks:
                   lines:
                added: .ironlint/scripts/a.sh
                @@ -0,0 +1,1 @@
                +echo \\x1b[2J
            """);
  }

  @ParameterizedTest
  @CsvSource({"., src/a.ts", "., ./src/a.ts", "src, a.ts", ".., project/src/a.ts"})
  void explainGivesTheSameAnswerFromAnyDirectory(String directory, String file) {
    box.write("src/other.ts", "");
    box.directory = box.project.resolve(directory).normalize();

    assertThat(box.run("explain", file).out())
        .isEqualTo(
            """
            lines  match  files=./src/*.ts,lib/  exclude=*.test.ts  run=one\\n\\ttwo
            steps  skip  files=*.md  run=(steps)
            """);
  }

  @Test
  void explainUsesTheNearestPolicyUnlessOneIsNamed() {
    box.write("lib/.ironlint.yml", "checks: {inner: {files: /a.py, uses: ruff}}");

    assertThat(JsonWriter.compact(box.run("explain", "lib/a.py", "--format", "json").json()))
        .isEqualTo(
            "[{\"check\":\"inner\",\"status\":\"match\",\"files\":[\"/a.py\"],\"run\":\"(uses: ruff)\"}]");
    assertThat(box.run("explain", "lib/a.py", "--config", ".ironlint.yml").out())
        .startsWith("lines  match");
    assertThat(box.run("explain").status()).isEqualTo(1);
  }

  @Test
  void theResolvedConfigShowsStepsAndEventsAndKeepsACheckOnOneLine() {
    assertThat(
            box.run("show-resolved-config")
                .out()
                .replace(policy.toString(), "FILE")
                .replace('\t', '|'))
        .isEqualTo(
            """
            lines|FILE|./src/*.ts,lib/|one\\n\\ttwo|write|{"timeout_secs":9,"on_error":"allow","exclude":["*.test.ts"]}
            steps|FILE|*.md||write,pre-commit|{"steps":[{"name":"first","run":"a"},{"run":"b"}],"timeout_secs":9,"on_error":"allow"}
            """);
  }

  @Test
  void theResolvedConfigIsTheSameInYamlAndJson() {
    var yaml = new Load(LoadSettings.builder().build());
    Json json = box.run("show-resolved-config", "--format", "json").json();

    assertThat(json.items().getFirst().string("run")).isEqualTo("one\n\ttwo");
    assertThat(
            Json.of(yaml.loadFromString(box.run("show-resolved-config", "--format", "yaml").out())))
        .isEqualTo(json);
  }

  @Test
  void aPolicyMayHoldOnlyGuards() {
    box.policy("guards: {suppressions: refuse}\nchecks: {}");

    assertThat(box.run("show-resolved-config", "--settings").out())
        .contains("guards.lint-config\tweaken\n", "guards.suppressions\trefuse\n");
  }

  @Test
  void theGuideHoldsAValidPolicyAndDoesNotTeachTheDirective() {
    String guide = box.run("schema").out();
    int start = guide.indexOf("```yaml") + "```yaml".length();
    box.write(".ironlint.yml", guide.substring(start, guide.indexOf("```", start)));

    assertThat(guide).startsWith("# Writing an IronLint policy").doesNotContain("ironlint-disable");
    assertThat(box.run("validate").out()).isEqualTo("ok: 4 check(s)\n");
  }

  @Test
  void theJsonSchemaNamesTheKnownLinters() {
    Json check = box.run("schema", "--format", "json").json().get("$defs").get("check");

    assertThat(check.get("properties").get("uses").get("enum").items())
        .contains(Json.of("ruff"), Json.of("oxlint"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "explain a --format json",
        "show-resolved-config --format tsv",
        "show-resolved-config --format yaml",
        "show-resolved-config --format json"
      })
  void anUntrustedPolicyCannotDisguiseItselfOnTheTerminal(String command) {
    box.write(".ironlint.yml", "checks: {a: {files: '*', forbid: \"x\\u202ey\\u009b\"}}");

    assertThat(box.run(command.split(" ")).out())
        .containsIgnoringCase("x\\u202ey")
        .doesNotContain("\u202e", "\u009b");
  }

  @Test
  void explainTakesNoDirectory() {
    box.write(".ironlint.yml", "checks: {}");

    assertThat(box.run("explain", ".").err()).contains("is a directory");
  }
}
